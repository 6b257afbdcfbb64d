"""What the guide is made of. The terminal, the docs and the browser page all draw these values."""

from msgspec import Struct

from durak_net.engine import Card, Suit, read_record, view_of
from durak_net.engine.position import Pair
from durak_net.words.cards import card_text


class _Block(Struct, frozen=True, tag_field="type"):
    pass


class Paragraph(_Block, frozen=True, tag="paragraph"):
    text: str


class Entry(_Block, frozen=True, tag="entry"):
    """A heading of one line and its text: a question, a tip or an option."""

    heading: str
    text: str


class Example(_Block, frozen=True, kw_only=True, tag="example"):
    """A moment of a game as the reader sees it, with a caption to go under the picture."""

    trump: Suit
    table: tuple[Pair, ...]
    hand: tuple[Card, ...]
    playable: tuple[Card, ...]  # the cards of the hand to mark
    caption: str


Block = Paragraph | Entry | Example


class Section(Struct, frozen=True):
    key: str  # the same in every language
    title: str
    blocks: tuple[Block, ...]


def example(record: str, caption: str) -> Example:
    """Seat 1's view at the end of a record whose lines end in semicolons.

    The engine plays the moves and marks the cards, so a picture cannot break the rules.
    """
    view = view_of(read_record(record.replace(";", "\n")).game.position, 1)
    playable = {card for move in view.legal for card in move.own}
    return Example(
        trump=view.trump,
        table=view.table,
        hand=view.hand,
        playable=tuple(card for card in view.hand if card in playable),
        caption=caption,
    )


def with_cards(text: str, ascii_only: bool = False) -> str:
    """Spell placeholders such as {QS} as the reader's language spells cards."""
    return text.format(**{card.value: card_text(card, ascii_only) for card in Card})
