"""Getting to a table and staying there: `shell.push(SittingScreen(plan))`, for any plan."""

from collections.abc import Callable, Sequence

import trio
from msgspec.structs import replace

from durak_net.client.events import Ended
from durak_net.errors import PasswordNeeded, Problem
from durak_net.i18n import _
from durak_net.launch.plans import Hosting, Joining, Plan, Solo
from durak_net.text import quote
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas
from durak_net.tui.kit.dialogs import MessageBox, TextBox
from durak_net.tui.kit.shell import Screen, draw_title
from durak_net.wire import limits
from durak_net.words.narration import tell_outcome

_TICK = 0.25

Ending = Ended | Problem | None  # None: the player cancelled


class SittingScreen(Screen):
    """Shows progress, then the table. Without `report`, how it ended is shown in a dialog."""

    def __init__(self, plan: Plan, report: Callable[[Ending], object] | None = None) -> None:
        self._plan = plan
        self._report = report
        self._ticks = 0
        self._left = False  # by the player's own choice, which needs no telling

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, _("Durak"))
        plan, y = self._plan, canvas.height // 2 - 2
        if isinstance(plan, Joining):
            doing = _("Connecting to {address}…").format(address=quote(plan.host))
        else:
            doing = _("Opening the table…") if isinstance(plan, Hosting) else _("Shuffling…")
        canvas.centre(y, doing, canvas.theme.strong)
        suits = " ".join(s if i == self._ticks % 4 else "·" for i, s in enumerate("♣♦♥♠"))
        canvas.centre(y + 2, suits, canvas.theme.accent)
        if (seconds := int(self._ticks * _TICK)) > 1:
            canvas.centre(y + 4, _("{seconds} s").format(seconds=seconds), canvas.theme.dim)

    def actions(self) -> Sequence[Action]:
        return [Action("escape q", _("cancel"), self._cancel)]

    async def live(self) -> None:
        await self.shell.drawn()  # the first frame does not wait for the host's code to load
        try:
            self._end(await self._sit())
        except PasswordNeeded as problem:
            most = limits.PASSWORD_CHARACTERS
            box = TextBox(str(problem), self._retry, most=most, secret=True, cancel=self._cancel)
            self.shell.push(box)
        except Problem as problem:
            self._end(problem)

    async def _sit(self) -> Ended:
        from durak_net.launch.sit import sit_down
        from durak_net.tui.table.screen import TableScreen

        plan, spinning = self._plan, trio.CancelScope()
        self.spawn(lambda: self._spin(spinning))
        try:
            async with sit_down(plan) as client:
                spinning.cancel()
                table = TableScreen(client, client.session.chat)
                table.visit.resumable = isinstance(plan, Hosting) or (
                    isinstance(plan, Solo) and plan.keep
                )
                self.shell.push(table)
                await table.done.wait()
        finally:
            spinning.cancel()
        self._left = client.leaving
        assert table.ended, "a client's last news"
        update = table.visit.follower.update
        if update and update.view and update.view.outcome and not self._left:
            names = [seat.name for seat in update.room.seats]
            result = " ".join(tell_outcome(update.view.outcome, names, self.shell.settings.ascii))
            return replace(table.ended, text=f"{result}\n{table.ended.text}")
        return table.ended

    async def _spin(self, scope: trio.CancelScope) -> None:
        with scope:
            while True:
                await trio.sleep(_TICK)
                self._ticks += 1
                self.shell.redraw()

    def _retry(self, password: str) -> None:
        assert not isinstance(self._plan, Solo)
        self._plan = replace(self._plan, password=password)
        self._ticks = 0
        self.spawn(self.live)

    def _cancel(self) -> None:
        self._end(None)

    def _end(self, ending: Ending) -> None:
        self.close()
        if self._report:
            self._report(ending)
        elif isinstance(ending, Problem):
            self.shell.push(MessageBox(str(ending)))
        elif ending and not self._left and (ending.failed or isinstance(self._plan, Joining)):
            self.shell.push(MessageBox(ending.text))
