"""Cards, moves and options in the reader's language."""

from collections.abc import Iterable

from durak_net.engine.cards import Card, Suit
from durak_net.engine.options import OPTIONS
from durak_net.i18n import N_, _, pgettext
from durak_net.wire.room import LEVEL_NAMES

SIGNS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
SUIT_NAMES = {
    Suit.CLUBS: N_("clubs"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.HEARTS: N_("hearts"),
    Suit.SPADES: N_("spades"),
}
# For the variant and the bots' levels, where a listing or a record has only their codes.
VALUE_NAMES = {**OPTIONS["variant"].about.names, **LEVEL_NAMES, "program": N_("program")}


def rank_text(card: Card) -> str:
    faces = {
        11: pgettext("rank", "J"),
        12: pgettext("rank", "Q"),
        13: pgettext("rank", "K"),
        14: pgettext("rank", "A"),
    }
    return faces.get(card.rank) or str(card.rank)


def suit_text(suit: Suit, ascii_only: bool = False) -> str:
    return suit.value if ascii_only else SIGNS[suit]


def card_text(card: Card, ascii_only: bool = False) -> str:
    """Such as 10♥ or Д♠; with `ascii_only`, the record's spelling."""
    return card.value if ascii_only else rank_text(card) + SIGNS[card.suit]


def cards_text(cards: Iterable[Card], ascii_only: bool = False) -> str:
    return " ".join(card_text(card, ascii_only) for card in cards)


def value_name(code: str) -> str:
    return _(VALUE_NAMES[code]) if code in VALUE_NAMES else code
