"""The settings menu. Each change takes effect and is saved at once."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from durak_net.engine.cards import Card
from durak_net.errors import Problem
from durak_net.i18n import LANGUAGES, N_, _
from durak_net.languages import use_language
from durak_net.store.names import default_name
from durak_net.store.settings import Settings, load_settings, save_settings
from durak_net.text import cells, clean
from durak_net.tui.felt.cards import SMALL, draw_card
from durak_net.tui.kit.canvas import Canvas
from durak_net.tui.kit.dialogs import TextBox
from durak_net.tui.kit.menu import Item, MenuScreen, choice
from durak_net.tui.table.options import pace_item, switch
from durak_net.wire import limits

_THEMES = {
    "classic": N_("red and black"),
    "four-colour": N_("four colours"),
    "no-colour": N_("no colour"),
}
_SORTINGS = {"rank": N_("by rank"), "suit": N_("by suit")}


def player_name(settings: Settings) -> str:
    return settings.name or default_name()


class SettingsMenu(MenuScreen):
    """A menu with rows that change the settings."""

    def change(self, **fields: Any) -> None:
        self.shell.settings = replace(self.shell.settings, **fields)
        if "language" in fields:
            use_language(fields["language"])
        try:
            # From the file afresh, so that this run's flags are not saved with the change.
            save_settings(replace(load_settings()[0], **fields))
        except Problem as problem:
            self.complaint = str(problem)

    def setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self.change(**{field: value})

    def name_item(self) -> Item:
        name = player_name(self.shell.settings)
        box = partial(TextBox, _("Your name at the table"), self._rename, text=name, most=60)
        return Item(_("Your name"), self.opens(box), name)

    def language_item(self) -> Item:
        return choice(
            _("Language"),
            self.shell.settings.language,
            ("system", *LANGUAGES),
            self.setter("language"),
            lambda code: LANGUAGES.get(code) or _("as the system"),
        )

    def _rename(self, text: str) -> None:
        name = clean(text)
        if not name or cells(name) > limits.NAME_CELLS:
            raise Problem(_("Type a name of 1 to {most} letters.").format(most=limits.NAME_CELLS))
        self.change(name=name)


class SettingsScreen(SettingsMenu):
    def __init__(self, at_table: Callable[[], object] | None = None) -> None:
        super().__init__()
        self._at_table = at_table

    def title(self) -> str:
        return _("Settings")

    def change(self, **fields: Any) -> None:
        super().change(**fields)
        if self._at_table:
            self._at_table()

    def items(self) -> Sequence[Item]:
        settings, setter = self.shell.settings, self.setter
        items = [
            self.language_item(),
            choice(
                _("Cards"), settings.theme, [*_THEMES], setter("theme"), lambda t: _(_THEMES[t])
            ),
            switch(
                _("ASCII only"),
                settings.ascii,
                setter("ascii"),
                _("For terminals that draw suit signs or lines badly."),
            ),
            choice(
                _("Sort the hand"),
                settings.sorting,
                [*_SORTINGS],
                setter("sorting"),
                lambda sorting: _(_SORTINGS[sorting]),
                _("Trumps come last either way."),
            ),
            switch(
                _("Automatic pass"),
                settings.auto_pass,
                setter("auto_pass"),
                _("Pass for you when you have nothing to throw in"),
            ),
            switch(
                _("Bell"),
                settings.bell,
                setter("bell"),
                _("Ring when the table is waiting for you"),
            ),
        ]
        if self._at_table:  # the name is fixed by now, and the pace is one of the table's options
            return items
        return [self.name_item(), *items, pace_item(settings.pace, setter("pace"))]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for index, card in enumerate((Card.C7, Card.D10, Card.HQ, Card.SA)):
            draw_card(canvas, 4 + index * (SMALL.width + 1), 18, card)
