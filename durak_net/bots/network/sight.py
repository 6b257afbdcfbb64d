"""Scenes as one seat in each sees them, with its own hand and the others counted from its left."""

import functools
from typing import NamedTuple

import numpy as np

from durak_net.bots.network.arrays import Cards, Ints, count
from durak_net.bots.network.scene import Frame, Scenes
from durak_net.engine.options import HAND

_WHOLE = 1024  # one card. Whole numbers, so that the trainer's C comes to the very same facts


class Guess(NamedTuple):
    """Another seat's hand in each row: its known cards, and what each hidden one might be."""

    known: Cards
    slots: Ints
    possible: Cards  # by hidden card first, then by row
    weights: Ints

    def expected(self, cards: Cards | int, parts: int, rows: Ints | slice = slice(None)) -> Ints:
        """How many of these cards it holds, in the nearest halves, thirds or quarters."""
        hidden = (np.bitwise_count(self.possible[:, rows] & cards) * self.weights[:, rows]).sum(0)
        total: Ints = _WHOLE * count(self.known[rows] & cards) + hidden
        return (total * parts + _WHOLE // 2) // _WHOLE


class Sight:
    """A take counts as done: `counts` and `known` have the table in the defender's hand."""

    def __init__(self, scenes: Scenes, me: Ints, hand: Cards) -> None:
        frame, rows = scenes.frame, np.arange(len(scenes))
        self.scenes, self.rows, self.me = scenes, rows, me
        self.defending = scenes.defender == me
        rings, places = _rings(frame)
        where = me, scenes.place, self.defending.astype(np.int64)
        self.ring, self.defending_place = rings[where], places[where]
        self.size, self.foe = self.ring.shape[1], self.ring[:, 1]

        self.counts, self.known = scenes.counts.copy(), scenes.known.copy()
        self.unseen = scenes.unseen & ~hand
        self.known[rows, me] = hand
        counted = self.unseen * scenes.all_known()
        self.known[rows, self.foe] |= counted
        self.unseen ^= counted
        self.known[rows, scenes.defender] |= scenes.table * scenes.taking
        self.counts[rows, scenes.defender] += count(scenes.table) * scenes.taking
        self.mine, self.foes = self.known[rows, me], self.known[rows, self.foe]
        self.hidden = self.unseen | self.known.sum(axis=1) ^ self.mine ^ self.foes

        self.draws, self.last_to_draw = scenes.draws()
        self.left = scenes.stock - self.draws.sum(axis=1)
        self.phase = np.sign(scenes.stock) + np.sign(self.left) + (self.left > HAND)

    def guess(self, seat: Ints) -> Guess:
        scenes, holder = self.scenes, (self.rows, seat)
        hidden = scenes.counts[holder] - count(scenes.known[holder])
        slots = hidden * ((self.unseen != 0) & (seat != self.me))
        possible = (self.unseen & ~scenes.lacks[holder].T) * (np.arange(HAND)[:, None] < slots)
        possible = np.ascontiguousarray(possible)
        return Guess(self.known[holder], slots, possible, _WHOLE // np.maximum(count(possible), 1))


@functools.lru_cache(maxsize=64)
def _rings(frame: Frame) -> tuple[Ints, Ints]:
    """By my seat, the defending place and whether I defend: who plays each place from mine on,
    and which of those places defends. With teams, a seat may stand in a ring more than once."""
    seats, teams, out, player = frame.seats, frame.teams, frame.out, frame.player
    size = seats if teams else seats - len(out)
    rings = np.zeros((seats, seats, 2, size), np.int64)
    defending = np.zeros((seats, seats, 2), np.int64)
    for me, place, defends in np.ndindex(defending.shape):
        if me in out or (place in out and not teams):
            continue
        mine = place if teams else me
        while teams and not defends and player(mine) != me:
            mine = (mine - 1) % seats
        places = [(mine + step) % seats for step in range(seats)]
        places = [other for other in places if teams or other not in out]
        rings[me, place, defends] = [me, *map(player, places[1:])]
        defending[me, place, defends] = places.index(place)
    return rings, defending
