"""The guide in line mode: each picture is told in sentences."""

from collections.abc import Iterator

from durak_net.coach.guide.rules import Block, Entry, Example, Paragraph, guide
from durak_net.engine import Options
from durak_net.i18n import _
from durak_net.plain.console import say
from durak_net.plain.prompt import spelled
from durak_net.store.settings import Settings
from durak_net.words.cards import SUIT_NAMES, card_text, cards_text


def show(options: Options | None, settings: Settings, topic: str | None = None) -> None:
    """The whole guide, or the section whose key is `topic`."""
    ascii_only = spelled(settings.ascii)
    for section in guide(options, ascii_only=ascii_only):
        if topic in (None, section.key):
            say(section.title.upper())
            for block in section.blocks:
                say(" ".join(_sentences(block, ascii_only)))
            say("")


def _sentences(block: Block, ascii_only: bool) -> Iterator[str]:
    match block:
        case Paragraph(text):
            yield text
        case Entry(heading, text):
            yield heading if heading.endswith((".", "?")) else heading + "."
            yield text
        case Example():
            yield _("An example.")
            yield _("Trumps are {suit}.").format(suit=_(SUIT_NAMES[block.trump]))
            for attack, defence in block.table:
                card = card_text(attack, ascii_only)
                if defence:
                    beaten = _("{card} is on the table, beaten by {defence}.")
                    yield beaten.format(card=card, defence=card_text(defence, ascii_only))
                else:
                    yield _("{card} is on the table, unbeaten.").format(card=card)
            yield _("You hold {cards}.").format(cards=cards_text(block.hand, ascii_only))
            yield block.caption
