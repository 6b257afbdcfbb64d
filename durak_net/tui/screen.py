"""What a screen is, and the hint bar that is made from its actions. `shell` has an example."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from durak_net.i18n import _, pgettext
from durak_net.text import cells
from durak_net.tui.canvas import Canvas, Size
from durak_net.tui.theme import Theme

if TYPE_CHECKING:
    from durak_net.tui.shell import Shell

SMALLEST = Size(80, 24)
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}
_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class Action(NamedTuple):
    """What a key does. Neighbours with one label share a hint, and no label means no hint.

    `keys` is one or more names with spaces between, of which the hint shows the first: a
    character in lower case, or left, right, up, down, enter, space, escape, tab, backtab,
    backspace, delete, home, end, pageup, pagedown, wheelup, wheeldown.
    """

    keys: str
    label: str
    run: Callable[[], object]
    optional: bool = False  # the hint is left out when the bar is full


class Screen:
    shell: "Shell"  # set when the screen is pushed
    floats = False  # a dialog, drawn over the screen beneath

    def draw(self, canvas: Canvas) -> None:
        """Draw on at least 80 by 23 cells; the hint bar is not part of the canvas."""

    def actions(self) -> Sequence[Action]:
        """What the keys do right now."""
        return [self.back()]

    def typed(self, text: str) -> bool:
        """Is offered each character and paste before the actions. True means it was used."""
        return False

    async def live(self) -> None:
        """Runs from the push until the screen closes. Call `shell.redraw()` after a change."""

    def uncovered(self) -> None:
        """The screens above have closed."""

    def interrupt(self) -> bool:
        """Ctrl-C ends the program, unless some screen on the stack answers True."""
        return False

    def spawn(self, task: Callable[[], Awaitable[object]]) -> None:
        """Start a trio task that is cancelled when the screen closes."""
        self.shell.spawn(self, task)

    def close(self) -> None:
        """Leave the stack, together with every screen above."""
        self.shell.pop(self)

    def back(self) -> Action:
        return Action("escape q", _("back"), self.close)


def render(screens: Sequence[Screen], size: Size, theme: Theme) -> Canvas:
    """The whole window for a stack of screens. It needs no terminal and no trio."""
    window = Canvas(size, theme)
    if size.width < SMALLEST.width or size.height < SMALLEST.height:
        complaint = _("This window is too small: {width}x{height}. Make it at least 80x24.")
        text = complaint.format(width=size.width, height=size.height)
        window.paragraph(0, max(0, size.height // 2 - 2), max(1, size.width), text, theme.strong)
        return window
    if screens:
        window.paste(_body(screens, Size(size.width, size.height - 1), theme), 0, 0)
        _draw_hints(window, screens[-1].actions())
    return window


def draw_title(canvas: Canvas, title: str, aside: str = "") -> None:
    """The top row of a screen."""
    end = canvas.right(canvas.width - 1, 0, aside, canvas.theme.dim)
    canvas.put(1, 0, title, canvas.theme.strong, end - 2)


def _body(screens: Sequence[Screen], size: Size, theme: Theme) -> Canvas:
    *beneath, top = screens
    canvas = _body(beneath, size, theme) if top.floats and beneath else Canvas(size, theme)
    canvas.caret = None
    canvas.on_click(0, 0, *size, lambda: None)  # nothing under a dialog can be clicked
    top.draw(canvas)
    return canvas


def _key_name(action: Action) -> str:
    key = action.keys.split()[0]
    if key == "space":
        return pgettext("key", "Space")
    return _ARROWS.get(key) or _NAMES.get(key) or key.capitalize()


def _draw_hints(window: Canvas, actions: Sequence[Action]) -> None:
    labelled = (action for action in actions if action.label)
    hints = [list(group) for _label, group in groupby(labelled, lambda action: action.label)]

    def keys(hint: list[Action]) -> list[str]:
        names = [_key_name(action) for action in hint]
        return names if set(names) <= {*_ARROWS.values()} else " \0".join(names).split("\0")

    def width(gap: int) -> int:
        return sum(cells("".join(keys(hint)) + hint[0].label) + 1 + gap for hint in hints) - gap

    for spare in [hint for hint in reversed(hints) if hint[0].optional]:
        if width(2) > window.width - 2:
            hints.remove(spare)
    gap = 3 if width(3) <= window.width - 2 else 2
    x, y = 1, window.height - 1
    put = partial(window.put, y=y)
    for hint in hints:
        for action, name in zip(hint, keys(hint), strict=True):
            start, x = x, put(x, text=name, style=window.theme.accent)
            if action is hint[-1]:
                x = put(x + 1, text=action.label)
            window.on_click(start, y, x - start, 1, action.run)
        x += gap
