"""Saying something, and reading what has been said. The game goes on behind it."""

from collections.abc import Callable, Sequence
from functools import partial

from durak_net.i18n import _
from durak_net.tui.canvas import Canvas, newest
from durak_net.tui.field import Field
from durak_net.tui.follower import Follower
from durak_net.tui.prompts import talk_lines
from durak_net.tui.screen import Action, Screen
from durak_net.wire import limits

_ROWS = 5


class ChatBox(Screen):
    floats = True

    def __init__(self, follower: Follower, say: Callable[[str], object]) -> None:
        self._follower = follower
        self._say = say
        self._field = Field(most=limits.CHAT_CHARACTERS)
        self._skipped = 0  # how many of the newest messages are scrolled out of view

    def typed(self, text: str) -> bool:
        return self._field.typed(text)

    def actions(self) -> Sequence[Action]:
        return [
            *self._field.actions(),
            Action("enter", _("send"), self._send),
            Action("up wheelup", _("scroll"), partial(self._scroll, 1)),
            Action("down wheeldown", _("scroll"), partial(self._scroll, -1)),
            Action("escape", _("cancel"), self.close),
        ]

    def draw(self, canvas: Canvas) -> None:
        width = canvas.width - 4
        said = talk_lines(self._follower, canvas.theme)
        lines = newest(said[: len(said) - self._skipped], width, _ROWS)
        top = canvas.height - len(lines) - 3
        canvas.on_click(0, 0, canvas.width, top, self.close)
        canvas.box(0, top, canvas.width, len(lines) + 3, canvas.theme.accent)
        for y, line in enumerate(lines, top + 1):
            canvas.put(2, y, *line)
        self._field.draw(canvas, 2, canvas.height - 2, width)

    def _scroll(self, step: int) -> None:
        self._skipped = max(0, min(self._skipped + step, len(self._follower.talk) - 1))

    def _send(self) -> None:
        self.close()
        if self._field.text.strip():
            self._say(self._field.text)
