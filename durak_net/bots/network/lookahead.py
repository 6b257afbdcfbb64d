"""Looking ahead: deal the hidden cards many times, and let the network play the bout out.

Every seat of an imagined game chooses by what it could know there, and the line is judged as I
would see it when the bout closes, before anybody draws. All lines advance in step, so that each
step asks the network once.
"""

from collections.abc import Sequence

import numpy as np

from durak_net.bots.bits import TRUMPS, pack
from durak_net.bots.network.arrays import (
    BEATERS,
    CARD,
    Cards,
    Ints,
    can_cover,
    count,
    dearest,
    dearest_index,
    each,
)
from durak_net.bots.network.model import Floats, appraise
from durak_net.bots.network.scene import ATTACK, BEAT, PASS, SHOW, TAKE, TRANSFER, Moves, Scenes
from durak_net.bots.network.tells import note, scene_for
from durak_net.engine import Move
from durak_net.engine.knowledge import Knowledge
from durak_net.engine.options import HAND

# The odds of a card that a seat's play speaks against, by how many surprises the seat has sprung.
_DOUBTED = (0.12, 0.35, 0.3, 0.25)
_HOARDED = 1.5  # and of a trump, for a card that a surprising seat has kept for a while


class LookAhead:
    def __init__(self, knowledge: Knowledge, seed: int) -> None:
        view = knowledge.view
        self._scene, self._trump = scene_for(knowledge), view.trump
        self._me, self._hand = knowledge.seat - 1, pack(view.hand, view.trump)
        self._rng = np.random.default_rng(seed)
        self.positions = 0  # how many the network has been asked about

    def deal(self, deals: int) -> Cards:
        """Every seat's hand, by deal. A seat seldom gets a card that its play speaks against."""
        scene = self._scene
        hands = scene.known.repeat(deals, axis=0)
        hands[:, self._me] = self._hand
        pool = CARD[each(scene.unseen & ~self._hand)[1]]
        hidden = scene.counts[0] - count(hands[0])
        slots = [(seat, slot) for seat, cards in enumerate(hidden) for slot in range(cards)]
        taken = np.zeros((deals, len(pool)), np.bool_)
        for seat, slot in sorted(slots, key=lambda pair: pair[1]):  # the best known first
            surprises, lacks = scene.surprises[0, seat], scene.lacks[0, seat, min(slot, HAND - 1)]
            odds = np.where(pool & lacks, _DOUBTED[min(surprises, len(_DOUBTED) - 1)], 1)
            if surprises and count(lacks) > HAND:
                odds[pool & TRUMPS != 0] *= _HOARDED
            race = np.where(taken, np.inf, self._rng.exponential(size=taken.shape) / odds)
            drawn = race.argmin(axis=1)
            taken[np.arange(deals), drawn] = True
            hands[:, seat] |= pool[drawn]
        return hands

    def scores(self, moves: Sequence[Move], deals: Cards) -> Floats:
        """My score by move and deal. The moves meet the same deals, so their luck cancels."""
        lines = np.arange(len(moves)).repeat(len(deals))  # equal where the moves so far are equal
        scenes, hands = self._scene.pick(np.zeros_like(lines)), np.tile(deals, (len(moves), 1))
        chosen, going = Moves.of(moves, self._trump).pick(lines), np.arange(len(lines))
        ends: list[tuple[Ints, Scenes, Cards, Ints]] = []
        while True:
            note(scenes, chosen)
            scenes.lay(chosen)
            hands[np.arange(len(hands)), chosen.seat] ^= chosen.played
            closed = scenes.closed()
            done, rest = np.flatnonzero(closed), np.flatnonzero(~closed)
            _, first, same = np.unique(lines[done], return_index=True, return_inverse=True)
            ends.append((going[done], scenes.pick(done[first]), hands[done[first], self._me], same))
            if not len(rest):
                return self._judge(ends).reshape(len(moves), len(deals))
            scenes, hands, going = scenes.pick(rest), hands[rest], going[rest]
            chosen = self._choose(scenes, hands, lines[rest])
            lines = _numbered(lines[rest], chosen.cards << 3 | chosen.kind)[1]

    def _choose(self, scenes: Scenes, hands: Cards, lines: Ints) -> Moves:
        """The network's move, or a plain player's. One hand on one line is asked once."""
        seats = scenes.to_move()
        held = scenes.of_seats(hands, seats)
        first, same = _numbered(lines, held)
        rows, moves = replies(scenes.pick(first), seats[first], held[first])
        scores = _cheapness(moves, scenes.frame.stock)
        thinks = (np.bincount(rows)[rows] > 1) & ~scenes.plain[first[rows], moves.seat]
        if len(open_ := np.flatnonzero(thinks)):
            where, tried = first[rows[open_]], moves.pick(open_)
            after = scenes.pick(where)
            after.lay(tried)
            scores[open_] = appraise(after, tried.seat, held[where] ^ tried.played)
            self.positions += len(open_)
        order = np.lexsort((-scores, rows))
        return moves.pick(order[np.searchsorted(rows[order], same)])

    def _judge(self, ends: list[tuple[Ints, Scenes, Cards, Ints]]) -> Floats:
        rows, scenes, hands, same = zip(*ends, strict=True)
        starts = np.cumsum([0, *map(len, hands)])
        judged = appraise(
            Scenes.joined(scenes), np.full(starts[-1], self._me), np.concatenate(hands)
        )
        self.positions += len(judged)
        scores = np.empty(sum(map(len, rows)), np.float32)
        for part, start, numbers in zip(rows, starts, same, strict=False):
            scores[part] = judged[start + numbers]
        return scores


def replies(scenes: Scenes, seats: Ints, hands: Cards) -> tuple[Ints, Moves]:
    """The moves of one card, take and pass, and the row of each. The dearest attack is beaten
    first, and only where all can be."""
    defending, matching = seats == scenes.defender, hands & scenes.ranks
    target, spare = dearest(scenes.unbeaten), scenes.transfer_room()
    covered = defending & can_cover(scenes.unbeaten * defending, hands)
    passing = matching & ~scenes.shown * defending
    plays = {
        ATTACK: matching * ~defending,
        BEAT: hands & BEATERS[dearest_index(target)] * covered,
        TRANSFER: passing * (spare > 0),
        SHOW: passing & TRUMPS * ((spare >= 0) & scenes.frame.show_trump),
    }
    where, card = each(np.concatenate(list(plays.values())))
    rows = np.concatenate([where % len(seats), np.arange(len(seats))])
    kind = np.concatenate(
        [np.array([*plays])[where // len(seats)], np.where(defending, TAKE, PASS)]
    )
    cards = np.concatenate([CARD[card], np.zeros_like(hands)])
    return rows, Moves(seats[rows], kind, cards, target[rows] * (kind == BEAT))


def _cheapness(moves: Moves, stock: int) -> Floats:
    """A plain player's liking: cheap cards, then take or pass, then wasting a trump."""
    wasted = (moves.kind == ATTACK) & (moves.cards & TRUMPS != 0) & (stock > 0)
    price = np.where(moves.cards, dearest_index(moves.cards), len(CARD)) + len(CARD) * wasted
    return np.asarray(-price, np.float32)


def _numbered(lines: Ints, values: Ints) -> tuple[Ints, Ints]:
    """The first row of each distinct pair of line and value, and each row's number among those."""
    pairs = lines * len(values) + np.unique(values, return_inverse=True)[1]
    _, first, numbers = np.unique(pairs, return_index=True, return_inverse=True)
    return first, numbers
