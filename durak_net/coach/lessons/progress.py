"""How far the learner has got, kept in one small JSON file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from durak_net.coach.lessons.course import COURSE
from durak_net.coach.lessons.exercises import Lesson
from durak_net.i18n import _
from durak_net.store.files import cause_of, replace_file
from durak_net.store.folders import data_folder

_FORMAT = 1
_MOST_BYTES = 100_000


class _Saved(Struct):
    format: int
    solved: dict[str, Annotated[int, Meta(ge=0)]] = {}  # how many exercises, by lesson
    last: str = ""  # the lesson in which one was last solved


def progress_file() -> Path:
    return data_folder() / "lessons.json"


class Progress:
    """A file that fails never stops a lesson: `trouble` says what is wrong, and it goes on."""

    def __init__(self) -> None:
        self.trouble: str | None = None
        self._saved = _Saved(_FORMAT)
        self._keeping = self._load()

    def solved(self, lesson: Lesson) -> int:
        return min(self._saved.solved.get(lesson.key, 0), len(lesson.exercises))

    def finished(self, lesson: Lesson) -> bool:
        return self.solved(lesson) == len(lesson.exercises)

    def next_lesson(self) -> Lesson | None:
        """The first unfinished one from where the learner stopped; None after the whole course."""
        stop = next((n for n, lesson in enumerate(COURSE) if lesson.key == self._saved.last), 0)
        ahead = (*COURSE[stop:], *COURSE[:stop])
        return next((lesson for lesson in ahead if not self.finished(lesson)), None)

    def route(self, first: Lesson) -> Iterator[tuple[Lesson, int]]:
        """Each exercise to play: the rest of this lesson, then the unfinished ones after it.

        A finished lesson that is chosen starts again.
        """
        ahead = COURSE[COURSE.index(first) + 1 :]
        for lesson in (first, *(lesson for lesson in ahead if not self.finished(lesson))):
            count = len(lesson.exercises)
            for exercise in range(self.solved(lesson) % count, count):
                yield lesson, exercise

    def note_solved(self, lesson: Lesson, exercise: int) -> None:
        self._saved.solved[lesson.key] = max(self.solved(lesson), exercise + 1)
        self._saved.last = lesson.key
        self._save()

    def start_again(self) -> None:
        """Forget everything. This alone replaces a file that could not be read."""
        self._saved, self._keeping, self.trouble = _Saved(_FORMAT), True, None
        self._save()

    def _load(self) -> bool:
        """Whether the file may be written: one that is damaged, or newer than we are, is kept."""
        try:
            with progress_file().open("rb") as file:
                saved = msgspec.json.decode(file.read(_MOST_BYTES), type=_Saved)
        except (FileNotFoundError, NotADirectoryError):
            return True
        except (OSError, ValueError, RecursionError, msgspec.DecodeError):
            saved = None
        if saved and saved.format == _FORMAT:
            self._saved = saved
            return True
        self.trouble = _(
            "Progress is not being saved: {path} is damaged or from a newer durak-net. "
            "To start afresh, run: durak learn --restart"
        ).format(path=progress_file())
        return False

    def _save(self) -> None:
        if not self._keeping:
            return
        try:
            replace_file(progress_file(), msgspec.json.encode(self._saved) + b"\n")
        except OSError as error:
            self.trouble = _(
                "Progress cannot be saved in {path} ({cause}). Set DURAK_HOME to another folder."
            ).format(path=data_folder(), cause=cause_of(error))
