"""What both front ends say about the course."""

from durak_net.coach.lessons.course import COURSE
from durak_net.coach.lessons.exercises import Lesson
from durak_net.coach.lessons.progress import Progress
from durak_net.i18n import _


def introduction(progress: Progress) -> str:
    if progress.next_lesson():
        return _("Learn by playing. A wrong move costs nothing, and you can stop at any time.")
    return _("You have finished the course: time for a real game! Any lesson can be repeated.")


def label(lesson: Lesson) -> str:
    return f"{COURSE.index(lesson) + 1}. {_(lesson.title)}"


def standing(lesson: Lesson, progress: Progress) -> str:
    """Empty for a lesson that has not been started."""
    if progress.finished(lesson):
        return _("finished")
    solved = progress.solved(lesson)
    so_far = _("{solved} of {total} solved").format(solved=solved, total=len(lesson.exercises))
    return so_far if solved else ""


def heading(lesson: Lesson, exercise: int) -> str:
    return _("Lesson {lesson}: {title} ({exercise} of {exercises})").format(
        lesson=COURSE.index(lesson) + 1,
        title=_(lesson.title),
        exercise=exercise + 1,
        exercises=len(lesson.exercises),
    )


def try_again(mistake: Exception) -> str:
    return f"{mistake} {_('Try again.')}"
