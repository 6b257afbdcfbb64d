"""One line of text being typed."""

from functools import partial

from durak_net.text import cells, clip
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas


class Field:
    def __init__(self, text: str = "", *, most: int, secret: bool = False) -> None:
        self.text = text
        self._caret = len(text)
        self._most = most
        self._secret = secret

    def typed(self, text: str) -> bool:
        kept = (" " if char.isspace() else char for char in text[:10_000])
        text = "".join(filter(str.isprintable, kept))[: max(0, self._most - len(self.text))]
        self.text = self.text[: self._caret] + text + self.text[self._caret :]
        self._caret += len(text)
        return True

    def actions(self) -> list[Action]:
        caret, end = self._caret, len(self.text)
        return [
            Action("left", "", partial(self._go, caret - 1)),
            Action("right", "", partial(self._go, caret + 1)),
            Action("home", "", partial(self._go, 0)),
            Action("end", "", partial(self._go, end)),
            Action("backspace", "", partial(self._erase, max(0, caret - 1), caret)),
            Action("delete", "", partial(self._erase, caret, caret + 1)),
            Action("clear", "", partial(self._erase, 0, end)),
        ]

    def draw(self, canvas: Canvas, x: int, y: int, width: int) -> None:
        text = "•" * len(self.text) if self._secret else self.text
        x = canvas.put(x, y, "› ", canvas.theme.accent)
        before = clip(text[: self._caret][::-1], width - 3)[::-1]
        canvas.put(x, y, clip(before + text[self._caret :], width - 2))
        canvas.caret = (x + cells(before), y)

    def _go(self, caret: int) -> None:
        self._caret = max(0, min(caret, len(self.text)))

    def _erase(self, start: int, end: int) -> None:
        self.text = self.text[:start] + self.text[end:]
        self._caret = start
