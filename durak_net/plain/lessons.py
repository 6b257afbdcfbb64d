"""The lessons in line mode."""

from durak_net.coach.lessons import wording
from durak_net.coach.lessons.attempt import Attempt, Mistake, begin
from durak_net.coach.lessons.course import COURSE
from durak_net.coach.lessons.exercises import LEARNER, Lesson
from durak_net.coach.lessons.progress import Progress
from durak_net.engine import NotationError, view_of
from durak_net.i18n import _
from durak_net.plain import guide
from durak_net.plain.console import ask, say
from durak_net.plain.keywords import english, keyword
from durak_net.plain.prompt import describe, read_move, read_number, spelled
from durak_net.store.settings import Settings
from durak_net.words.narration import narrate

_LEAVE = ("q", "й")  # the last is Q under a Cyrillic layout


class _Left(Exception):
    """The learner has typed q, or the input has ended."""


def run(settings: Settings, first: Lesson | None = None) -> int:
    """Teach from `first`, or from a lesson that the learner chooses."""
    progress = Progress()
    if known := progress.trouble:
        say(known)
    try:
        for lesson, number in progress.route(first or _choose(progress)):
            say("", wording.heading(lesson, number))
            _teach(begin(lesson.exercises[number], spelled(settings.ascii)), settings)
            progress.note_solved(lesson, number)
        say("", *_overview(progress))
    except _Left:
        say(_("To go on from here another time, run: durak learn"))
    if progress.trouble and progress.trouble != known:
        say(progress.trouble)
    return 0


def _overview(progress: Progress) -> list[str]:
    rows = [(wording.label(lesson), wording.standing(lesson, progress)) for lesson in COURSE]
    return [wording.introduction(progress), *("  " + ": ".join(filter(None, row)) for row in rows)]


def _choose(progress: Progress) -> Lesson:
    say(*_overview(progress))
    usual = progress.next_lesson() or COURSE[0]
    question = _("Type a lesson's number, or just Enter for lesson {number}. q leaves.")
    while True:
        say(question.format(number=COURSE.index(usual) + 1))
        if not (line := _read()):
            return usual
        try:
            if (index := read_number(line, len(COURSE))) is not None:
                return COURSE[index]
        except NotationError as error:
            say(str(error))


def _teach(attempt: Attempt, settings: Settings) -> None:
    ascii_only = spelled(settings.ascii)
    _put_task(attempt, ascii_only)
    while not attempt.solved:
        line = _read()
        if not line or english(line) == "look":
            _put_task(attempt, ascii_only)
        elif english(line) == "help":
            told = _(
                "Type a move or its number. {look} repeats the task, {rules} explains, q leaves."
            )
            say(told.format(look=keyword("look"), rules=keyword("rules")))
        elif english(line) == "rules":
            guide.show(attempt.position.options, settings)
        else:
            _try(attempt, line, ascii_only)


def _try(attempt: Attempt, line: str, ascii_only: bool) -> None:
    try:
        updates = attempt.play(read_move(line, view_of(attempt.position, LEARNER)))
    except (NotationError, Mistake) as mistake:
        say(wording.try_again(mistake))
        return
    for update in updates:
        for event in update.events:
            say(*narrate(event, update, ascii_only))
    _put_task(attempt, ascii_only)


def _put_task(attempt: Attempt, ascii_only: bool) -> None:
    say(attempt.coaching())
    if not attempt.solved:
        say(*describe(view_of(attempt.position, LEARNER), attempt.names, ascii_only))


def _read() -> str:
    line = ask("> ")
    if line is None or line.lower() in _LEAVE or english(line) == "leave":
        raise _Left
    return line
