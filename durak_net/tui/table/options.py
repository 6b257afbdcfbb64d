"""Menu rows made from the registry, for the start menu, the lobby and the table's menu."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from durak_net.engine.options import OPTIONS, adjusted, house_rules
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.languages import use_language
from durak_net.registry import Setting
from durak_net.store.settings import Settings, load_settings, save_settings
from durak_net.tui.kit.canvas import shorten, wrap
from durak_net.tui.kit.menu import Item, MenuScreen, choice, read_only
from durak_net.tui.kit.shell import Shell
from durak_net.wire.room import TABLE_SETTINGS, Setup

_SUMMARY = 20  # cells for the house rules in their row
_LINE = 70


class Rows:
    """The rows that change the saved settings. `TableRows` changes a table's in their place."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self._trouble = ""

    @property
    def holder(self) -> Setup | Settings:
        return self.shell.settings

    def can_change(self, setting: Setting) -> bool:
        return True

    def change(self, setting: Setting, value: Any) -> None:
        """It takes effect at once, even if it cannot be saved."""
        self.shell.settings = adjusted(self.shell.settings, setting, value)
        if setting.key == "language":
            use_language(value)
        for screen in self.shell.screens:
            screen.settings_changed()
        try:
            # From the file afresh, so that this run's flags are not saved with the change.
            save_settings(adjusted(load_settings()[0], setting, value))
        except Problem as problem:
            self._trouble = str(problem)

    def trouble(self) -> str:
        return self._trouble

    def row(self, setting: Setting) -> Item:
        value, values = setting.value_in(self.holder), setting.offered(self.holder)
        change = partial(self.change, setting)
        item = choice(setting.label, value, values, change, setting.name_of, setting.help)
        return item if self.can_change(setting) else read_only(item)

    def game(self) -> list[Item]:
        """The main options, and the step to the house rules."""
        abouts = [(setting, setting.about) for setting in TABLE_SETTINGS.values()]
        main = [self.row(s) for s, about in abouts if about.between_games and not about.house_rule]
        first, *others = self.rules() or [_("the usual")]
        more = f" +{len(others)}" * bool(others)
        rules = Item(
            _("House rules"),
            lambda: self.shell.push(HouseRules(self)),
            shorten(first, _SUMMARY - len(more)) + more,
            note=_("Teams, who throws in, draws and other family customs."),
        )
        return [*main, rules]

    def rules(self) -> list[str]:
        options = self.holder.options
        return [rule.summary(options) for rule in house_rules(options)]


class HouseRules(MenuScreen):
    """Those that do something in this variant, each over the line that says what it does."""

    def __init__(self, rows: Rows) -> None:
        super().__init__()
        self._rows = rows

    def title(self) -> str:
        return _("House rules")

    def trouble(self) -> str:
        return self._rows.trouble()

    def items(self) -> Sequence[Item]:
        items, holder = [], self._rows.holder
        for rule in OPTIONS.values():
            if rule.about.house_rule and rule.applies(holder):
                meaning = rule.meaning_of(rule.value_in(holder))
                items.append(self._rows.row(rule)._replace(note=meaning * (meaning != rule.help)))
                items += [Item(f"  {line}") for line in wrap(rule.help, _LINE)]
        return items
