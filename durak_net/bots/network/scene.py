"""A bout as everybody sees it, in many versions at once: each array has a row for each version.

This is a copy of the rules of a bout, so that a look-ahead can play hundreds of lines in
step. training/scene.c is the same in C, and tests hold both to the engine. Seats count from 0.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple, replace

from durak_net.bots.bits import pack, ranks_of
from durak_net.bots.network.arrays import SAME_RANK, Cards, Flags, Ints, count, dearest_index
from durak_net.bots.scope import DEALING, SWITCH, Scope
from durak_net.engine import Kind, Move, Suit, View
from durak_net.engine.options import HAND
from durak_net.engine.position import cards_on, unbeaten_on

# What the networks were trained under, and what the look-ahead plays by.
SCOPE = Scope(
    {
        **DEALING,
        "variant": ("throw-in", "transfer"),
        "throwers": ("all", "neighbours"),
        **dict.fromkeys(("first_five", "teams", "show_trump", "first_transfer", "draws"), SWITCH),
    }
)
KINDS = (Kind.ATTACK, Kind.BEAT, Kind.TRANSFER, Kind.TAKE, Kind.PASS, Kind.SHOW)
ATTACK, BEAT, TRANSFER, TAKE, PASS, SHOW = range(len(KINDS))


class Moves(NamedTuple):
    seat: Ints
    kind: Ints
    cards: Cards  # the mover's own
    target: Cards  # the attack that a beat answers

    @classmethod
    def of(cls, moves: Sequence[Move], trump: Suit) -> Self:
        def row(move: Move) -> tuple[int, ...]:
            target = pack(move.cards[: move.kind is Kind.BEAT], trump)
            return move.seat - 1, KINDS.index(move.kind), pack(move.own, trump), target

        return cls(*np.array([row(move) for move in moves], np.int64).T)

    def pick(self, rows: Ints) -> Self:
        return type(self)(*(column[rows] for column in self))

    @property
    def played(self) -> Cards:
        return np.where(self.kind == SHOW, 0, self.cards)


class Frame(Struct, frozen=True, kw_only=True):
    """What all versions share."""

    seats: int
    deck: int
    transfers: bool
    may_transfer: bool  # in this bout
    show_trump: bool
    neighbours_only: bool
    teams: bool
    draws: bool
    face_up: int  # the card under the stock
    out: tuple[int, ...]

    def player(self, place: int) -> int:
        """Who plays a place. Without teams, the place of a seat that is out is skipped."""
        return self.player((place + 1 + self.teams) % self.seats) if place in self.out else place


class Scenes(Struct):
    frame: Frame
    counts: Ints  # by seat, as are the next five
    known: Cards
    lacks: Cards  # and then by hidden card: see tells.py
    surprises: Ints
    plain: Flags  # so far, it has always played its cheapest card
    passed: Flags
    unseen: Cards  # by the table as a whole, so with the hidden part of every hand
    table: Cards
    ranks: Cards  # every card of a rank that is on the table
    unbeaten: Cards
    shown: Cards  # the trump that has been shown in this bout
    stock: Ints
    cap: Ints
    attacks: Ints
    opener: Ints
    attacker: Ints
    defender: Ints
    place: Ints  # the defending place; without teams, the defender
    taking: Flags

    def __len__(self) -> int:
        return len(self.table)

    def pick(self, rows: Ints) -> Self:
        """Copies of these rows."""
        frame, *arrays = astuple(self)
        return type(self)(frame, *(array.take(rows, axis=0) for array in arrays))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        _frames, *arrays = zip(*map(astuple, parts), strict=True)
        return cls(parts[0].frame, *map(np.concatenate, arrays))

    def of_seats(self, by_seat: Ints, seats: Ints) -> Ints:
        return by_seat[np.arange(len(self)), seats]

    def all_known(self) -> Flags:
        return (self.stock <= 1) & (self.frame.seats - len(self.frame.out) == 2)

    def room(self) -> Ints:
        spare = self.of_seats(self.counts, self.defender) - count(self.unbeaten)
        room: Ints = np.minimum(self.cap - self.attacks, spare)
        return room

    def neighbour(self) -> Ints:
        """Who would get a transfer, or -1."""
        frame, found = self.frame, np.full(len(self), -1)
        for step in reversed(range(1, frame.seats, 1 + frame.teams)):
            seat = (self.place + step) % frame.seats
            found = np.where(self.stock + self.of_seats(self.counts, seat), seat, found)
        return found

    def transfer_room(self) -> Ints:
        """How many cards a transfer could add: with 0 a trump can still be shown, with less not."""
        if not self.frame.may_transfer:
            return np.full(len(self), -1)
        seat = self.neighbour()
        spare = np.minimum(self.cap, self.of_seats(self.counts, seat)) - self.attacks
        return np.where((seat >= 0) & (self.unbeaten == self.table), spare, -1)

    def waiting(self) -> Flags:
        """By seat: the throwers who have not passed."""
        seats, defender = np.arange(self.frame.seats), self.defender[:, None]
        throwers: Flags = (seats ^ defender) & 1 > 0 if self.frame.teams else seats != defender
        if self.frame.neighbours_only:
            throwers &= (seats == self.attacker[:, None]) | (seats == self.neighbour()[:, None])
        return throwers & (self.counts > 0) & ~self.passed

    def closed(self) -> Flags:
        """Whether the bout is over, though its cards still lie on the table."""
        settled: Flags = self.taking | (self.unbeaten == 0)
        return settled & ((self.room() <= 0) | ~self.waiting().any(axis=1))

    def to_move(self) -> Ints:
        """In the order of the engine's `waiting_for`, where the bout is not closed."""
        seats = self.frame.seats
        turn = np.where(self.waiting(), (np.arange(seats) - self.attacker[:, None]) % seats, seats)
        return np.where(self.taking | (self.unbeaten == 0), turn.argmin(axis=1), self.defender)

    def lay(self, moves: Moves) -> None:
        """A move in each row. Nobody answers it, and no card is drawn."""
        mover, kind, cards = (np.arange(len(self)), moves.seat), moves.kind, moves.played
        self.counts[mover] -= count(cards)
        self.known[mover] = (self.known[mover] | moves.cards) ^ cards
        self.unseen &= ~moves.cards
        self.shown |= moves.cards ^ cards
        self.table |= cards
        self.ranks |= SAME_RANK[dearest_index(cards)]
        self.unbeaten ^= np.where(kind == BEAT, moves.target, cards)
        self.attacks += count(cards) * (kind != BEAT)
        self.taking |= kind == TAKE
        self.passed[moves.seat == self.defender] = False
        self.passed[mover] |= kind == PASS
        if (turned := (kind == TRANSFER) | (kind == SHOW)).any():
            self.attacker = np.where(turned, moves.seat, self.attacker)
            self.defender = np.where(turned, self.neighbour(), self.defender)
            beyond = (self.place + turned) % self.frame.seats
            self.place = beyond if self.frame.teams else self.defender.copy()

    def draws(self) -> tuple[Ints, Ints]:
        """If the bout ended now: how many cards each seat would draw, and who would draw last."""
        rows, draws = np.arange(len(self)), np.empty_like(self.counts)
        order = _drawing_orders(self.frame.seats)[self.opener, self.defender]
        wanted = HAND - self.counts[rows[:, None], order]
        wanted[:, -1] -= count(self.table) * self.taking
        drawn = np.minimum(np.maximum(wanted, 0).cumsum(axis=1), self.stock[:, None])
        draws[rows[:, None], order] = np.diff(drawn, axis=1, prepend=0)
        return draws, order[rows, drawn.argmax(axis=1)]

    def next_bout(self) -> Self:
        """After a closed one. It holds only for the rows in which nobody has just gone out."""
        frame, rows, (draws, last) = self.frame, np.arange(len(self)), self.draws()
        after, taken = self.pick(rows), self.table * self.taking
        after.frame = replace(frame, may_transfer=frame.transfers)
        after.counts += draws
        after.counts[rows, self.defender] += count(taken)
        after.known[rows, self.defender] |= taken
        after.stock -= draws.sum(axis=1)
        after.known[rows, last] |= frame.face_up * (after.stock < np.minimum(self.stock, 1))
        after.cap[~self.taking] = HAND
        players = np.array([frame.player(place) for place in range(frame.seats)])
        place = (self.place + self.taking) % frame.seats
        after.opener, after.attacker = players[place], players[place]
        after.place = ((place if frame.teams else after.opener) + 1) % frame.seats
        after.defender = players[after.place]
        if not frame.teams:
            after.place = players[after.place]
        for array in (after.table, after.ranks, after.unbeaten, after.shown, after.attacks):
            array[:] = 0
        after.passed[:] = after.taking[:] = False
        return after


@functools.cache
def _drawing_orders(seats: int) -> Ints:
    """By opener and defender."""

    def order(opener: int, defender: int) -> list[int]:
        clockwise = [(defender + step + 1) % seats for step in range(seats)]
        return sorted(clockwise, key=lambda seat: seat != opener or seat == defender)

    return np.array([[order(one, other) for other in range(seats)] for one in range(seats)])


def scene_of(view: View, first_bout: bool, known: Sequence[int], unseen: int) -> Scenes:
    """One row, with nothing yet read into anybody's play."""
    options, trump, seats = view.options, view.trump, len(view.counts)
    transfers, table = options.variant == "transfer", pack(cards_on(view.table), trump)
    frame = Frame(
        seats=seats,
        deck=options.deck,
        transfers=transfers,
        may_transfer=transfers and not (first_bout and options.first_transfer == "off"),
        show_trump=transfers and options.show_trump == "on",
        neighbours_only=options.throwers == "neighbours" and seats > 2,
        teams=options.teams == "on",
        draws=options.draws == "on",
        face_up=pack([view.shown], trump) if view.shown else 0,
        out=tuple(sorted(seat - 1 for seat in view.out)),
    )
    numbers = {
        "counts": view.counts,
        "known": known,
        "lacks": [[0] * HAND] * seats,
        "surprises": [0] * seats,
        "unseen": unseen,
        "table": table,
        "ranks": ranks_of(table),
        "unbeaten": pack(unbeaten_on(view.table), trump),
        "shown": pack([view.shown_trump], trump) if view.shown_trump else 0,
        "stock": view.stock,
        "cap": HAND - (options.first_five == "on" and not view.discard),
        "attacks": len(view.table),
        "opener": view.opener - 1,
        "attacker": view.attacker - 1,
        "defender": view.defender - 1,
        "place": (view.defending_place or view.defender) - 1,
    }
    return Scenes(
        frame,
        plain=np.zeros((1, seats), np.bool_),
        passed=np.array([[seat + 1 in view.passed for seat in range(seats)]]),
        taking=np.array([view.taking]),
        **{name: np.array([value], np.int64) for name, value in numbers.items()},
    )
