"""One go at an exercise. A move goes in; out come the updates that a real table would send."""

from abc import ABC, abstractmethod

from msgspec.structs import replace

from durak_net.bots.endgame.solver import BUDGET, prove
from durak_net.coach.guide.parts import with_cards
from durak_net.coach.lessons.exercises import LEARNER, Drill, Exercise, Puzzle, moves_of
from durak_net.engine import Card, IllegalMove, Kind, Move, Position, play, view_of, waiting_for
from durak_net.engine.cards import trumps_last
from durak_net.i18n import _
from durak_net.wire.host_messages import Event, Update, move_events
from durak_net.wire.room import Room, Seat, Setup, You
from durak_net.words.cards import cards_text

_OLGA = 2
_WIN, _DRAW = 1.0, 0.5


class Mistake(Exception):
    """Its text explains why the move is illegal or wrong. Nothing has changed: try again."""


class Attempt(ABC):
    def __init__(self, exercise: Exercise, ascii_only: bool, pace: float) -> None:
        self.position = exercise.start()
        self.names = (_("Learner"), _("Olga"), _("Ivan"), _("Nina"))[: len(self.position.hands)]
        self._moral = exercise.moral
        self._ascii_only = ascii_only
        self._pace = pace

    @property
    @abstractmethod
    def solved(self) -> bool: ...

    @abstractmethod
    def _task(self) -> str: ...

    @abstractmethod
    def _replies(self, move: Move) -> list[Move]:
        """Judge a legal move: raise `Mistake`, or accept it and say which moves follow it."""

    def coaching(self) -> str:
        """What to do now or, once the exercise is solved, what it taught."""
        return self._say(self._moral) if self.solved else self._task()

    def play(self, move: Move) -> list[Update]:
        """The table after the learner's move, and after each move that follows from it."""
        try:
            play(self.position, move)
        except IllegalMove as illegal:
            raise Mistake(str(illegal)) from None
        *between, last = [self._advance(each) for each in (move, *self._replies(move))]
        return [*map(_without_moves, between), _without_moves(last) if self.solved else last]

    def update(self, *events: Event) -> Update:
        me, *others = self.names
        seats = (
            Seat(name=me, status="here", bot="medium", person=LEARNER),
            *(Seat(name=name, status="here", bot="medium") for name in others),
        )
        setup = Setup(options=self.position.options, seats=len(seats), pace=self._pace)
        return Update(
            room=Room(phase="playing", game=1, setup=setup, seats=seats),
            you=You(person=LEARNER, name=me, seat=LEARNER, auto_pass=False),
            view=view_of(self.position, LEARNER),
            events=events,
        )

    def _advance(self, move: Move) -> Update:
        before, self.position = self.position, play(self.position, move)
        return self.update(*move_events(move, before, self.position))

    def _say(self, message: str) -> str:
        return with_cards(_(message), self._ascii_only)


def begin(exercise: Exercise, ascii_only: bool = False, pace: float = 1.0) -> Attempt:
    if isinstance(exercise, Drill):
        return _DrillAttempt(exercise, ascii_only, pace)
    return _PuzzleAttempt(exercise, ascii_only, pace)


class _DrillAttempt(Attempt):
    def __init__(self, drill: Drill, ascii_only: bool, pace: float) -> None:
        super().__init__(drill, ascii_only, pace)
        self._steps = list(drill.steps)
        self._laid: set[Card] = set()  # an answer of several cards may come one card at a time

    @property
    def solved(self) -> bool:
        return not self._steps

    def _task(self) -> str:
        if self._laid:
            return _("Good. Now add the other card of that rank.")
        return self._say(self._steps[0].task)

    def _replies(self, move: Move) -> list[Move]:
        step = self._steps[0]
        (answer,) = moves_of(step.answer)
        laid = {*self._laid, *move.cards}
        if move.kind is not answer.kind or not laid <= set(answer.cards):
            raise Mistake(self._say(step.otherwise))
        if laid < set(answer.cards):
            self._laid = laid
            return []
        self._laid = set()
        return moves_of(self._steps.pop(0).replies)


class _PuzzleAttempt(Attempt):
    def __init__(self, puzzle: Puzzle, ascii_only: bool, pace: float) -> None:
        super().__init__(puzzle, ascii_only, pace)
        self._clue = puzzle.clue
        self._start = self.position

    @property
    def solved(self) -> bool:
        return self.position.over

    def _task(self) -> str:
        hers = trumps_last(self.position.hand(_OLGA), self.position.trump)
        task = (
            _("The stock is empty, so by counting you know Olga's hand: {cards}. Play to win.")
            if self.position is self._start
            else _("Right. Olga now holds {cards}. Finish the game.")
        )
        return task.format(cards=cards_text(hers, self._ascii_only))

    def _replies(self, move: Move) -> list[Move]:
        worth = prove(self.position, [move], BUDGET)[move]
        if worth != _WIN:
            verdict = (
                _("After that, Olga can force a draw.")
                if worth == _DRAW
                else _("After that, Olga can make you the fool.")
            )
            first = self.position is self._start
            raise Mistake(f"{verdict} {_(self._clue)}" if first else verdict)
        position, replies = play(self.position, move), []
        while reply := _automatic_move(position):
            replies.append(reply)
            position = play(position, reply)
        return replies


def _without_moves(update: Update) -> Update:
    """So that the table offers no card while the learner is not being asked for one."""
    return replace(update, view=update.view and replace(update.view, legal=(), waiting=()))


def _automatic_move(position: Position) -> Move | None:
    """Olga's move, or a pass that the learner has no choice about; None when it is time to ask."""
    if position.over:
        return None
    seat = waiting_for(position)[0]
    # All of Olga's moves lose by now, so she makes the natural one: her cheapest card.
    cheapest = view_of(position, seat).legal[0]
    return cheapest if seat == _OLGA or cheapest.kind is Kind.PASS else None
