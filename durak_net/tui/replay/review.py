"""The review: a chart of the chance of not being the fool, and the moves that cost most."""

from collections.abc import Sequence
from functools import partial

import trio

from durak_net.coach.review.choices import Choice, Review, weigh
from durak_net.coach.review.playback import names_of
from durak_net.coach.review.wording import mistake_lines, progress_text, reason_text, verdict_text
from durak_net.engine import Record
from durak_net.i18n import _
from durak_net.text import cells
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas, Styled, newest
from durak_net.tui.kit.shell import Screen, draw_title
from durak_net.tui.replay.chart import draw_chart
from durak_net.tui.replay.stepping import ReplayScreen
from durak_net.words.narration import tell_fools

_WORDS_ROWS = 13  # under the chart: the verdict, two rows for each mistake, and a reason
_TALLEST_CHART = 19
_WIDEST = 120


class ReviewScreen(Screen):
    def __init__(self, record: Record, seat: int | None = None) -> None:
        self.record = record
        self.review = Review(record.game, seat or record.me or 1)
        self._names = names_of(record)
        self._cursor = 0

    async def live(self) -> None:
        for turn in self.review.remaining:
            choice = await trio.to_thread.run_sync(weigh, turn, abandon_on_cancel=True)
            self.review.choices.append(choice)
            self.shell.redraw()

    def draw(self, canvas: Canvas) -> None:
        review, end = self.review, self.record.game.position
        title = _("Review: {name}").format(name=self._names[review.seat - 1])
        result = tell_fools(end.outcome, self._names) if end.outcome else ""
        draw_title(canvas, title, result if cells(title + result) + 4 <= canvas.width else "")
        width, y = min(canvas.width, _WIDEST) - 4, 2
        if review.turns:
            y = 1 + min(_TALLEST_CHART, canvas.height - _WORDS_ROWS)
            draw_chart(canvas, review, self._mistakes, width, range(1, y))
        if review.remaining:
            self._draw_progress(canvas, y + 1, width)
            return
        verdict = verdict_text(review)
        gap = canvas.height > 23 and cells(verdict) <= width
        y = canvas.paragraph(2, y + gap, width, verdict, canvas.theme.strong)
        for number, choice in enumerate(self._mistakes):
            played, better = mistake_lines(choice, canvas.theme.ascii)
            chosen, top = number == self._cursor, y + 2 * number
            label = f"{'▶' if chosen else ' '} {number + 1}. {played} "
            canvas.put(2, top, label, canvas.theme.selected if chosen else "")
            canvas.put(7, top + 1, better, canvas.theme.good)
            canvas.on_click(2, top, width, 2, partial(self._show, choice))
        if mistakes := self._mistakes:
            y += 2 * len(mistakes)
            reason = Styled(reason_text(mistakes[self._cursor], canvas.theme.ascii))
            for row, line in enumerate(newest([reason], width, canvas.height - y), y):
                canvas.put(2, row, *line)

    def actions(self) -> Sequence[Action]:
        actions = []
        if mistakes := self._mistakes:
            actions += [
                Action("up left wheelup", _("choose"), partial(self._move, -1)),
                Action("down right wheeldown tab", _("choose"), partial(self._move, 1)),
                Action(
                    "enter space", _("show the move"), partial(self._show, mistakes[self._cursor])
                ),
            ]
            actions += [
                Action(str(number), "", partial(self._show, choice))
                for number, choice in enumerate(mistakes, 1)
            ]
        keys = "r" if mistakes else "r enter space"
        return [*actions, Action(keys, _("replay"), partial(self._show, None)), self.back()]

    @property
    def _mistakes(self) -> list[Choice]:
        return [] if self.review.remaining else self.review.mistakes

    def _draw_progress(self, canvas: Canvas, y: int, width: int) -> None:
        done = width * len(self.review.choices) // len(self.review.turns)
        canvas.put(2, y, progress_text(self.review))
        x = canvas.put(2, y + 1, "━" * done, canvas.theme.accent)
        canvas.put(x, y + 1, "─" * (width - done), canvas.theme.dim)

    def _move(self, step: int) -> None:
        self._cursor = (self._cursor + step) % len(self._mistakes)

    def _show(self, choice: Choice | None) -> None:
        replay = ReplayScreen(self.record, self.review.seat, self.review)
        if choice:
            replay.playback.go(replay.playback.frame_before(choice.index))
        self.shell.push(replay)
