"""The fool in cap and bells, with the last attack's lowest cards hung on the shoulders."""

from collections.abc import Sequence

from durak_net.engine.cards import Card
from durak_net.tui.kit.canvas import Canvas, Size
from durak_net.words.cards import card_text

SIZE = Size(23, 7)
_FIGURE = r"""
        o  o  o
        \\/^\//
        ( o o )
         \ - /
   .-----'\_/'-----.
  /     |  o  |     \
  |  |  |  o  |  |  |
""".strip("\n").split("\n")
# The face while so many epaulettes have landed.
_FACES = (("o o", "-"), ("O o", "o"), ("> <", "~"))
_SHOULDERS = (1, 15)  # the columns of the cards
_SHOULDER_ROW = 3
FRAMES_EACH = _SHOULDER_ROW + 2  # a card falls a row a frame, then its fringe drops


def draw_fool(canvas: Canvas, x: int, y: int, cards: Sequence[Card], frame: int = 99) -> None:
    """The cards fall one after the other, as `frame` counts up from 0."""
    theme = canvas.theme
    for row, line in enumerate(_FIGURE):
        canvas.put(x, y + row, line, theme.on_felt if row < 2 else "")
    eyes, mouth = _FACES[min(frame // FRAMES_EACH, len(cards), len(_SHOULDERS))]
    canvas.put(x + 10, y + 2, eyes)
    canvas.put(x + 11, y + 3, mouth)
    for index, (card, column) in enumerate(zip(cards, _SHOULDERS, strict=False)):
        if (fallen := frame - index * FRAMES_EACH - 1) < 0:
            break
        left, top = x + column, y + min(fallen, _SHOULDER_ROW)
        canvas.box(left, top, 7, 3, theme.edge("lit"))
        canvas.centre(top + 1, card_text(card, theme.ascii), theme.face(card.suit, "lit"), left, 7)
        if fallen > _SHOULDER_ROW:
            canvas.put(left + 1, top + 2, "┬" * 5, theme.edge("lit"))
            canvas.put(left + 1, top + 3, "│" * 5, theme.on_felt)
