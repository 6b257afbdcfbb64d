"""The guide as one long page, with its examples drawn as cards."""

from collections.abc import Sequence
from functools import partial

from durak_net.coach.guide.rules import Block, Entry, Example, Paragraph, Section, guide
from durak_net.engine import Options
from durak_net.i18n import _
from durak_net.text import cells
from durak_net.tui.felt.cards import SMALL, draw_card, draw_pair, pair_size
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas, Size, Styled
from durak_net.tui.kit.pager import PagerScreen, text_page
from durak_net.tui.kit.theme import Theme
from durak_net.words.cards import suit_text

_INDENT = 2
_HAND_COLUMN = 24


class GuideScreen(PagerScreen):
    def __init__(self, options: Options | None = None, topic: str | None = None) -> None:
        """`options` are those of the reader's table, and `topic` is the section to open at."""
        self._options = options
        self._topic = topic
        self._page: Canvas | None = None
        self._starts: dict[str, int] = {}  # each section's first row

    def title(self) -> str:
        return _("How to play Durak")

    def page(self, width: int, theme: Theme) -> Canvas:
        if not self._page or self._page.width != width:
            sections = guide(self._options, ascii_only=theme.ascii)
            self._page, self._starts = _lay_out(sections, width, theme)
            if self._topic:
                self.top, self._topic = self._starts[self._topic], None
        return self._page

    def actions(self) -> Sequence[Action]:
        return [
            Action("left backtab", _("topic"), partial(self._turn, -1)),
            Action("right tab", _("topic"), partial(self._turn, 1)),
            *super().actions(),
            Action("?", "", self.close),
        ]

    def _turn(self, step: int) -> None:
        ahead = [row - self.top for row in self._starts.values() if (row - self.top) * step > 0]
        self.scroll(rows=min(ahead, key=abs, default=0))


def picture(example: Example, width: int, theme: Theme) -> Canvas:
    """The table on the left and the hand on the right, with a tick under each playable card."""
    beaten = any(pair.defence for pair in example.table)
    canvas = Canvas(Size(width, 1 + SMALL.height + (2 if beaten else 1)), theme)
    canvas.put(_INDENT, 0, _("On the table"), theme.dim)
    for place, pair in enumerate(example.table):
        draw_pair(canvas, _INDENT + place * (pair_size().width + 1), 1, pair)
    canvas.put(_HAND_COLUMN, 0, _("Your hand"), theme.dim)
    x = _HAND_COLUMN
    for card in example.hand:
        playable = card in example.playable
        paper = "plain" if playable else "faded"
        draw_card(canvas, x, 1, card, trump=card.suit is example.trump, paper=paper)
        if playable:
            canvas.put(x + 2, 1 + SMALL.height, "✓", theme.good)
        x += SMALL.width + 1
    canvas.put(x + 2, 2, _("trumps"), theme.dim)
    canvas.put(x + 2, 3, f" {suit_text(example.trump, theme.ascii)} ", theme.face(example.trump))
    return canvas


def _lay_out(
    sections: Sequence[Section], width: int, theme: Theme
) -> tuple[Canvas, dict[str, int]]:
    placed: list[tuple[Canvas, int]] = []
    starts, y = {}, 0
    for section in sections:
        starts[section.key] = y
        rule = "─" * (width - cells(section.title) - 1)
        groups = [[text_page([Styled(f"{section.title} {rule}", theme.accent)], width, theme)]]
        groups += [_pieces(block, width, theme) for block in section.blocks]
        for group in groups:
            for piece in group:
                placed.append((piece, y))
                y += piece.height
            y += 1
    page = Canvas(Size(width, y - 1), theme)
    for piece, row in placed:
        page.paste(piece, width - piece.width, row)
    return page, starts


def _pieces(block: Block, width: int, theme: Theme) -> list[Canvas]:
    """From top to bottom; one that is narrower than the page is indented."""
    match block:
        case Paragraph(text):
            return [text_page([Styled(text)], width, theme)]
        case Entry(heading, text):
            return [
                text_page([Styled(heading, theme.strong)], width, theme),
                text_page([Styled(text)], width - _INDENT, theme),
            ]
        case Example():
            caption = text_page([Styled(block.caption)], width - _INDENT, theme)
            return [picture(block, width, theme), caption]
