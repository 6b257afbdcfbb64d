"""The menus at a table. Between them they reach every command, by arrows and Enter alone."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from durak_net.i18n import _
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.dialogs import Dialog, TextBox
from durak_net.tui.kit.menu import Item, choice
from durak_net.tui.kit.shell import Screen
from durak_net.tui.table.chat import open_chat
from durak_net.tui.table.follower import can_hurry
from durak_net.tui.table.game import GamePanel
from durak_net.tui.table.invitation import open_invitation
from durak_net.tui.table.keys import KeysScreen
from durak_net.tui.table.leaving import leave_item
from durak_net.tui.table.options import LEVELS, game_items, table_items
from durak_net.tui.table.visit import Visit
from durak_net.wire import commands, limits
from durak_net.wire.commands import Command
from durak_net.wire.room import Setup, Watcher
from durak_net.words.cards import switch_text, value_name


class _AtTable(Dialog):
    def __init__(self, visit: Visit, parent: Screen | None = None) -> None:
        super().__init__()
        self.visit = visit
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
        alert = self.visit.alert(self.shell.theme)
        return alert.text if alert else super().footnote()

    def sends(self, label: str, command: Command, key: str = "") -> Item:
        return Item(label, partial(self.visit.send, command), key=key)


class TableMenu(_AtTable):
    def __init__(self, visit: Visit, panel: object) -> None:
        super().__init__(visit)
        self._panel = panel

    def footnote(self) -> str:
        return ""

    def items(self) -> Sequence[Item]:
        visit = self.visit
        items = [Item(_("Back to the table"), lambda: None), *self._in_game(), *self._my_seat()]
        if not visit.client.solo:
            items.append(Item(_("Chat"), partial(open_chat, visit), key="c"))
        if visit.client.invitation:
            items.append(Item(_("Invite friends"), partial(open_invitation, visit), key="i"))
        return [
            *items,
            Item(_("Players"), self.opens(partial(People, visit, self))),
            Item(_("Table options"), self.opens(partial(TableOptions, visit, self))),
            Item(
                _("My settings"), self.opens(partial(visit.shell.opener.preferences, self._apply))
            ),
            Item(_("Rules and tips"), visit.open_guide, key="?"),
            Item(_("Keys"), self.opens(KeysScreen)),
            leave_item(visit),
        ]

    def _in_game(self) -> list[Item]:
        play, update = self._panel, self.visit.update
        if not isinstance(play, GamePanel):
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
        if self.visit.in_control:
            label = _("Resume the game") if room.paused else _("Pause the game")
            items.append(self.sends(label, commands.Pause(on=not room.paused)))
        return items

    def _my_seat(self) -> list[Item]:
        if self.visit.client.solo:
            return []
        room, you = self.visit.update.room, self.visit.update.you
        if not you.wants_seat:
            label = _("Keep my seat") if you.seat else _("Ask for a seat")
            return [self.sends(label, commands.WantSeat(on=True))]
        playing = you.seat and room.phase == "playing"
        label = _("Only watch from the next game") if playing else _("Only watch")
        return [self.sends(label, commands.WantSeat(on=False))]

    def _apply(self) -> None:
        visit, auto_pass = self.visit, self.shell.settings.auto_pass
        if isinstance(self._panel, GamePanel):
            self._panel.follow(self._panel.view, by_me=True)
        if auto_pass != visit.update.you.auto_pass:
            visit.send(commands.AutoPass(auto_pass))


def read_only(items: Sequence[Item]) -> list[Item]:
    """The values can be seen and their notes read, but not changed."""
    return [item._replace(change=None, run=lambda: None) for item in items]


def configure(visit: Visit, setup: Setup) -> None:
    visit.send(commands.Configure.changing(visit.update.room.setup, setup))


class TableOptions(_AtTable):
    def text(self) -> str:
        return _("Table options") if self.visit.in_control else _("The host sets these options.")

    def items(self) -> Sequence[Item]:
        visit, room = self.visit, self.visit.update.room
        change = partial(configure, visit)
        game = game_items(room.setup, change)
        rest = table_items(room.setup, change, solo=visit.client.solo)
        if not visit.client.solo:
            rest.append(Item(_("Password"), self._ask_password, switch_text(room.locked)))
        if not visit.in_control:
            return read_only(game + rest)
        return rest + read_only(game) if room.phase == "playing" else game + rest

    def _ask_password(self) -> None:
        def lock(password: str) -> None:
            self.visit.send(commands.Lock(password or None))

        question = _("A password for newcomers. Leave it empty to let anyone in.")
        self.shell.push(TextBox(question, lock, most=limits.PASSWORD_CHARACTERS))


def seat_items(visit: Visit, menu: Screen | None = None) -> list[Item]:
    """A row for each seat. In the lobby a bot's level is changed there; Enter offers the rest."""
    room, items = visit.update.room, []
    for number, seat in enumerate(room.seats, 1):
        notes = [
            visit.follower.tag(seat),
            _("you") * (number == visit.update.you.seat),
            _("host") * (seat.person is not None and seat.person == room.controls),
        ]
        item = Item(f"{number} {seat.name}", lambda: None, ", ".join(filter(None, notes)))
        if visit.in_control:
            item = item._replace(run=partial(_open_seat, visit, menu, number))
            if seat.status == "bot" and room.phase == "lobby":
                item = item._replace(change=_level_item(visit, number).change)
        items.append(item)
    return items


def _open_seat(visit: Visit, menu: Screen | None, number: int) -> None:
    visit.shell.push(SeatMenu(visit, menu, number))


def _level_item(visit: Visit, number: int) -> Item:
    def choose(level: Any) -> None:
        visit.send(commands.SetBot(number, level))

    return choice(_("Bot's level"), visit.update.room.seat(number).bot, LEVELS, choose, value_name)


class People(_AtTable):
    def text(self) -> str:
        return _("Players")

    def items(self) -> Sequence[Item]:
        visit, items = self.visit, seat_items(self.visit, self)
        for watcher in visit.update.room.watchers:
            item = Item(f"  {watcher.name}", self.opens(partial(WatcherMenu, visit, self, watcher)))
            item = item._replace(value=_("waits for a seat") if watcher.waiting else _("watches"))
            items += [item] if visit.in_control else read_only([item])
        return items


class WatcherMenu(_AtTable):
    def __init__(self, visit: Visit, parent: Screen, watcher: Watcher) -> None:
        super().__init__(visit, parent)
        self._watcher = watcher

    def text(self) -> str:
        return self._watcher.name

    def items(self) -> Sequence[Item]:
        update, person = self.visit.update, self._watcher.person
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
    def __init__(self, visit: Visit, parent: Screen | None, number: int) -> None:
        super().__init__(visit, parent)
        self._number = number

    def text(self) -> str:
        seats = self.visit.update.room.seats
        return seats[self._number - 1].name if self._number <= len(seats) else ""

    def items(self) -> Sequence[Item]:
        room, number = self.visit.update.room, self._number
        if number > len(room.seats):
            return [self.way_back()]
        seat = room.seat(number)
        items = [_level_item(self.visit, number)] if room.phase == "lobby" else []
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
        if seat.person is not None and seat.person != self.visit.update.you.person:
            items.append(self.sends(_("Remove from the table"), commands.Remove(seat.person)))
        return [*items, self.way_back()]
