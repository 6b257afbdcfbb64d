"""The review's story. Nothing here depends on the network's exact estimates."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from durak_net.bots import choose
from durak_net.coach.review import wording
from durak_net.coach.review.choices import Weighed, stood_in
from durak_net.coach.review.proofs import proving_line
from durak_net.coach.review.story import Draw, Point, Story
from durak_net.coach.review.work import stories
from durak_net.engine import Game, Options, Record, deal, parse_move, waiting_for
from durak_net.engine.knowledge import knowledge_of
from tests.bots.endgame.test_solver import true_score
from tests.support.careless import careless_game, story_of
from tests.support.games import game_of, random_game, redealt
from tests.support.reasons import tells_apart

# Seat 1 wins by leading the ace of trumps, and loses by leading the six.
ACE_FIRST = "trump: H; hand 1: 6C AH; hand 2: 7C; lead: 1"
BLUNDER = f"{ACE_FIRST}; 1 attack 6C; 2 beat 6C 7C"


def story(text, seat=1, **extras):
    return story_of(Record(game_of(text), extras=extras), seat)


def told(moment):
    return list(map(str, wording.moment_lines(moment)))


@cache
def careless(seed):
    record = careless_game(seed)
    return record, story_of(record, 1)


def test_a_losing_move_in_the_ending_is_a_proven_blunder_that_decided_the_game():
    found = story(BLUNDER)
    (blunder,) = found.errors
    assert (blunder.kind, found.shares["own"], found.accuracy) == ("blunder", -1, 0)
    assert told(blunder) == [
        "Played: lead 6♣ (0%, proven).",
        "Better: lead A♥ (100%, proven).",
        "If you lead A♥, you can force your way out; if you lead 6♣, perfect play beats you.",
    ]
    assert str(wording.verdict_text(found)) == (
        "Your own moves cost more than anything else. "
        "Look at bout 1 first: it was better to lead A♥."
    )


def test_the_one_winning_move_is_praised_where_the_obvious_one_loses():
    found = story(f"{ACE_FIRST}; 1 attack AH; 2 take; 1 attack 6C; 2 take")
    (find,) = (moment for moment in found.moments if moment.choice)
    assert (find.kind, told(find)[1]) == ("find", "Obvious: lead 6♣ (0%, proven).")
    assert str(wording.accuracy_text(found)) == "Accuracy 100% · 1 good find"


@pytest.mark.parametrize(
    ("record", "better"),
    [
        (
            "teams: on; hand 1: 6C AH; hand 2: 7C; hand 3:; hand 4:; lead: 1; 1 attack 6C",
            "lead A♥ (100%, proven)",
        ),
        (
            "variant: transfer; show-trump: on; hand 1: 7H 6S; hand 2: 7C 8S; lead: 2; 2 attack 7C;"
            "1 take",
            "show 7♥ (100%, proven)",
        ),
    ],
)
def test_the_review_plays_by_the_tables_house_rules(record, better):
    assert better in told(story(f"trump: H; {record}").errors[0])[1]


def test_a_card_thrown_in_too_soon_is_set_against_waiting():
    cards = "trump: H; hand 1: 9C 9H AS 6S; hand 2: QC 8S 6C; lead: 1"
    (blunder,) = story(f"{cards}; 1 attack 9C; 1 attack 9H").errors
    assert told(blunder)[:2] == [
        "Played: throw in 9♥ (0%, proven).",
        "Better: wait (100%, proven).",
    ]


def test_a_move_by_the_timer_or_a_stand_in_is_not_the_players():
    found = story(BLUNDER, **{"x-stand-in": "1"})
    assert (found.errors, found.accuracy) == ([], None)
    assert (found.shares["own"], found.shares["stand-in"]) == (0, -1)
    assert str(wording.verdict_text(found)).startswith("The moves made for you took most.")
    assert stood_in(Record(game_of(BLUNDER), extras={"x-stand-in": "2 x -1 " + "9" * 5000})) == {1}


def test_a_game_that_the_deal_lost_is_blamed_on_the_cards():
    found = story("trump: H; hand 1: 6C 7D; hand 2: AH; lead: 1; 1 attack 6C; 2 beat 6C AH")
    assert str(wording.verdict_text(found)).startswith("It was the cards: the deal took most")


def test_a_fall_with_the_last_draw_is_shown_with_its_cards():
    draw = Draw(index=4, bout=9, cause="draws", cards=("6C",), expected=0.51, chance=0, proven=True)
    found = Story(1, False, (), (draw,), Point(9, 10, 0, True, "others"), progress=1)
    assert str(wording.verdict_text(found)).startswith("It was the cards: the draws took most")
    assert str(wording.moment_lines(found.main_moment)[1]) == (
        "Your chance with an average draw: about 51%. With this one: 0%, proven."
    )


def test_an_estimate_that_a_proof_overturns_is_not_put_down_to_the_others_moves():
    start = Draw(index=0, bout=1, cause="deal", cards=(), expected=0.5, chance=0.5, counted=True)
    solved = replace(start, index=4, bout=2, cause="others", chance=0, proven=True)
    found = Story(1, False, (), (start, solved), progress=1)
    assert (found.shares["draws"], found.shares["others"]) == (-0.5, 0)
    assert told(found.main_moment)[0].startswith("From here the ending can be worked out.")


def test_a_game_without_a_choice_or_without_a_move_says_so():
    assert "no choice" in str(wording.verdict_text(story(BLUNDER.replace("6C AH", "6C"), seat=1)))
    assert "no choice" in str(
        wording.verdict_text(story("trump: H; hand 1:; hand 2: 6C; hand 3: 7C"))
    )


@pytest.mark.parametrize("seed", [2, 3, 5, 7, 15])
def test_a_careless_games_story_adds_up_and_its_reasons_and_proofs_hold(seed):
    record, found = careless(seed)
    game, positions = record.game, list(record.game.positions())
    score = game.position.outcome.score(1)
    assert found.points[0].chance == (0.5 if found.teams else 1 - 1 / len(game.start.hands))
    assert found.points[0].chance + sum(found.shares.values()) == pytest.approx(score)
    assert found.shares["own"] == pytest.approx(-sum(choice.cost for choice in found.choices))
    assert 0 <= found.accuracy <= 1
    for choice in (moment.choice for moment in found.moments if moment.choice):
        (code, cards), (better, worse) = choice.reason(), choice.ranked
        now = positions[choice.index]
        assert not cards or tells_apart(code, cards, now, better.move, worse.move)
        if better.proven and sum(map(len, now.hands)) < 7 and now.options.variant == "throw-in":
            assert true_score(now, better.move) == better.chance
    for claim in filter(None, map(found.claim_at, range(found.length))):
        end = proving_line(game, 1, claim).position
        assert (end.outcome.score(1) if end.over else 1 in end.out) == claim.score


def test_the_chart_fills_in_before_anything_is_blamed():
    states = list(stories(careless(2)[0], 1))
    assert [state.progress for state in states] == sorted(state.progress for state in states)
    assert len({len(state.points) for state in states}) > 10
    assert [bool(state.moments) for state in states[:-1]] == [False] * (len(states) - 1)


def test_a_player_who_follows_every_hint_is_blamed_for_nothing():
    game = Game.begin(deal(Options(), 2, Random(5)))
    while len(game.position.stock) > 1:
        seat = waiting_for(game.position)[0]
        game = game.play(
            choose("hard" if seat == 1 else "medium", knowledge_of(game, seat), len(game.moves))
        )
    assert story_of(Record(game), 1).errors == []


def test_a_review_does_not_depend_on_cards_that_the_seat_never_saw():
    game = list(random_game(Options(variant="transfer"), 3, seed=4))[25]
    other = redealt(game, 1, Random(1))
    found = story_of(Record(game), 1)
    assert other.start != game.start and len(found.choices) > 2
    assert found.points == story_of(Record(other), 1).points


def test_a_move_that_is_missed_twice_in_a_bout_is_shown_once():
    found = story(BLUNDER)
    (choice,) = found.choices
    again = replace(choice, index=1, played=replace(choice.played, chance=0.5))
    assert [moment.change for moment in replace(found, events=(choice, again)).errors] == [-1]


def test_an_estimate_never_claims_certainty():
    move = parse_move("1 pass")
    told = [str(wording.chance_text(Weighed(move, chance))) for chance in (0.0, 0.5, 1.0)]
    assert told == ["about 1%", "about 50%", "about 99%"]
    assert str(wording.chance_text(Weighed(move, 0.5, True))) == "a draw, proven"
