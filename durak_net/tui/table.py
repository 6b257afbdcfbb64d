"""A place at a table: follows the client's news, and shows the lobby, the game or the result.

    table = TableScreen(client)
    shell.push(table)                               # it closes itself when `Ended` arrives

`client` may be any stand-in that fits `TableClient`. For a lesson, subclass it or just set
`table.title` and `table.coaching = [Line(text)]`, then call `shell.redraw()`. While there is
coaching it takes the place of the narration (six rows with up to three seats, four with more),
a finished game stays on the felt, and Esc leaves without asking. Put keys of your own first:
`return [Action(...), *super().actions()]`.
"""

import math
from collections.abc import AsyncIterator, Iterable, Sequence
from functools import partial
from typing import Protocol

import trio

from durak_net.client.client import Invitation
from durak_net.client.events import Answered, Ended, LinkState, News, Recorded, Trouble
from durak_net.engine.moves import Kind, Move
from durak_net.engine.reasons import Reason
from durak_net.i18n import _, ngettext
from durak_net.tui import prompts
from durak_net.tui.canvas import Canvas, Line
from durak_net.tui.chat import ChatBox
from durak_net.tui.dialogs import Dialog, Notice
from durak_net.tui.follower import Follower
from durak_net.tui.invitation import InvitationScreen
from durak_net.tui.lobby import Lobby
from durak_net.tui.menu import Item
from durak_net.tui.play import Play
from durak_net.tui.result import Result
from durak_net.tui.screen import Action, Screen
from durak_net.tui.table_menu import TableMenu
from durak_net.tui.theme import Theme
from durak_net.wire import commands
from durak_net.wire.codes import Refusal
from durak_net.wire.commands import Command
from durak_net.wire.host_messages import BoutEnded, Hint, Moved, Update
from durak_net.wire.room import ChatLine
from durak_net.words.refusals import refusal_text

BELL_AFTER = 7.0  # seconds of my move without a key
_MISHAP_STAYS = 3.0  # seconds
# In units of the table's pace, and at most so many seconds.
_BOUT_STAYS, _BOUT_STAYS_MOST = 1.5, 4.0
_MOVE_STAYS, _MOVE_STAYS_MOST = 0.25, 0.25


class TableClient(Protocol):
    """As much of `client.Client` as a table needs. A `play` must be followed by an `Answered`."""

    solo: bool
    invitation: Invitation | None

    def send(self, command: Command) -> None: ...
    def play(self, move: Move, seen: Update) -> None: ...
    def leave(self) -> None: ...
    def __aiter__(self) -> AsyncIterator[News]: ...


class TableScreen(Screen):
    def __init__(self, client: TableClient, chat: Iterable[ChatLine] = ()) -> None:
        self.client = client
        self.follower = Follower(chat)
        self.title = ""
        self.coaching: Sequence[Line] = ()
        self.resumable = False  # a game that is left is saved
        self.ended: Ended | None = None
        self.done = trio.Event()
        self.panel: Lobby | Play | Result | None = None
        self._told: tuple[str, bool] | None = None
        self._leaving: Dialog | None = None
        self._uncovered = trio.Event()
        self._pause = trio.CancelScope()
        self._ticking = trio.CancelScope()
        self._next_move_at = 0.0
        self._bell_at = math.inf

    @property
    def update(self) -> Update:
        assert self.follower.update, "there is no panel before the first update"
        return self.follower.update

    @property
    def in_control(self) -> bool:
        return self.update.room.controls == self.update.you.person

    # What the panels and menus ask for.

    def send(self, command: Command) -> None:
        self._told = None
        self.client.send(command)

    def play(self, move: Move) -> None:
        self._told = None
        self.client.play(move, self.update)

    def tell(self, text: str, *, good: bool = False) -> None:
        """Show a sentence until the next move."""
        self._told = text, good

    def refuse(self, refusal: str) -> None:
        self.tell(refusal_text(refusal))
        if refusal in (Refusal.TABLE_CHANGED, Refusal.TOO_LATE):
            self.spawn(partial(self._fade, self._told))  # it hides what can be done now

    async def _fade(self, told: tuple[str, bool] | None) -> None:
        await trio.sleep(_MISHAP_STAYS)
        if self._told is told:
            self._told = None

    def skip_pause(self) -> None:
        self._pause.cancel()

    def alert(self, theme: Theme) -> Line | None:
        if trouble := prompts.link_text(self.follower.link):
            return Line(f" {trouble} ", theme.urgent)
        if self._told:
            return Line(self._told[0], theme.good if self._told[1] else theme.bad)
        return None

    def aside(self) -> str:
        room = self.update.room
        watching = ngettext("{count} watching", "{count} watching", len(room.watchers))
        parts = [
            watching.format(count=len(room.watchers)) if room.watchers else "",
            _("game {number}").format(number=room.game) * (room.game > 0 and not self.coaching),
            _("? help"),
        ]
        return " · ".join(filter(None, parts))

    def open_chat(self) -> None:
        self.shell.push(ChatBox(self.follower, lambda text: self.send(commands.Say(text))))

    def open_guide(self) -> None:
        from durak_net.tui.guide import GuideScreen

        self.shell.push(GuideScreen(self.update.room.setup.options))

    def open_invitation(self) -> None:
        if self.client.invitation:
            self.shell.push(InvitationScreen(self.client.invitation))

    def ask_to_leave(self) -> None:
        if question := self._cost_of_leaving():
            stay = Item(_("Stay"), lambda: None, key="n")
            self._leaving = Dialog(question, [stay, Item(_("Leave"), self._leave, key="y")])
            self.shell.push(self._leaving)
        else:
            self._leave()

    def _cost_of_leaving(self) -> str:
        room, view = self.update.room, self.update.view
        live = room.phase == "playing"
        people = sum(seat.person is not None for seat in room.seats) + len(room.watchers)
        if self.coaching:
            return ""
        if self.client.solo:
            question = _("Leave this game?") * live
        elif self.client.invitation:
            question = _("Leaving closes the table for everyone.") * (live or people > 1)
        else:
            holds_cards = live and bool(view and view.seat and view.seat not in view.out)
            question = _("If you leave, a bot finishes your game.") * holds_cards
        saved = _("You can resume the game from the start menu.") * (live and self.resumable)
        return f"{question} {saved}".strip()

    def _leave(self) -> None:
        self.client.leave()
        self.skip_pause()

    # The screen.

    def draw(self, canvas: Canvas) -> None:
        if self.panel:
            self.panel.draw(canvas)
            canvas.on_click(canvas.width - 10, 0, 10, 1, self.open_guide)

    def actions(self) -> Sequence[Action]:
        if not self.panel:
            return [Action("escape q", _("cancel"), self._leave)]
        actions = self.panel.actions()
        taken = {key for action in actions for key in action.keys.split()}
        if not self.client.solo:
            actions.append(Action("c", _("chat"), self.open_chat, optional=True))
        if self.client.invitation:
            actions.append(Action("i", _("invite"), self.open_invitation, optional=True))
        actions.append(Action("? f1", "", self.open_guide))
        actions.append(Action("q", _("leave") * (not self.coaching), self.ask_to_leave, True))
        if "escape" not in taken and self.coaching:
            actions.append(Action("escape", _("leave"), self.ask_to_leave))
        elif "escape" not in taken:
            actions.append(Action("escape m", _("menu"), partial(self.shell.push, TableMenu(self))))
        return actions

    def interrupt(self) -> bool:
        """The first Ctrl-C asks, and the second does not."""
        if not self.panel or not self._cost_of_leaving() or self._leaving in self.shell.screens:
            return False
        self.ask_to_leave()
        return True

    def uncovered(self) -> None:
        self._uncovered.set()

    @property
    def _covered(self) -> bool:
        screens = self.shell.screens
        return self in screens and not all(s.floats for s in screens[screens.index(self) + 1 :])

    # Following the news.

    async def live(self) -> None:
        self.spawn(self._tick)
        async for news in self.client:
            if isinstance(news, Update):
                await self._follow(news)
            else:
                self._hear(news)
            self.shell.redraw()
        if isinstance(self.panel, Result) and self._covered:
            self._uncovered = trio.Event()
            await self._uncovered.wait()  # a review is not snatched away when the host leaves
        self.done.set()
        self.close()

    def _hear(self, news: News) -> None:
        match news:
            case LinkState():
                self.follower.link = news
            case Answered(command, refusal):
                if isinstance(command, commands.Play) and isinstance(self.panel, Play):
                    self.panel.sent = False
                if refusal and not _needless_pass(command, refusal):
                    self.refuse(refusal)
            case Hint(move) if isinstance(self.panel, Play):
                self.tell(prompts.hint_text(news, self.shell.settings.ascii), good=True)
                self.panel.chooser.suggest(move)
            case Recorded(text):
                self.follower.record = text
            case Trouble(text) if self.client.solo or not isinstance(self.panel, Play):
                self.shell.push(Notice(text))
            case Trouble(text):
                self.follower.talk.append(text)  # other people are waiting, so nothing pops up
            case Ended():
                self.ended = news

    async def _follow(self, update: Update) -> None:
        """Show moves one by one, and a finished bout for a moment."""
        pace = 0 if update.room.hurrying else update.room.setup.pace
        ascii_only = self.shell.settings.ascii
        movers = {event.move.seat for event in update.events if isinstance(event, Moved)}
        by_me = movers == {update.you.seat}
        if movers and not by_me:
            await trio.sleep_until(self._next_move_at)
        if movers:
            self._told = None
            self._next_move_at = trio.current_time() + min(pace * _MOVE_STAYS, _MOVE_STAYS_MOST)
        bouts = [event.bout for event in update.events if isinstance(event, BoutEnded)]
        if bouts and pace and isinstance(self.panel, Play):
            self.follower.hold(update, bouts[-1], ascii_only)
            self.refresh()
            self.shell.redraw()
            with trio.move_on_after(min(pace * _BOUT_STAYS, _BOUT_STAYS_MOST)) as self._pause:
                await trio.sleep_forever()
        before = self.follower.update
        self.follower.show(update, trio.current_time(), ascii_only)
        if before and (before.room.phase, before.room.game) != (
            update.room.phase,
            update.room.game,
        ):
            self.panel = self._told = None
        self.refresh(by_me=by_me and not bouts)
        if not prompts.my_move(update):
            self._bell_at = math.inf
        elif movers or not (before and prompts.my_move(before)):
            self._bell_at = trio.current_time() + BELL_AFTER
        self._ticking.cancel()

    def refresh(self, *, by_me: bool = False) -> None:
        """Bring the panel into line with the follower and the settings."""
        view, phase = self.update.view, self.update.room.phase
        if not view or phase == "lobby":
            self.panel = self.panel if isinstance(self.panel, Lobby) else Lobby(self)
        elif phase == "over" and not self.coaching:
            self.panel = self.panel if isinstance(self.panel, Result) else Result(self)
        elif isinstance(self.panel, Play):
            self.panel.follow(view, by_me=by_me)
        else:
            self.panel = Play(self, view)

    async def _tick(self) -> None:
        """Run the countdowns and ring the bell. With neither to do, it sleeps."""
        while True:
            seats = self.update.room.seats if self.panel else ()
            counting = any(seat.turn_left or seat.grace_left for seat in seats)
            second = trio.current_time() + 1 if counting else math.inf
            with trio.move_on_at(min(second, self._bell_at)) as self._ticking:
                await trio.sleep_forever()
            self.follower.now = trio.current_time()
            self._bell_at = max(self._bell_at, self.shell.touched_at + BELL_AFTER)
            if self.follower.now >= self._bell_at:
                self._bell_at = math.inf
                if self.shell.settings.bell and not self.coaching:
                    self.shell.bell()
            if counting:
                self.shell.redraw()


def _needless_pass(command: Command, refusal: str) -> bool:
    """The automatic pass got there first, which is no cause for complaint."""
    passing = isinstance(command, commands.Play) and command.kind is Kind.PASS
    return passing and refusal in (Reason.PASSED, Refusal.TOO_LATE)
