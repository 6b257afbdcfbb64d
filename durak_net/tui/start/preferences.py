"""The settings menu. Each change takes effect and is saved at once."""

from collections.abc import Sequence
from functools import cached_property, partial

from durak_net.engine.cards import Card
from durak_net.i18n import _
from durak_net.store.names import default_name
from durak_net.store.settings import LAST_TABLE, SETTINGS, Settings
from durak_net.tui.felt.cards import SMALL, draw_card
from durak_net.tui.kit.canvas import Canvas
from durak_net.tui.kit.menu import Item, MenuScreen
from durak_net.tui.table.naming import ask_name
from durak_net.tui.table.options import Rows
from durak_net.wire.room import TABLE_SETTINGS


def player_name(settings: Settings) -> str:
    return settings.name or default_name()


class SettingsMenu(MenuScreen):
    """A menu with rows that change the settings."""

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.shell)

    def trouble(self) -> str:
        return self.complaint or self.rows.trouble()

    def name_item(self) -> Item:
        name = player_name(self.shell.settings)
        return Item(SETTINGS["name"].label, partial(ask_name, self.rows, name), name)


class SettingsScreen(SettingsMenu):
    def __init__(self, *, at_table: bool = False) -> None:
        """At a table, the name and the pace are in the table's own menus."""
        super().__init__()
        self._at_table = at_table

    def title(self) -> str:
        return _("Settings")

    def items(self) -> Sequence[Item]:
        elsewhere = ("name", *LAST_TABLE, *(TABLE_SETTINGS if self._at_table else ()))
        rows = [self.rows.row(setting) for key, setting in SETTINGS.items() if key not in elsewhere]
        return rows if self._at_table else [self.name_item(), *rows]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for index, card in enumerate((Card.C7, Card.D10, Card.HQ, Card.SA)):
            draw_card(canvas, 4 + index * (SMALL.width + 1), 18, card)
