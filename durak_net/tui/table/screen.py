"""A place at a table: follows the client's news, and shows the lobby, the game or the result.

    table = TableScreen(client)
    shell.push(table)                               # it closes itself when `Ended` arrives

`client` may be any stand-in that fits `TableClient`. For a lesson, subclass it or just set
`visit.title` and `visit.coaching = [Styled(text)]`, then call `shell.redraw()`. While there is
coaching it takes the place of the narration (six rows with up to three seats, four with more),
a finished game stays on the felt, and Esc leaves without asking. Put keys of your own first:
`return [Action(...), *super().actions()]`.
"""

import math
from collections.abc import Iterable, Sequence
from functools import partial

import trio

from durak_net.client.events import Answered, Ended, LinkState, News, Recorded, Trouble
from durak_net.engine.moves import Kind
from durak_net.engine.reasons import Reason
from durak_net.i18n import _
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas
from durak_net.tui.kit.dialogs import MessageBox
from durak_net.tui.kit.shell import Screen
from durak_net.tui.table.chat import open_chat
from durak_net.tui.table.follower import my_move
from durak_net.tui.table.game import GamePanel
from durak_net.tui.table.invitation import open_invitation
from durak_net.tui.table.leaving import LeaveDialog, ask_to_leave, cost_of_leaving
from durak_net.tui.table.lobby import LobbyPanel
from durak_net.tui.table.menus import TableMenu
from durak_net.tui.table.result import ResultPanel
from durak_net.tui.table.visit import TableClient, Visit
from durak_net.wire import commands
from durak_net.wire.codes import Refusal
from durak_net.wire.commands import Command
from durak_net.wire.host_messages import BoutEnded, Hint, Moved, Update
from durak_net.wire.room import ChatLine
from durak_net.words import prompts

BELL_AFTER = 7.0  # seconds of my move without a key
# In units of the table's pace, and at most so many seconds.
_BOUT_STAYS, _BOUT_STAYS_MOST = 1.5, 4.0
_MOVE_STAYS, _MOVE_STAYS_MOST = 0.25, 0.25


class TableScreen(Screen):
    def __init__(self, client: TableClient, chat: Iterable[ChatLine] = ()) -> None:
        self.visit = Visit(self, client, chat)
        self.ended: Ended | None = None
        self.done = trio.Event()
        self.panel: LobbyPanel | GamePanel | ResultPanel | None = None
        self._uncovered = trio.Event()
        self._ticking = trio.CancelScope()
        self._next_move_at = 0.0
        self._bell_at = math.inf

    def draw(self, canvas: Canvas) -> None:
        if self.panel:
            self.panel.draw(canvas)
            canvas.on_click(canvas.width - 10, 0, 10, 1, self.visit.open_guide)

    def actions(self) -> Sequence[Action]:
        if not self.panel:
            return [Action("escape q", _("cancel"), self.visit.leave)]
        actions = self.panel.actions()
        taken = {key for action in actions for key in action.keys.split()}
        if not self.visit.client.solo:
            actions.append(Action("c", _("chat"), partial(open_chat, self.visit), optional=True))
        if self.visit.client.invitation:
            actions.append(
                Action("i", _("invite"), partial(open_invitation, self.visit), optional=True)
            )
        actions.append(Action("? f1", "", self.visit.open_guide))
        actions.append(Action("q", _("leave") * (not self.visit.coaching), self.ask_to_leave, True))
        if "escape" not in taken and self.visit.coaching:
            actions.append(Action("escape", _("leave"), self.ask_to_leave))
        elif "escape" not in taken:
            actions.append(
                Action(
                    "escape m",
                    _("menu"),
                    partial(self.shell.push, TableMenu(self.visit, self.panel)),
                )
            )
        return actions

    def interrupt(self) -> bool:
        """The first Ctrl-C asks, and the second does not."""
        asking = any(isinstance(screen, LeaveDialog) for screen in self.shell.screens)
        if asking or not self.panel or not cost_of_leaving(self.visit):
            return False
        ask_to_leave(self.visit)
        return True

    def suspend(self) -> bool:
        hosting = self.visit.client.invitation is not None
        if hosting and not isinstance(self.shell.screens[-1], MessageBox):
            why = _("The table runs in this program, so suspending it would stop everyone's game.")
            self.shell.push(MessageBox(why))
        return hosting

    def ask_to_leave(self) -> None:
        ask_to_leave(self.visit)

    def uncovered(self) -> None:
        self._uncovered.set()

    @property
    def _covered(self) -> bool:
        screens = self.shell.screens
        return self in screens and not all(s.floats for s in screens[screens.index(self) + 1 :])

    # Following the news.

    async def live(self) -> None:
        self.spawn(self._tick)
        async for news in self.visit.client:
            if isinstance(news, Update):
                await self._follow(news)
            else:
                self._hear(news)
            self.shell.redraw()
        if isinstance(self.panel, ResultPanel) and self._covered:
            self._uncovered = trio.Event()
            await self._uncovered.wait()  # a review is not snatched away when the host leaves
        self.done.set()
        self.close()

    def _hear(self, news: News) -> None:
        match news:
            case LinkState():
                self.visit.follower.link = news
            case Answered(command, refusal):
                if isinstance(command, commands.Play) and isinstance(self.panel, GamePanel):
                    self.panel.sent = False
                if refusal and not _needless_pass(command, refusal):
                    self.visit.refuse(refusal)
            case Hint(move) if isinstance(self.panel, GamePanel):
                self.visit.tell(
                    prompts.hint_text(news, self.panel.view, self.shell.settings.ascii), good=True
                )
                self.panel.chooser.suggest(move)
            case Recorded(text):
                self.visit.follower.record = text
            case Trouble(text) if self.visit.client.solo or not isinstance(self.panel, GamePanel):
                self.shell.push(MessageBox(text))
            case Trouble(text):
                self.visit.follower.talk.append(
                    text
                )  # other people are waiting, so nothing pops up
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
            self.visit.told = None
            self._next_move_at = trio.current_time() + min(pace * _MOVE_STAYS, _MOVE_STAYS_MOST)
        bouts = [event.bout for event in update.events if isinstance(event, BoutEnded)]
        if bouts and pace and isinstance(self.panel, GamePanel):
            self.visit.follower.hold(update, bouts[-1], ascii_only)
            self.refresh()
            self.shell.redraw()
            with trio.move_on_after(min(pace * _BOUT_STAYS, _BOUT_STAYS_MOST)) as self.visit.pause:
                await trio.sleep_forever()
        before = self.visit.follower.update
        self.visit.follower.show(update, trio.current_time(), ascii_only)
        if before and (before.room.phase, before.room.game) != (
            update.room.phase,
            update.room.game,
        ):
            self.panel = self.visit.told = None
        self.refresh(by_me=by_me and not bouts)
        if not my_move(update):
            self._bell_at = math.inf
        elif movers or not (before and my_move(before)):
            self._bell_at = trio.current_time() + BELL_AFTER
        self._ticking.cancel()

    def refresh(self, *, by_me: bool = False) -> None:
        """Bring the panel into line with the follower and the settings."""
        view, phase = self.visit.update.view, self.visit.update.room.phase
        if not view or phase == "lobby":
            self.panel = (
                self.panel if isinstance(self.panel, LobbyPanel) else LobbyPanel(self.visit)
            )
        elif phase == "over" and not self.visit.coaching:
            self.panel = (
                self.panel if isinstance(self.panel, ResultPanel) else ResultPanel(self.visit)
            )
        elif isinstance(self.panel, GamePanel):
            self.panel.follow(view, by_me=by_me)
        else:
            self.panel = GamePanel(self.visit, view)

    async def _tick(self) -> None:
        """Run the countdowns and ring the bell. With neither to do, it sleeps."""
        while True:
            seats = self.visit.update.room.seats if self.panel else ()
            counting = any(seat.turn_left or seat.grace_left for seat in seats)
            second = trio.current_time() + 1 if counting else math.inf
            with trio.move_on_at(min(second, self._bell_at)) as self._ticking:
                await trio.sleep_forever()
            self.visit.follower.now = trio.current_time()
            self._bell_at = max(self._bell_at, self.shell.touched_at + BELL_AFTER)
            if self.visit.follower.now >= self._bell_at:
                self._bell_at = math.inf
                if self.shell.settings.bell and not self.visit.coaching:
                    self.shell.bell()
            if counting:
                self.shell.redraw()


def _needless_pass(command: Command, refusal: str) -> bool:
    """The automatic pass got there first, which is no cause for complaint."""
    passing = isinstance(command, commands.Play) and command.kind is Kind.PASS
    return passing and refusal in (Reason.PASSED, Refusal.TOO_LATE)
