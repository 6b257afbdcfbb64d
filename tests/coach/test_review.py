from random import Random

import pytest

from durak_net.coach.review.choices import Choice, Review, Weighed, weigh
from durak_net.coach.review.playback import Playback
from durak_net.coach.review.wording import chance_text, mistake_lines, reason_text, verdict_text
from durak_net.engine import Options, Record, parse_move
from tests.support.games import TABLES, game_of, random_game, redealt

# Seat 1 wins by leading the ace of trumps, and loses by leading the six.
BLUNDER = game_of(
    "trump: H; hand 1: 6C AH; hand 2: 7C; lead: 1; 1 attack 6C; 2 beat 6C 7C",
)
TWO_BOUTS = game_of(
    "trump: H; hand 1: 6C 9S; hand 2: 7C 8S; lead: 1;"
    "1 attack 6C; 2 beat 6C 7C; 1 pass; 2 attack 8S; 1 take"
)
PASS = parse_move("1 pass")


def reviewed(game, seat=1):
    review = Review(game, seat)
    review.choices += map(weigh, review.turns)
    return review


def test_a_losing_move_in_the_endgame_is_proven_and_comes_with_the_better_one():
    (mistake,) = reviewed(BLUNDER).mistakes
    assert mistake_lines(mistake) == (
        "Bout 1, played: lead 6♣ (0%, proven).",
        "Better: lead A♥ (100%, proven).",
    )


def test_a_better_move_that_is_not_the_obvious_one_comes_with_that_and_a_reason():
    (mistake,) = reviewed(BLUNDER).mistakes
    assert reason_text(mistake).startswith("The obvious move is to lead 6♣, but every card is")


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
    (mistake,) = reviewed(game_of(f"trump: H; {record}")).mistakes
    assert better in mistake_lines(mistake)[1]


@pytest.mark.parametrize(("options", "seats"), TABLES[::4])
def test_every_frame_of_a_game_under_house_rules_is_told(options, seats):
    *_earlier, game = random_game(options, seats, seed=2)
    playback = Playback(Record(game))
    assert playback.told()[0].startswith("Teams:") == (options.teams == "on")
    for at in range(len(playback.frames)):
        playback.go(at)
        assert all(sentence.endswith(".") for sentence in playback.told())
    assert playback.frame.position == game.position


def test_the_best_move_is_no_mistake():
    assert "No move clearly cost anything" in verdict_text(reviewed(BLUNDER, seat=2))


def test_forced_moves_are_not_reviewed():
    review = reviewed(game_of("trump: H; hand 1: 6C; hand 2: 7D 8D; 1 attack 6C; 2 take"))
    assert "nothing to review" in verdict_text(review)


def test_a_review_does_not_depend_on_cards_that_the_seat_never_saw():
    game = list(random_game(Options(variant="transfer"), 3, seed=4))[25]
    other = redealt(game, 1, Random(1))
    choices = reviewed(game).choices
    assert other.start != game.start
    assert len(choices) > 2
    assert choices == reviewed(other).choices
    assert not any(choice.played.proven for choice in choices)


def test_only_the_four_costliest_are_pointed_out_in_the_order_of_play():
    review = Review(BLUNDER, 1)
    for index, cost in enumerate([0.1, 0.3, 0.04, 0.2, 0.06, 0.4]):
        played, best = Weighed(PASS, 0.5 - cost, False), Weighed(PASS, 0.5, False)
        review.choices.append(Choice(index, 1, review.turns[0].knowledge.view, played, best))
    assert [choice.index for choice in review.mistakes] == [0, 1, 3, 5]


def test_an_estimate_never_claims_certainty():
    told = [chance_text(Weighed(PASS, chance, False)) for chance in (0.0, 0.5, 1.0)]
    assert told == ["about 1%", "about 50%", "about 99%"]
    assert chance_text(Weighed(PASS, 0.5, True)) == "a draw, proven"


def test_a_replay_tells_each_move_and_shows_a_bouts_last_card_before_clearing_it():
    playback = Playback(Record(TWO_BOUTS, {1: "Olga"}, me=1))
    story = []
    for at in range(len(playback.frames)):
        playback.go(at)
        story.append((" ".join(playback.told()), len(playback.frame.position.table)))
    assert story == [
        ("Trumps are hearts. Olga has the lead.", 0),
        ("Olga leads 6♣.", 1),
        ("Seat 2 beats 6♣ with 7♣.", 1),
        ("Olga passes.", 1),
        ("Seat 2 beats off the attack. Seat 2 has the lead.", 0),
        ("Seat 2 leads 8♠.", 1),
        ("Olga takes.", 1),
        ("Olga picks up 1 card. Seat 2 is out. Seat 2 wins. Olga is the fool.", 0),
    ]


def test_a_replay_goes_by_bouts_both_ways_and_stops_at_the_ends():
    playback = Playback(Record(TWO_BOUTS))
    visited = []
    for step in [playback.next_bout] * 3 + [playback.previous_bout] * 3:
        step()
        visited.append((playback.at, playback.bout))
    assert visited == [(4, 2), (7, 2), (7, 2), (4, 2), (0, 1), (0, 1)]


def test_hands_start_hidden_in_my_own_game_and_open_in_anybody_elses():
    assert not Playback(Record(TWO_BOUTS, me=2)).open_hands
    assert Playback(Record(TWO_BOUTS)).open_hands


def test_a_seat_that_is_out_cannot_play_on():
    record = Record(game_of("trump: H; hand 1: 6C; hand 2: 7C; hand 3:"))
    assert Playback(record, seat=2).against_playing_on() is None
    assert "already out" in Playback(record, seat=3).against_playing_on()
