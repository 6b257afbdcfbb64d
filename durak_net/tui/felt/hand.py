"""The viewer's own cards: a fan, or rows of small tiles when there are too many for one."""

from functools import partial
from math import ceil

from durak_net.engine.cards import Card
from durak_net.engine.view import View
from durak_net.text import cells
from durak_net.tui.felt.cards import draw_card
from durak_net.tui.felt.scene import Scene
from durak_net.tui.kit.canvas import Canvas, Size
from durak_net.words.cards import card_text

NUMBERED = 9  # how many playable cards get a digit key
_NARROWEST = 3  # an edge and "10"
_TILE = 4


def sorted_hand(view: View, sorting: str) -> list[Card]:
    """By "rank" or by "suit", with the trumps last either way."""
    if sorting == "rank":
        return list(view.hand)
    return sorted(view.hand, key=lambda card: (card.suit is view.trump, card.suit, card.rank))


def row_length(width: int, size: Size, count: int) -> int:
    """How many of the cards lie side by side: all of them, as long as they fit a fan."""
    if _fan_step(width, size, count) >= _NARROWEST:
        return count
    return ceil(count / ceil(count / ((width - 2) // _TILE)))


def _fan_step(width: int, size: Size, count: int) -> int:
    return min(size.width + 1, (width - 2 - size.width) // max(1, count - 1))


def draw_hand(canvas: Canvas, y: int, scene: Scene, size: Size) -> None:
    """Takes the card's height and two rows: one for a card to rise into, and one for marks."""
    hand = sorted_hand(scene.view, scene.sorting)
    step = _fan_step(canvas.width, size, len(hand))
    if step < _NARROWEST:
        _draw_tiles(canvas, y, scene, hand, row_length(canvas.width, size, len(hand)))
        return
    left = (canvas.width - step * (len(hand) - 1) - size.width) // 2
    for index, card in enumerate(hand):
        x = left + index * step
        top = y if card is scene.cursor or card in scene.picked else y + 1
        trump = card.suit is scene.view.trump
        showing = size.width if card is hand[-1] else step
        draw_card(
            canvas, x, top, card, size, trump=trump, paper=_paper(scene, card), showing=showing
        )
        _draw_mark(canvas, x + (min(step, size.width) - 1) // 2, y + size.height + 1, scene, card)
        if card is scene.cursor:
            canvas.put(
                x + (min(step, size.width) - 1) // 2, y + size.height, "▲", canvas.theme.accent
            )
        if scene.on_card:
            canvas.on_click(x, y, size.width, size.height + 1, partial(scene.on_card, card))
        if scene.on_mark:
            canvas.on_click(x, y + size.height + 1, size.width, 1, partial(scene.on_mark, card))


def _draw_tiles(canvas: Canvas, y: int, scene: Scene, hand: list[Card], across: int) -> None:
    theme = canvas.theme
    left = (canvas.width - across * _TILE) // 2 + 1
    for index, card in enumerate(hand):
        x, top = left + index % across * _TILE, y + index // across * 2
        name = card_text(card, theme.ascii)
        canvas.put(
            x, top, name + " " * (3 - cells(name)), theme.face(card.suit, _paper(scene, card))
        )
        _draw_mark(canvas, x + 1, top + 1, scene, card)
        if card is scene.cursor:
            canvas.put(x, top + 1, "▲", theme.accent)
        if scene.on_card:
            canvas.on_click(x, top, _TILE, 2, partial(scene.on_card, card))


def _paper(scene: Scene, card: Card) -> str:
    if card in scene.picked or (card is scene.cursor and card in (scene.playable or ())):
        return "lit"
    return "plain" if scene.playable is None or card in scene.playable else "faded"


def _draw_mark(canvas: Canvas, x: int, y: int, scene: Scene, card: Card) -> None:
    if card in scene.picked:
        canvas.put(x, y, "✓", canvas.theme.good)
    elif scene.playable and card in scene.playable:
        number = scene.playable.index(card) + 1
        numbered = number <= NUMBERED and not scene.targets
        canvas.put(x, y, str(number) if numbered else "•", canvas.theme.good)
