"""The player's name: asked once, remembered, and changed at will."""

from collections.abc import Callable

from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.store.settings import SETTINGS
from durak_net.text import cells, clean
from durak_net.tui.kit.dialogs import TextBox
from durak_net.tui.table.options import Rows
from durak_net.wire import limits


def ask_name(
    saved: Rows,
    suggestion: str,
    then: Callable[[str], object] = lambda _name: None,
    cancel: Callable[[], object] = lambda: None,
) -> None:
    def accept(text: str) -> None:
        name = clean(text)
        if not name or cells(name) > limits.NAME_CELLS:
            raise Problem(_("Type a name of 1 to {most} letters.").format(most=limits.NAME_CELLS))
        saved.change(SETTINGS["name"], name)
        then(name)

    box = TextBox(_("Your name at the table"), accept, text=suggestion, most=60, cancel=cancel)
    saved.shell.push(box)
