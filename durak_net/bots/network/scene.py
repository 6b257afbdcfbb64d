"""A bout as everybody sees it, in many versions at once: each array has a row for each version.

This is a copy of the rules inside one bout, so that a look-ahead can play hundreds of lines in
step. training/scene.c is the same in C, and tests hold both to the engine. Seats count from 0.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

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
    """What stays the same for a whole bout."""

    seats: int
    deck: int
    transfers: bool
    may_transfer: bool  # in this bout
    show_trump: bool
    neighbours_only: bool
    teams: bool
    draws: bool
    cap: int
    stock: int
    face_up: int  # the card under the stock
    opener: int
    out: tuple[int, ...]

    @property
    def all_known(self) -> bool:
        return self.stock <= 1 and self.seats - len(self.out) == 2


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
    attacks: Ints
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

    def room(self) -> Ints:
        spare = self.of_seats(self.counts, self.defender) - count(self.unbeaten)
        room: Ints = np.minimum(self.frame.cap - self.attacks, spare)
        return room

    def neighbour(self) -> Ints:
        """Who would get a transfer, or -1."""
        frame, found = self.frame, np.full(len(self), -1)
        for step in reversed(range(1, frame.seats, 1 + frame.teams)):
            seat = (self.place + step) % frame.seats
            found = seat if frame.stock else np.where(self.of_seats(self.counts, seat), seat, found)
        return found

    def transfer_room(self) -> Ints:
        """How many cards a transfer could add: with 0 a trump can still be shown, with less not."""
        if not self.frame.may_transfer:
            return np.full(len(self), -1)
        seat = self.neighbour()
        spare = np.minimum(self.frame.cap, self.of_seats(self.counts, seat)) - self.attacks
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


def drawing_order(seats: int, opener: int, defender: int) -> list[int]:
    order = [(defender + step + 1) % seats for step in range(seats)]
    return sorted(order, key=lambda seat: seat != opener or seat == defender)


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
        cap=HAND - (options.first_five == "on" and not view.discard),
        stock=view.stock,
        face_up=pack([view.shown], trump) if view.shown else 0,
        opener=view.opener - 1,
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
        "attacks": len(view.table),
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
