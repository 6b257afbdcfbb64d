"""Moves, as a record spells them."""

from enum import StrEnum

from msgspec import Struct

from durak_net.engine.cards import Card


class Kind(StrEnum):
    ATTACK = "attack"
    BEAT = "beat"
    TRANSFER = "transfer"
    TAKE = "take"
    PASS = "pass"
    SHOW = "show"


class Move(Struct, frozen=True):
    """`beat` names the attack card and then the card that beats it."""

    seat: int
    kind: Kind
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return " ".join((str(self.seat), self.kind, *self.cards))

    def __repr__(self) -> str:
        return f"<Move {self}>"

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that leave the hand."""
        return () if self.kind is Kind.SHOW else self.own

    @property
    def own(self) -> tuple[Card, ...]:
        """The mover's own cards that it names: those that are played, or the one that is shown."""
        return self.cards[1:] if self.kind is Kind.BEAT else self.cards

    @property
    def well_formed(self) -> bool:
        """Whether it names as many cards as its kind needs."""
        if self.kind is Kind.BEAT:
            return len(self.cards) == 2
        if self.kind is Kind.SHOW:
            return len(self.cards) == 1
        return bool(self.cards) == (self.kind in (Kind.ATTACK, Kind.TRANSFER))
