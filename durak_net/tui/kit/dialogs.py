"""Boxes that float over a screen: a question, a message, or a line to type.

shell.push(Dialog(_("Leave?"), [Item(_("Stay"), nothing), Item(_("Leave"), leave)]))
shell.push(MessageBox(str(problem)))
shell.push(TextBox(_("Your name"), save_name, text="Olga"))   # `save_name` may raise Problem
"""

from collections.abc import Callable, Sequence
from functools import partial

from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.text import cells
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas, wrap
from durak_net.tui.kit.field import Field
from durak_net.tui.kit.menu import Item, Menu
from durak_net.tui.kit.shell import Screen


def draw_frame(canvas: Canvas, width: int, height: int) -> tuple[int, int]:
    """A box in the middle, around so many cells. Returns the first of them."""
    x, y = (canvas.width - width) // 2, (canvas.height - height) // 2
    canvas.box(x - 2, y - 1, width + 4, height + 2, canvas.theme.accent)
    canvas.on_click(x - 2, y - 1, width + 4, height + 2, lambda: None)
    return x, y


class Dialog(Screen):
    """Choosing a row closes it; changing a row's value does not."""

    floats = True

    def __init__(
        self,
        text: str = "",
        choices: Sequence[Item] = (),
        cancel: Callable[[], object] = lambda: None,
    ) -> None:
        self._cancel = cancel
        self._text = text
        self._choices = choices
        self.menu = Menu(self._closing_items)

    def text(self) -> str:
        return self._text

    def items(self) -> Sequence[Item]:
        return self._choices

    def footnote(self) -> str:
        return self.menu.current.note

    def actions(self) -> Sequence[Action]:
        return [*self.menu.actions(), self.back()._replace(run=self.dismiss)]

    def dismiss(self) -> None:
        self._choose(self._cancel)

    def draw(self, canvas: Canvas) -> None:
        canvas.on_click(0, 0, canvas.width, canvas.height, self.dismiss)
        items, text, note = self.items(), self.text(), self.footnote()
        noted = note or any(item.note for item in items)
        width = min(
            canvas.width - 6, max(self.menu.width(), min(cells(text), 64), 66 if noted else 36)
        )
        above = len(wrap(text, width)) + 1 if text else 0
        below = max(2, len(wrap(note, width))) + 1 if noted else 0
        rows = max(1, min(len(items), canvas.height - 2 - above - below))
        x, y = draw_frame(canvas, width, above + rows + below)
        canvas.paragraph(x, y, width, text, canvas.theme.strong)
        self.menu.draw(canvas, x, y + above, width, rows)
        canvas.paragraph(x, y + above + rows + 1, width, note, canvas.theme.dim)

    def _closing_items(self) -> list[Item]:
        return [
            item._replace(run=partial(self._choose, item.run)) if item.run else item
            for item in self.items()
        ]

    def _choose(self, run: Callable[[], object]) -> None:
        self.close()
        run()


class MessageBox(Dialog):
    """A message. However it is dismissed, `then` follows."""

    def __init__(self, text: str, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(text, [Item(_("OK"), then)], then)


class TextBox(Screen):
    floats = True

    def __init__(
        self,
        question: str,
        accept: Callable[[str], object],
        *,
        text: str = "",
        most: int = 200,
        secret: bool = False,
        cancel: Callable[[], object] = lambda: None,
    ) -> None:
        self._question = question
        self._accept = accept
        self._cancel = cancel
        self._field = Field(text, most=most, secret=secret)
        self._complaint = ""

    def typed(self, text: str) -> bool:
        self._complaint = ""
        return self._field.typed(text)

    def actions(self) -> Sequence[Action]:
        return [
            *self._field.actions(),
            Action("enter", _("OK"), self._enter),
            Action("escape", _("cancel"), self._escape),
        ]

    def draw(self, canvas: Canvas) -> None:
        width = 60
        above = len(wrap(self._question, width)) + 1
        below = len(wrap(self._complaint, width)) + 1 if self._complaint else 0
        x, y = draw_frame(canvas, width, above + 1 + below)
        canvas.paragraph(x, y, width, self._question, canvas.theme.strong)
        self._field.draw(canvas, x, y + above, width)
        canvas.paragraph(x, y + above + 2, width, self._complaint, canvas.theme.bad)

    def _enter(self) -> None:
        shell = self.shell
        self.close()  # first, for `accept` may open a screen of its own
        try:
            self._accept(self._field.text)
        except Problem as problem:
            self._complaint = str(problem)
            shell.push(self)

    def _escape(self) -> None:
        self.close()
        self._cancel()
