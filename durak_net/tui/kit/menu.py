"""Lists to choose from.

    class Games(MenuScreen):
        def title(self):
            return _("My games")

        def items(self):                            # asked afresh for every frame and key
            return [Item(game.date, partial(self.open, game), game.result) for game in self.games]

For a layout of your own, keep a `Menu(self.items)` and use its `draw` and `actions`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from durak_net.i18n import _
from durak_net.text import cells
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas, wrap
from durak_net.tui.kit.shell import Screen, draw_title

T = TypeVar("T")
_PAGE = 10


class Item(NamedTuple):
    """One row. With neither `run` nor `change` it is a heading or a gap, which is skipped."""

    label: str
    run: Callable[[], object] | None = None
    value: str = ""  # shown in a second column
    change: Callable[[int], object] | None = None  # gets -1 or 1 from the left and right arrows
    note: str = ""  # explains the row while the cursor is on it
    key: str = ""  # a letter that runs it at once
    id: str = ""  # tells the row from others with its label


GAP = Item("")


def choice(
    label: str,
    current: T,
    values: Sequence[T],
    choose: Callable[[T], object],
    name: Callable[[T], str] = str,
    note: str = "",
) -> Item:
    """A row that goes round a list of values."""

    def change(step: int) -> None:
        index = values.index(current) + step if current in values else 0
        choose(values[index % len(values)])

    return Item(label, None, name(current), change, note)


def read_only(item: Item) -> Item:
    """Its value can be seen and its note read, but nothing changed."""
    return item._replace(change=None, run=lambda: None)


class Menu:
    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        self.items = items
        self.cursor = 0
        self._chosen: Item | None = None  # the cursor follows it when rows come and go

    def point(self, index: int) -> None:
        self.cursor, self._chosen = index, None

    @property
    def current(self) -> Item:
        items = self.items()
        return GAP if (index := self._place(items)) is None else items[index]

    def actions(self) -> list[Action]:
        items = self.items()
        if (index := self._place(items)) is None:
            return []
        actions = [
            Action("up wheelup backtab", _("choose"), partial(self._move, -1)),
            Action("down wheeldown tab", _("choose"), partial(self._move, 1)),
            Action("pageup", "", partial(self._move, -_PAGE)),
            Action("pagedown", "", partial(self._move, _PAGE)),
            Action("home", "", partial(self._move, -len(items) - 1)),
            Action("end", "", partial(self._move, len(items) + 1)),
        ]
        if change := items[index].change:
            actions += [
                Action("left", _("change"), partial(change, -1)),
                Action("right", _("change"), partial(change, 1)),
            ]
        label = _("select") if items[index].run else ""
        actions.append(Action("enter space", label, partial(self._run, index, items[index])))
        return actions + [Action(item.key, "", item.run) for item in items if item.key and item.run]

    def width(self) -> int:
        """How many cells the widest row needs."""
        items = self.items()
        values = max((cells(item.value) + 6 for item in items if item.value), default=0)
        return max([_label_width(items) + values, *(cells(item.label) for item in items)]) + 4

    def draw(self, canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
        """A list that is longer than `height` scrolls."""
        items, theme = self.items(), canvas.theme
        cursor = self._place(items)
        first = max(0, min((cursor or 0) - height // 2, len(items) - height))
        shown = items[first : first + height]
        column = x + 2 + _label_width(shown) + 2
        for index, item in enumerate(shown, first):
            row = y + index - first
            if not (item.run or item.change):
                canvas.put(x + 2, row, item.label, theme.dim, width - 2)
                continue
            style = theme.selected if index == cursor else ""
            if style:
                canvas.put(x, row, "▶".ljust(width), style)
            canvas.put(x + 2, row, item.label, style, width - 2)
            canvas.on_click(x, row, width, 1, partial(self._run, index, item))
            if item.value:
                value = f"‹ {item.value} ›" if item.change else f"  {item.value}"
                canvas.put(column, row, value, style, x + width - column)
            if item.change:
                canvas.on_click(column, row, 2, 1, partial(self._change, index, item, -1), True)
                canvas.on_click(column + 2, row, 20, 1, partial(self._change, index, item, 1), True)
            if item.key:
                canvas.right(x + width - 1, row, item.key.upper(), style or theme.accent)
        if first:
            canvas.put(x + width - 1, y, "↑", theme.accent)
        if first + height < len(items):
            canvas.put(x + width - 1, y + height - 1, "↓", theme.accent)

    def _place(self, items: Sequence[Item]) -> int | None:
        """The row that the cursor is on, given that the list may have changed under it."""
        if chosen := self._chosen:
            same = (
                n for n, it in enumerate(items) if (it.label, it.id) == (chosen.label, chosen.id)
            )
            self.cursor = min(same, key=lambda row: abs(row - self.cursor), default=self.cursor)
        rows = [*range(self.cursor, len(items)), *range(min(self.cursor, len(items)))[::-1]]
        return next((row for row in rows if items[row].run or items[row].change), None)

    def _move(self, step: int) -> None:
        items = self.items()
        rows = [row for row, item in enumerate(items) if item.run or item.change]
        if (now := self._place(items)) is not None:
            to = rows.index(now) + step
            self.cursor = rows[to % len(rows) if abs(step) == 1 else max(0, min(to, len(rows) - 1))]
            self._chosen = items[self.cursor]

    def _run(self, index: int, item: Item) -> None:
        if item.run:
            self.cursor, self._chosen = index, item
            item.run()
        else:
            self._change(index, item, 1)

    def _change(self, index: int, item: Item, step: int) -> None:
        self.cursor, self._chosen = index, item
        if item.change:
            item.change(step)


def _label_width(items: Sequence[Item]) -> int:
    return max((cells(item.label) for item in items if item.value), default=0)


class MenuScreen(Screen):
    """A title, an optional introduction, a list, and the note of the current row."""

    def __init__(self) -> None:
        self.menu = Menu(self.items)
        self.complaint = ""  # shown in place of the note

    def title(self) -> str:
        return ""

    def intro(self) -> str:
        return ""

    def items(self) -> Sequence[Item]:
        return []

    def trouble(self) -> str:
        return self.complaint

    def actions(self) -> Sequence[Action]:
        return [*self.menu.actions(), self.back()]

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, self.title())
        width, complaint = min(canvas.width - 4, 100), self.trouble()
        top = canvas.paragraph(2, 2, width, self.intro()) + 1 if self.intro() else 2
        note = complaint or self.menu.current.note
        rows = max(2, len(wrap(note, width)))
        height = min(len(self.items()), canvas.height - top - rows - 1)
        self.menu.draw(canvas, 2, top, min(width, max(56, self.menu.width())), height)
        style = canvas.theme.bad if complaint else canvas.theme.dim
        canvas.paragraph(2, top + height + 1, width, note, style)
