"""The menus at a table. Between them they reach every command, by arrows and Enter alone."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from durak_net.i18n import _
from durak_net.tui.dialogs import Dialog, TextBox
from durak_net.tui.keys import KeysScreen
from durak_net.tui.menu import Item, choice
from durak_net.tui.play import Play
from durak_net.tui.preferences import SettingsScreen
from durak_net.tui.prompts import can_hurry, seat_tag
from durak_net.tui.screen import Action, Screen
from durak_net.tui.setup import LEVELS, game_items, table_items
from durak_net.wire import commands, limits
from durak_net.wire.commands import Command
from durak_net.wire.room import Setup, Watcher
from durak_net.words.cards import switch_text, value_name

if TYPE_CHECKING:
    from durak_net.tui.table import TableScreen


class _AtTable(Dialog):
    def __init__(self, table: "TableScreen", parent: Screen | None = None) -> None:
        super().__init__()
        self.table = table
        self._parent = parent  # the menu that this one was opened from

    def back(self) -> Action:
        return super().back()._replace(run=self._go_back)

    def _go_back(self) -> None:
        self.close()
        if self._parent:
            self.shell.push(self._parent)

    def way_back(self) -> Item:
        return Item(_("Back"), self._go_back)

    def footnote(self) -> str:
        alert = self.table.alert(self.shell.theme)
        return alert.text if alert else super().footnote()

    def sends(self, label: str, command: Command, key: str = "") -> Item:
        return Item(label, partial(self.table.send, command), key=key)

    def opens(self, label: str, screen: Callable[[], Screen]) -> Item:
        return Item(label, lambda: self.shell.push(screen()))


class TableMenu(_AtTable):
    def footnote(self) -> str:
        return ""

    def items(self) -> Sequence[Item]:
        table = self.table
        items = [Item(_("Back to the table"), lambda: None), *self._in_game(), *self._my_seat()]
        if not table.client.solo:
            items.append(Item(_("Chat"), table.open_chat, key="c"))
        if table.client.invitation:
            items.append(Item(_("Invite friends"), table.open_invitation, key="i"))
        return [
            *items,
            self.opens(_("Players"), partial(People, table, self)),
            self.opens(_("Table options"), partial(TableOptions, table, self)),
            Item(_("My settings"), self._open_settings),
            Item(_("Rules and tips"), table.open_guide, key="?"),
            self.opens(_("Keys"), KeysScreen),
            Item(_("Leave the table"), table.ask_to_leave, key="q"),
        ]

    def _in_game(self) -> list[Item]:
        play, update = self.table.panel, self.table.update
        if not isinstance(play, Play):
            return []
        view, room, items = play.view, update.room, []
        if view.seat and view.seat not in view.out:
            if room.setup.hints:
                items.append(Item(_("Hint"), play.ask_hint, key="h"))
            passing = update.you.passing_bout
            label = _("Stop passing") if passing else _("Pass for the rest of this bout")
            items.append(Item(label, play.pass_bout, key="b"))
            resting = room.seat(view.seat).status == "resting"
            label = _("Take my seat back") if resting else _("Let a bot play for me")
            items.append(self.sends(label, commands.Rest(on=not resting)))
        if can_hurry(update):
            items.append(self.sends(_("Hurry the bots"), commands.Hurry()))
        if view.last_bout:
            items.append(Item(_("Look at the last bout"), play.look_back, key="l"))
        if self.table.in_control:
            label = _("Resume the game") if room.paused else _("Pause the game")
            items.append(self.sends(label, commands.Pause(on=not room.paused)))
        return items

    def _my_seat(self) -> list[Item]:
        if self.table.client.solo:
            return []
        room, you = self.table.update.room, self.table.update.you
        if not you.wants_seat:
            label = _("Keep my seat") if you.seat else _("Ask for a seat")
            return [self.sends(label, commands.WantSeat(on=True))]
        playing = you.seat and room.phase == "playing"
        label = _("Only watch from the next game") if playing else _("Only watch")
        return [self.sends(label, commands.WantSeat(on=False))]

    def _open_settings(self) -> None:
        table = self.table

        def apply() -> None:
            table.refresh(by_me=True)
            if table.shell.settings.auto_pass != table.update.you.auto_pass:
                table.send(commands.AutoPass(table.shell.settings.auto_pass))

        self.shell.push(SettingsScreen(at_table=apply))


def read_only(items: Sequence[Item]) -> list[Item]:
    """The values can be seen and their notes read, but not changed."""
    return [item._replace(change=None, run=lambda: None) for item in items]


def configure(table: "TableScreen", setup: Setup) -> None:
    table.send(commands.Configure(setup))


class TableOptions(_AtTable):
    def text(self) -> str:
        return _("Table options") if self.table.in_control else _("The host sets these options.")

    def items(self) -> Sequence[Item]:
        table, room = self.table, self.table.update.room
        change = partial(configure, table)
        game = game_items(room.setup, change)
        rest = table_items(room.setup, change, solo=table.client.solo)
        if not table.client.solo:
            rest.append(Item(_("Password"), self._ask_password, switch_text(room.locked)))
        if not table.in_control:
            return read_only(game + rest)
        return rest + read_only(game) if room.phase == "playing" else game + rest

    def _ask_password(self) -> None:
        def lock(password: str) -> None:
            self.table.send(commands.Lock(password or None))

        question = _("A password for newcomers. Leave it empty to let anyone in.")
        self.shell.push(TextBox(question, lock, most=limits.PASSWORD_CHARACTERS))


def seat_items(table: "TableScreen", menu: Screen | None = None) -> list[Item]:
    """A row for each seat. In the lobby a bot's level is changed there; Enter offers the rest."""
    room, items = table.update.room, []
    for number, seat in enumerate(room.seats, 1):
        notes = [
            seat_tag(seat, table.follower),
            _("you") * (number == table.update.you.seat),
            _("host") * (seat.person is not None and seat.person == room.controls),
        ]
        item = Item(f"{number} {seat.name}", lambda: None, ", ".join(filter(None, notes)))
        if table.in_control:
            item = item._replace(run=partial(_open_seat, table, menu, number))
            if seat.status == "bot" and room.phase == "lobby":
                item = item._replace(change=_level_item(table, number).change)
        items.append(item)
    return items


def _open_seat(table: "TableScreen", menu: Screen | None, number: int) -> None:
    table.shell.push(SeatMenu(table, menu, number))


def _level_item(table: "TableScreen", number: int) -> Item:
    def choose(level: Any) -> None:
        table.send(commands.SetBot(number, level))

    return choice(_("Bot's level"), table.update.room.seat(number).bot, LEVELS, choose, value_name)


class People(_AtTable):
    def text(self) -> str:
        return _("Players")

    def items(self) -> Sequence[Item]:
        table, items = self.table, seat_items(self.table, self)
        for watcher in table.update.room.watchers:
            item = self.opens(f"  {watcher.name}", partial(WatcherMenu, table, self, watcher))
            item = item._replace(value=_("waits for a seat") if watcher.waiting else _("watches"))
            items += [item] if table.in_control else read_only([item])
        return items


class WatcherMenu(_AtTable):
    def __init__(self, table: "TableScreen", parent: Screen, watcher: Watcher) -> None:
        super().__init__(table, parent)
        self._watcher = watcher

    def text(self) -> str:
        return self._watcher.name

    def items(self) -> Sequence[Item]:
        update, person = self.table.update, self._watcher.person
        items = [
            self.sends(
                _("Give seat {number} ({name})").format(number=number, name=seat.name),
                commands.GiveSeat(number, person),
            )
            for number, seat in enumerate(update.room.seats, 1)
            if seat.status in ("away", "left", "bot")
        ]
        if person != update.you.person:
            items.append(self.sends(_("Remove from the table"), commands.Remove(person)))
        return [*items, self.way_back()]


class SeatMenu(_AtTable):
    def __init__(self, table: "TableScreen", parent: Screen | None, number: int) -> None:
        super().__init__(table, parent)
        self._number = number

    def text(self) -> str:
        seats = self.table.update.room.seats
        return seats[self._number - 1].name if self._number <= len(seats) else ""

    def items(self) -> Sequence[Item]:
        room, number = self.table.update.room, self._number
        if number > len(room.seats):
            return [self.way_back()]
        seat = room.seat(number)
        items = [_level_item(self.table, number)] if room.phase == "lobby" else []
        if seat.status == "away" and not seat.stand_in:
            items.append(self.sends(_("Let a bot stand in now"), commands.StandIn(number, "now")))
        if seat.status == "away":
            items.append(self.sends(_("Keep waiting"), commands.StandIn(number, "never")))
        if seat.status in ("away", "left", "bot"):
            for watcher in room.watchers:
                label = _("{name} takes this seat").format(name=watcher.name)
                items.append(self.sends(label, commands.GiveSeat(number, watcher.person)))
        for other, occupant in enumerate(room.seats, 1):
            if room.phase == "lobby" and other != number:
                label = _("Swap with seat {number} ({name})")
                label = label.format(number=other, name=occupant.name)
                items.append(self.sends(label, commands.Swap(number, other)))
        if seat.person is not None and seat.person != self.table.update.you.person:
            items.append(self.sends(_("Remove from the table"), commands.Remove(seat.person)))
        return [*items, self.way_back()]
