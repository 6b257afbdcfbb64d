"""Exercises, played one after another on the real table. A tutor stands in for the host."""

import math
from collections.abc import AsyncIterator, Callable, Sequence

import trio

from durak_net.client.client import Invitation
from durak_net.client.events import Answered, News
from durak_net.client.session import play_command
from durak_net.coach.lessons import wording
from durak_net.coach.lessons.attempt import Attempt, Mistake, begin
from durak_net.coach.lessons.exercises import Lesson
from durak_net.coach.lessons.progress import Progress
from durak_net.engine import Move
from durak_net.i18n import _
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Styled
from durak_net.tui.table.follower import Follower
from durak_net.tui.table.game import GamePanel
from durak_net.tui.table.screen import TableScreen
from durak_net.wire.commands import Command
from durak_net.wire.host_messages import Update

_LONGEST_PAUSE = 1.5
_BLANK = (Styled(""),)  # with no coaching at all, the table would behave as in a real game
_HOST_KEYS = ("b", "h")  # "pass this bout" and "hint" need a real host


class LessonTable(TableScreen):
    def __init__(self, progress: Progress, first: Lesson, on_close: Callable[[], None]) -> None:
        self._tutor = _Tutor(self, progress, first)
        self._on_close = on_close
        super().__init__(self._tutor)

    def close(self) -> None:
        super().close()
        self._on_close()

    def actions(self) -> Sequence[Action]:
        usual = [action for action in super().actions() if action.keys not in _HOST_KEYS]
        if self._tutor.finished is None:
            return usual
        ways_out = [
            action for action in usual if action.run in (self.ask_to_leave, self.visit.open_guide)
        ]
        return [Action("enter space", _("go on"), self._tutor.finished.set), *ways_out]


class _Tutor:
    """The table's client. The table asks for news only once it has shown the last, so the
    coaching that is set between two pieces of news keeps in step with the picture.
    """

    solo = True
    invitation: Invitation | None = None

    def __init__(self, table: TableScreen, progress: Progress, first: Lesson) -> None:
        self.finished: trio.Event | None = None  # there while a solved exercise is being read
        self._table = table
        self._progress = progress
        self._first = first
        self._played, self._moves = trio.open_memory_channel[Move](math.inf)

    def send(self, command: Command) -> None:
        """The keys that send anything but a move are left out."""

    def play(self, move: Move, seen: Update) -> None:
        self._played.send_nowait(move)

    def leave(self) -> None:
        self._table.close()

    hand_over = detach = open_here = leave

    async def __aiter__(self) -> AsyncIterator[News]:
        table, settings = self._table, self._table.shell.settings
        pace = min(settings.pace, _LONGEST_PAUSE)
        for lesson, number in self._progress.route(self._first):
            attempt = begin(lesson.exercises[number], settings.ascii, pace)
            table.visit.title = wording.heading(lesson, number)
            table.visit.follower, table.panel = Follower(), None
            table.visit.coaching = _BLANK
            yield attempt.update()
            self._coach(attempt)
            while not attempt.solved:
                move = await self._moves.receive()
                answered = Answered(play_command(move, table.visit.update), None)
                try:
                    updates = attempt.play(move)
                except Mistake as mistake:
                    table.visit.tell(wording.try_again(mistake))
                else:
                    if attempt.solved:
                        self._progress.note_solved(lesson, number)
                    for update in updates:
                        if update is not updates[0]:
                            self._narrate()
                            await trio.sleep(pace)
                        table.visit.coaching = _BLANK
                        yield update
                    self._coach(attempt)
                yield answered
            self.finished = trio.Event()
            table.shell.redraw()
            await self.finished.wait()
            self.finished = None

    def _narrate(self) -> None:
        self._table.visit.coaching = [Styled(self._table.visit.follower.latest)]
        self._table.shell.redraw()

    def _coach(self, attempt: Attempt) -> None:
        table, theme = self._table, self._table.shell.theme
        latest = [Styled(table.visit.follower.latest)] if table.visit.follower.latest else []
        style = theme.good if attempt.solved else theme.accent
        table.visit.coaching = [*latest, Styled(attempt.coaching(), style)]
        if isinstance(table.panel, GamePanel) and table.panel.chooser.playable:
            # The cursor would go to the cheapest playable card, which is often the answer.
            table.panel.chooser.point(table.panel.chooser.hand[0])
        table.shell.redraw()
