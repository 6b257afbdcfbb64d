"""The list of lessons."""

from collections.abc import Sequence
from functools import partial

from durak_net.coach.lessons import wording
from durak_net.coach.lessons.course import COURSE
from durak_net.coach.lessons.exercises import Lesson
from durak_net.coach.lessons.progress import Progress
from durak_net.i18n import _
from durak_net.tui.kit.menu import Item, MenuScreen
from durak_net.tui.learn.tutor import LessonTable


class LessonsScreen(MenuScreen):
    def __init__(self, first: Lesson | None = None) -> None:
        """`first` is a lesson to open at once."""
        super().__init__()
        self._progress = Progress()
        self._first = first
        self._follow_progress()

    def title(self) -> str:
        return _("Learn to play")

    def intro(self) -> str:
        return wording.introduction(self._progress)

    def items(self) -> Sequence[Item]:
        return [
            Item(
                wording.label(lesson),
                partial(self._teach, lesson),
                wording.standing(lesson, self._progress),
            )
            for lesson in COURSE
        ]

    async def live(self) -> None:
        if self._first:
            self._teach(self._first)

    def _teach(self, lesson: Lesson) -> None:
        self.shell.push(LessonTable(self._progress, lesson, self._follow_progress))

    def _follow_progress(self) -> None:
        self.menu.point(COURSE.index(self._progress.next_lesson() or COURSE[0]))
        self.complaint = self._progress.trouble or ""
