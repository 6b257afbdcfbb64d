"""What keys do, and the hint bar that is made from it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from durak_net.i18n import pgettext
from durak_net.text import cells
from durak_net.tui.kit.canvas import Canvas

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


def _key_name(action: Action) -> str:
    key = action.keys.split()[0]
    if key == "space":
        return pgettext("key", "Space")
    return _ARROWS.get(key) or _NAMES.get(key) or key.capitalize()


def draw_hints(window: Canvas, actions: Sequence[Action]) -> None:
    labelled = (action for action in actions if action.label)
    hints = [list(group) for _label, group in groupby(labelled, lambda action: action.label)]

    def keys(hint: list[Action]) -> list[str]:
        names = [_key_name(action) for action in hint]
        return names if set(names) <= {*_ARROWS.values()} else " \0".join(names).split("\0")

    widths = {hint[0].label: cells("".join(keys(hint)) + hint[0].label) + 1 for hint in hints}

    def width(gap: int) -> int:
        return sum(widths[hint[0].label] + gap for hint in hints) - gap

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
            window.on_click(start, y, x - start, 1, action.run, name in _ARROWS.values())
        x += gap
