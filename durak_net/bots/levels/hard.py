"""The hard bot: a proven move if there is one. Otherwise the network's best, after a look ahead
where several are close, and the plainest of those that it cannot tell apart."""

from itertools import compress
from random import Random
from typing import NamedTuple

import numpy as np

from durak_net.bots.bits import PLAIN, pack
from durak_net.bots.candidates import candidates
from durak_net.bots.endgame.choice import endgame_move
from durak_net.bots.levels.medium import medium
from durak_net.bots.network.arrays import Floats
from durak_net.bots.network.lookahead import LookAhead
from durak_net.bots.network.model import estimate
from durak_net.bots.network.scene import SCOPE
from durak_net.bots.obvious import departs, futile, obvious_for
from durak_net.engine import Kind, Move, View
from durak_net.engine.knowledge import Knowledge
from durak_net.engine.position import cards_on

FIRST_DEALS, MOST_DEALS = 24, 128  # to the end of this bout, and then further
BUDGET = 16_000  # positions
_BOUT_COST = 7  # positions for each seat in a whole bout of one line
ERROR = 0.003  # a smaller gain is no reason to play oddly
TRUMP_ERROR = 0.01  # nor this, to answer with a dearer trump than need be
CROWD_TRUMP_ERROR = 0.035  # more, with a stock and several throwers whose ways it can only guess
_DECIDED = 0.1  # of `_openness`
_TOGETHER = 0.002  # when it costs next to nothing, play a pair at once, as people do


class Reach(NamedTuple):
    """How widely and how far it looks ahead. The gaps are those of an even game."""

    moves: int
    close: float  # A move that is estimated this far behind the best is still worth a look.
    unseen: float  # Later bouts may yet change the gap between two moves by this much.
    bouts: int
    trust: float  # This share of the first estimate is kept, as the look-ahead errs too.


CROWD = Reach(moves=4, close=0.08, unseen=0.02, bouts=2, trust=0.2)
# These are for two seats, by the most cards in the stock. Near its end one card decides a game, and
# the first estimate errs three to five times as much as before.
DUEL = {
    4: Reach(moves=6, close=0.25, unseen=0.12, bouts=3, trust=0.2),
    8: Reach(moves=5, close=0.18, unseen=0.06, bouts=4, trust=0.15),
    52: Reach(moves=4, close=0.08, unseen=0.02, bouts=3, trust=0.1),
}
_DEALS_A_CARD = 12  # of the stock. A short one can lie in few ways.


class Effort(NamedTuple):
    """How hard it tries. Only the even bot tries less than this."""

    looks: float = 1  # the share of the look-ahead
    counts: int = 52  # the most cards in the hands of an ending that it searches
    # A careless move, which it makes if that seems to lose no more than this in an even game.
    slip: tuple[Move, float] | None = None


FULL_EFFORT = Effort()


def hard(knowledge: Knowledge, rng: Random, effort: Effort = FULL_EFFORT) -> Move:
    view = knowledge.view
    if not SCOPE.covers(view.options):
        return medium(knowledge)
    moves = [move for move in candidates(view) if not futile(move, view)]
    if len(moves) == 1:
        return moves[0]
    scores = estimate(knowledge, moves)
    moves.sort(key=lambda move: -_liking(move, scores))
    scores = {move: scores[move] for move in moves}
    if sum(view.counts) <= effort.counts and (proven := endgame_move(knowledge, scores)):
        return proven
    if effort.slip:
        (slip, overlooked), best = effort.slip, scores[moves[0]]
        if slip in scores and best - scores[slip] <= overlooked * _openness(best):
            return slip
    # Below half of the look-ahead, it looks only now and then.
    looks = effort.looks >= 0.5 or rng.random() < 2 * effort.looks
    if looks and len(close := _close(view, scores)) > 1:
        scores = _look_ahead(knowledge, close, rng, BUDGET * effort.looks)
    return plainest(view, scores)


def _reach(view: View) -> Reach:
    duel = (reach for stock, reach in DUEL.items() if view.stock <= stock)
    return next(duel) if len(view.counts) == 2 else CROWD


def plainest(view: View, scores: dict[Move, float]) -> Move:
    """Of the moves within the error of the best: one that a good player makes without thinking,
    or else the cheapest way to do what the best does."""
    best = max(scores, key=lambda move: _liking(move, scores))
    error = _error(view, best)
    near = [move for move in scores if scores[best] - scores[move] <= error]
    if plain := [move for move in near if not departs(view, move)]:
        return max(plain, key=lambda move: _liking(move, scores))
    alike = [move for move in near if (move.kind, len(move.own)) == (best.kind, len(best.own))]
    if error == CROWD_TRUMP_ERROR and alike == [best]:
        alike = near  # a good player would sooner take than waste the trump
    return min(alike, key=lambda move: _price(move, view))


def _error(view: View, best: Move) -> float:
    """How much this move must gain over a plainer one."""
    if best.kind is not Kind.BEAT or _price(best, view) <= PLAIN:
        return ERROR
    new_rank = all(card.rank != best.own[0].rank for card in cards_on(view.table))
    return CROWD_TRUMP_ERROR if view.stock and len(view.counts) > 2 and new_rank else TRUMP_ERROR


def _margin(view: View, best: Move) -> float:
    """A move that is only this far behind may yet be chosen for being plainer."""
    return max(TRUMP_ERROR, _error(view, best))


def _liking(move: Move, scores: dict[Move, float]) -> float:
    return scores[move] * (1 + _TOGETHER * (len(move.played) > 1))


def _price(move: Move, view: View) -> int:
    return pack(move.own, view.trump)


def _close(view: View, scores: dict[Move, float]) -> dict[Move, float]:
    """The first few moves that may be the best, with the obvious one if it may be."""
    best, reach = next(iter(scores)), _reach(view)
    beats = [move for move in scores if move.kind is Kind.BEAT]
    least = scores[best] - max(reach.close * _openness(scores[best]), _margin(view, best))
    # The order in which attacks are beaten changes nothing, so one attack's answers will do.
    close = [
        move
        for move in scores
        if scores[move] >= least and (move not in beats or move.cards[0] is beats[0].cards[0])
    ]
    obvious = obvious_for(view, beats[0] if beats else best)
    close.sort(key=lambda move: move not in (best, obvious))
    return {move: scores[move] for move in close[: reach.moves]}


def _look_ahead(
    knowledge: Knowledge, first: dict[Move, float], rng: Random, budget: float
) -> dict[Move, float]:
    """Better estimates, for those of the moves that may still be the best."""
    view, look, moves = knowledge.view, LookAhead(knowledge, rng.getrandbits(64)), list(first)
    reach, seats = _reach(view), len(view.counts)

    def tried(moves: list[Move], deals: int, bouts: int) -> Floats:
        prior = np.array([[first[move]] for move in moves], np.float32)
        return reach.trust * prior + (1 - reach.trust) * look.scores(moves, look.deal(deals), bouts)

    results = tried(moves, FIRST_DEALS, bouts=1)
    means = results.mean(axis=1)
    best = int(means.argmax())
    scores, behind = dict(zip(moves, means.tolist(), strict=True)), results[best] - results
    doubt = 2 * behind.std(axis=1) / np.sqrt(FIRST_DEALS) + reach.unseen * _openness(means[best])
    kept = behind.mean(axis=1) <= np.maximum(doubt, _margin(view, moves[best]))
    close, bouts = list(compress(moves, kept)), reach.bouts
    line = look.positions / results.size + _BOUT_COST * seats * (bouts - 1)
    deals = min(int((budget - look.positions) / line / len(close)), MOST_DEALS)
    if seats == 2:
        deals = min(deals, max(_DEALS_A_CARD * view.stock, FIRST_DEALS))
    if len(close) == 1 or deals < FIRST_DEALS or _openness(means[best]) < _DECIDED:
        return scores
    return dict(zip(close, tried(close, deals, bouts).mean(axis=1).tolist(), strict=True))


def _openness(score: float) -> float:
    """1 in an even game and 0 in a decided one, where all moves score nearly alike."""
    return 4 * score * (1 - score)
