"""Stepping through a recorded game on the table."""

from collections.abc import Callable, Sequence
from functools import partial

from durak_net.coach.review.choices import Review
from durak_net.coach.review.playback import Playback
from durak_net.coach.review.wording import mistake_lines, reason_text
from durak_net.engine import Record, view_of
from durak_net.i18n import _
from durak_net.launch.play_on import play_on
from durak_net.text import cells
from durak_net.tui.felt.board import draw_table, rules_title
from durak_net.tui.felt.scene import Scene
from durak_net.tui.felt.seats import bot_tag
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas, Styled, newest
from durak_net.tui.kit.shell import Screen
from durak_net.words.cards import value_name


class ReplayScreen(Screen):
    """Opened from a review, it tells that review's findings as they come up."""

    def __init__(self, record: Record, seat: int | None = None, review: Review | None = None):
        self.playback = Playback(record, seat)
        self._review = review
        self._refusal = ""

    def draw(self, canvas: Canvas) -> None:
        playback = self.playback
        position = playback.frame.position
        scene = Scene(
            view=view_of(position, playback.seat),
            names=playback.names,
            tags={seat: bot_tag(value_name(level)) for seat, level in playback.record.bots.items()},
            hands=position.hands if playback.open_hands else None,
            title=rules_title(
                position.options, canvas.width - cells(playback.place()) - 4, _("Replay")
            ),
            aside=playback.place(),
            lines=self._lines(canvas),
            sorting=self.shell.settings.sorting,
        )
        draw_table(canvas, scene)

    def actions(self) -> Sequence[Action]:
        playback = self.playback
        actions = [
            Action("left wheelup backspace", _("move"), partial(playback.go, playback.at - 1)),
            Action("right wheeldown space enter", _("move"), partial(playback.go, playback.at + 1)),
            Action("up pageup", _("bout"), playback.previous_bout),
            Action("down pagedown", _("bout"), playback.next_bout),
            Action("home", "", partial(playback.go, 0)),
            Action("end", "", partial(playback.go, len(playback.frames))),
            Action("h", _("hands"), playback.toggle_hands),
            Action("s tab", _("seat"), playback.next_seat, optional=True),
            Action("r", _("review"), self._open_review),
            Action("p", _("play on"), self._play_on),
            self.back(),
        ]
        return [action._replace(run=partial(self._afresh, action.run)) for action in actions]

    def _lines(self, canvas: Canvas) -> list[Styled]:
        playback, theme = self.playback, canvas.theme
        if self._refusal:
            return [Styled(self._refusal, theme.bad)]
        mistakes = self._review.mistakes if self._review and self._reviewing else []
        for choice in mistakes:
            if playback.at == playback.frame_before(choice.index):
                played, better = mistake_lines(choice, theme.ascii)
                lines = [Styled(played, theme.bad), Styled(better, theme.good)]
                reason = [Styled(reason_text(choice, theme.ascii))] * (not playback.open_hands)
                return lines + newest(reason, min(canvas.width, 100) - 4, canvas.height - 21)
        return [Styled(" ".join(playback.told(theme.ascii)))]

    @property
    def _reviewing(self) -> bool:
        return self._review is not None and self._review.seat == self.playback.seat

    def _afresh(self, run: Callable[[], object]) -> None:
        self._refusal = ""
        run()

    def _open_review(self) -> None:
        if self._reviewing:
            self.close()
        else:
            self.shell.push(self.shell.opener.review(self.playback.record, self.playback.seat))

    def _play_on(self) -> None:
        playback = self.playback
        self._refusal = playback.against_playing_on() or ""
        if not self._refusal:
            plan = play_on(playback.record, playback.bout_start, playback.seat, self.shell.settings)
            self.shell.push(self.shell.opener.sitting(plan))
