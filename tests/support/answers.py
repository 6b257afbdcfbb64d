"""The course's answer key, found by trying every move."""

from durak_net.bots.candidates import candidates
from durak_net.coach.lessons.attempt import Mistake, begin
from durak_net.engine import view_of


def turns(exercise):
    """For each of the learner's turns: the right move, and the legal ones that are refused."""
    played = []
    while not (attempt := _after(exercise, played)).solved:
        moves = candidates(view_of(attempt.position, 1))
        wrong = [move for move in moves if not _after(exercise, [*played, move])]
        played.append(max((m for m in moves if m not in wrong), key=lambda m: len(m.cards)))
        yield played[-1], wrong


def _after(exercise, moves):
    attempt = begin(exercise)
    try:
        for move in moves:
            attempt.play(move)
    except Mistake:
        return None
    return attempt
