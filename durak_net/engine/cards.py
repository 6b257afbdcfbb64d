"""Cards and decks."""

from collections.abc import Iterable
from enum import StrEnum

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"


class Card(StrEnum):
    """A card is its spelling in a record: `Card("10H")`. Sort by `order`, not as text."""

    C2, D2, H2, S2 = "2C", "2D", "2H", "2S"
    C3, D3, H3, S3 = "3C", "3D", "3H", "3S"
    C4, D4, H4, S4 = "4C", "4D", "4H", "4S"
    C5, D5, H5, S5 = "5C", "5D", "5H", "5S"
    C6, D6, H6, S6 = "6C", "6D", "6H", "6S"
    C7, D7, H7, S7 = "7C", "7D", "7H", "7S"
    C8, D8, H8, S8 = "8C", "8D", "8H", "8S"
    C9, D9, H9, S9 = "9C", "9D", "9H", "9S"
    C10, D10, H10, S10 = "10C", "10D", "10H", "10S"
    CJ, DJ, HJ, SJ = "JC", "JD", "JH", "JS"
    CQ, DQ, HQ, SQ = "QC", "QD", "QH", "QS"
    CK, DK, HK, SK = "KC", "KD", "KH", "KS"
    CA, DA, HA, SA = "AC", "AD", "AH", "AS"

    def __init__(self, spelling: str) -> None:
        self.rank: int = RANKS.index(spelling[:-1]) + 2  # the jack is 11 and the ace 14
        self.suit: Suit = Suit(spelling[-1])
        self.order: int = (self.rank - 2) * 4 + "CDHS".index(self.suit)  # 0 to 51

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def beats(self, attack: "Card", trump: Suit) -> bool:
        return self.rank > attack.rank if self.suit is attack.suit else self.suit is trump


_ALL = tuple(Card)


def deck_of(size: int) -> tuple[Card, ...]:
    """The highest `size` cards, lowest first."""
    return _ALL[-size:]


def trumps_last(cards: Iterable[Card], trump: Suit) -> tuple[Card, ...]:
    """Cheapest first: by rank, then by suit, with the trumps at the end."""
    return tuple(sorted(cards, key=lambda card: (card.suit is trump, card.order)))
