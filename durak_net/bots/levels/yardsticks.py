"""Bots to measure against. They are simple enough to be written again from their descriptions."""

import math
from collections import Counter
from random import Random

from durak_net.bots.bits import each, pack
from durak_net.bots.candidates import every_move
from durak_net.bots.endgame.solver import Solver, solvable
from durak_net.bots.levels.greedy import greedy
from durak_net.bots.levels.play_out import SCOPE, PlayOut
from durak_net.engine import Move
from durak_net.engine.knowledge import Knowledge, imagine
from durak_net.engine.rules import lay_move

SAMPLES = 128
ENDGAME_BUDGET = 300_000


def random_bot(knowledge: Knowledge, rng: Random) -> Move:
    return rng.choice(knowledge.view.legal)


def greedy_bot(knowledge: Knowledge, rng: Random) -> Move:
    return greedy(knowledge.view)


def greedy_solver(knowledge: Knowledge, rng: Random) -> Move:
    """Greedy, unless the solver proves a win or a draw."""
    view, usual = knowledge.view, greedy(knowledge.view)
    if view.stock or not solvable(view):
        return usual
    moves = list(dict.fromkeys([usual, *every_move(view)]))
    return Solver(imagine(knowledge, rng), ENDGAME_BUDGET).best(moves)


def sampler(knowledge: Knowledge, rng: Random) -> Move:
    """Deals the unseen cards many times, and plays each move out with greedy in every seat."""
    if not SCOPE.covers(knowledge.view.options):
        return greedy(knowledge.view)
    view, me, deals = knowledge.view, knowledge.seat - 1, _deals(knowledge, rng)
    position = imagine(knowledge, rng)
    best, least = greedy(view), math.inf
    for move in dict.fromkeys([best, *view.legal]):
        play_out, lost = PlayOut(lay_move(position, move)), 0.0
        hand = pack(view.hand, view.trump) ^ pack(move.played, view.trump)
        for (hands, stock), times in deals.items():
            left, score = play_out.run([*hands[:me], hand, *hands[me + 1 :]], list(stock))
            if me in left:
                lost += times * (1 - score)
            if lost >= least:
                break
        else:
            best, least = move, lost
    return best


def _deals(knowledge: Knowledge, rng: Random) -> Counter[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The other hands and the stock, and how often each came up. Late on, few are different."""
    view = knowledge.view
    unseen = list(each(pack(knowledge.unseen, view.trump)))
    known = [pack(cards, view.trump) for cards in knowledge.known]
    missing = [count - cards.bit_count() for cards, count in zip(known, view.counts, strict=True)]
    missing[knowledge.seat - 1] = 0
    bottom = [pack([view.shown], view.trump)] if view.stock and view.shown else []
    deals = []
    for _ in range(SAMPLES):
        rng.shuffle(unseen)
        stock, hands = bottom + unseen, []
        for cards, count in zip(known, missing, strict=True):
            hands.append(cards | sum([stock.pop() for _ in range(count)]))
        deals.append((tuple(hands), tuple(stock)))
    return Counter(deals)
