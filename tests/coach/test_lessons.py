import copy
import functools

import pytest

from durak_net.bots.candidates import candidates
from durak_net.bots.endgame.solver import solve
from durak_net.client.checks import checked
from durak_net.coach.lessons.attempt import Mistake, begin
from durak_net.coach.lessons.course import COURSE
from durak_net.coach.lessons.exercises import Drill, Puzzle, moves_of
from durak_net.engine import Card, play, view_of, waiting_for
from durak_net.wire.host_messages import BoutEnded, Moved

LESSONS = {lesson.key: lesson.exercises for lesson in COURSE}


def every(kind):
    return [
        pytest.param(exercise, id=f"{key}-{number}")
        for key, exercises in LESSONS.items()
        for number, exercise in enumerate(exercises, 1)
        if isinstance(exercise, kind)
    ]


def go(attempt, move):
    return attempt.play(*moves_of(move))


def mistake(attempt, move):
    with pytest.raises(Mistake) as caught:
        go(attempt, move)
    return str(caught.value)


def endings(attempt):
    """Try every move at every turn; yields the attempt at the end of each line that is accepted."""
    if attempt.solved:
        yield attempt
        return
    accepted = 0
    for move in candidates(view_of(attempt.position, 1)):
        branch = copy.deepcopy(attempt, {id(attempt.position): attempt.position})
        try:
            updates = branch.play(move)
        except Mistake as wrong:
            assert str(wrong).endswith("."), f"{move} needs an explanation"
            assert (branch.position, branch.coaching()) == (attempt.position, attempt.coaching())
            continue
        assert all(checked(update, None) == update for update in updates)
        accepted += 1
        yield from endings(branch)
    assert accepted, f"a dead end: {attempt.coaching()}"


@functools.cache
def by_brute_force(position):
    """Seat 1's result, from the engine alone."""
    if position.over:
        return {1: 0, None: 0.5, 2: 1}[position.fool]
    seat = waiting_for(position)[0]
    results = [by_brute_force(play(position, m)) for m in candidates(view_of(position, seat))]
    return max(results) if seat == 1 else min(results)


@pytest.mark.parametrize("drill", every(Drill))
def test_a_drill_can_be_finished_and_explains_every_wrong_move(drill):
    ends = list(endings(begin(drill)))
    assert len({frozenset(end.position.hand(1)) for end in ends}) == 1


@pytest.mark.parametrize("puzzle", every(Puzzle))
def test_a_puzzle_has_one_winning_move_which_the_solver_proves(puzzle):
    start = puzzle.start()
    scores = solve(start, 1)
    assert scores == {move: by_brute_force(play(start, move)) for move in scores}
    assert len(scores) > 1
    assert list(scores.values()).count(1) == 1


@pytest.mark.parametrize("puzzle", every(Puzzle))
def test_every_line_that_a_puzzle_accepts_makes_olga_the_fool(puzzle):
    assert {end.position.fool for end in endings(begin(puzzle))} == {2}


def test_the_winning_moves_are_those_that_the_morals_tell_of():
    scores = [solve(puzzle.start(), 1) for puzzle in LESSONS["endgames"]]
    winners = [str(max(score, key=score.get)) for score in scores]
    assert winners == ["1 attack 8D", "1 beat 8C KC", "1 attack AH", "1 take"]


def test_an_illegal_move_gets_the_engines_reason_and_another_try():
    attempt = begin(LESSONS["beating"][0])
    assert mistake(attempt, "beat 8S 7S").startswith("That card is too low")
    assert mistake(attempt, "beat 8S KS") == "That costs more than it needs to: 10♠ is enough."
    updates = go(attempt, "beat 8S 10S")
    assert [str(update.events[0].move) for update in updates] == ["1 beat 8S 10S", "2 attack 10D"]


def test_the_short_hand_stops_the_transfer():
    attempt = begin(LESSONS["transferring"][1])
    assert "too few cards to receive" in mistake(attempt, "transfer 9D")


def test_a_pair_may_be_led_one_card_at_a_time():
    attempt = begin(LESSONS["leading"][1])
    assert len(go(attempt, "attack 7S")) == 1
    assert attempt.coaching() == "Good. Now add the other card of that rank."
    assert len(go(attempt, "attack 7C")) == 3
    assert attempt.solved


def test_the_drawing_lesson_ends_with_the_ace_of_trumps_in_hand():
    attempt = begin(LESSONS["drawing"][0])
    go(attempt, "attack 9D")
    (update,) = go(attempt, "pass")
    assert [type(event) for event in update.events] == [Moved, BoutEnded]
    assert Card("AH") in update.view.hand
    assert update.view.stock == 0


def test_the_partner_lesson_ends_with_a_teams_win_and_epaulettes():
    (end, *_others) = endings(begin(LESSONS["partner"][1]))
    assert (end.position.outcome.winners, end.position.outcome.epaulettes_on(4)) == ((1, 3), 2)


def test_the_shown_trump_stays_in_the_learners_hand():
    attempt = begin(LESSONS["shown-trump"][1])
    assert "too few cards to receive" in mistake(attempt, "transfer 9D")
    assert Card("9H") in go(attempt, "show 9H")[-1].view.hand


def test_an_early_position_has_a_whole_stock_with_the_trump_at_the_bottom():
    start = LESSONS["leading"][0].start()
    assert (len(start.stock), start.stock[-1], start.discard) == (24, start.shown, ())


def test_a_puzzle_shows_olgas_cards_and_gives_its_clue_after_a_wrong_start():
    attempt = begin(LESSONS["endgames"][0], ascii_only=True)
    assert "Olga's hand: JC." in attempt.coaching()
    assert mistake(attempt, "attack 7C") == (
        "After that, Olga can make you the fool. Lead what she cannot beat."
    )


def test_a_puzzle_does_not_settle_for_a_draw():
    attempt = begin(
        Puzzle(record="trump: H; hand 1: 7C 7D; hand 2: 8C 8D; lead: 1", clue="?", moral="")
    )
    assert mistake(attempt, "attack 7C 7D").startswith("After that, Olga can force a draw.")
