import pytest

from durak_net.engine import Card, IllegalMove, Kind, Move, Reason, waiting_for
from durak_net.engine.cards import deck_of
from durak_net.engine.reasons import SENTENCES
from tests.support.games import after
from tests.support.positions import cards, hand, legal, refusal, roles, table

FOUR = ("6C 6D 9S AS", "7C 8C 7D KS QS", "6S 7S JD", "6H 8D JC")


def test_the_attacker_may_lead_any_card_and_nobody_else_may_move():
    game = table(*FOUR)
    assert legal(game) == {"1 attack 6C", "1 attack 6D", "1 attack 9S", "1 attack AS"}
    assert refusal(game, "3 attack 6S") is Reason.NOT_YOUR_LEAD
    assert refusal(game, "2 take") is Reason.NOTHING_TO_ANSWER


def test_the_lead_cannot_be_passed():
    assert refusal(table(*FOUR), "1 pass") is Reason.MUST_LEAD


def test_a_higher_card_of_the_suit_or_any_trump_beats():
    game = table("9C AS", "6C 10C 6H AD", moves="1 attack 9C")
    assert legal(game) == {"2 beat 9C 10C", "2 beat 9C 6H", "2 take"}
    assert refusal(game, "2 beat 9C 6C") is Reason.TOO_LOW
    assert refusal(game, "2 beat 9C AD") is Reason.WRONG_SUIT


def test_only_a_higher_trump_beats_a_trump():
    game = table("9H AS", "6H 10H AC", moves="1 attack 9H")
    assert legal(game) == {"2 beat 9H 10H", "2 take"}


def test_a_beaten_card_cannot_be_beaten_again():
    game = table(*FOUR, moves="1 attack 6C 6D; 2 beat 6C 7C")
    assert refusal(game, "2 beat 6C 8C") is Reason.NOT_UNBEATEN


def test_only_the_defender_beats_or_takes_and_the_defender_throws_nothing_in():
    game = table(*FOUR, moves="1 attack 6C")
    assert refusal(game, "4 beat 6C JC") is Reason.NOT_DEFENDING
    assert refusal(game, "1 take") is Reason.NOT_DEFENDING
    assert refusal(after(game, "2 beat 6C 7C"), "2 attack 7D") is Reason.DEFENDING


def test_a_throw_in_matches_an_attack_or_a_defence_card():
    game = table("6C 6D 7S 9S", "7C 8C 8D", moves="1 attack 6C; 2 beat 6C 7C")
    assert legal(game) == {"1 attack 6D", "1 attack 7S", "1 pass"}
    assert refusal(game, "1 attack 9S") is Reason.RANK_NOT_ON_TABLE


def test_a_card_may_be_thrown_in_before_the_last_is_beaten_and_after_take():
    game = table(*FOUR, moves="1 attack 6C")
    assert "1 attack 6D" in legal(game)
    assert "1 attack 6D" in legal(after(game, "2 take"))


def test_after_take_the_defender_can_no_longer_beat():
    game = table(*FOUR, moves="1 attack 6C; 2 take")
    assert refusal(game, "2 beat 6C 7C") is Reason.TAKING
    assert refusal(game, "2 take") is Reason.TAKING


def test_there_is_no_take_once_everything_is_beaten():
    game = table(*FOUR, moves="1 attack 6C; 2 beat 6C 7C")
    assert refusal(game, "2 take") is Reason.NOTHING_TO_ANSWER


def test_nobody_passes_while_a_card_is_unanswered():
    assert refusal(table(*FOUR, moves="1 attack 6C"), "1 pass") is Reason.NOT_SETTLED


def test_the_others_throw_in_only_after_the_attackers_pass_and_then_in_any_order():
    game = table(*FOUR, moves="1 attack 6C; 2 beat 6C 7C")
    assert refusal(game, "3 attack 6S") is Reason.ATTACKER_FIRST
    assert refusal(game, "3 pass") is Reason.ATTACKER_FIRST
    game = after(game, "1 pass")
    assert waiting_for(game.position) == (3, 4)
    assert len(after(game, "4 attack 6H; 3 attack 6S").position.table) == 3


def test_an_attacker_with_no_card_gives_up_priority():
    game = table("6C", "7C 8C 9C", "6S 9D", moves="1 attack 6C")
    assert "3 attack 6S" in legal(game)
    assert refusal(after(game, "2 take"), "1 pass") is Reason.NO_CARDS


def test_a_pass_holds_until_the_defender_moves_but_the_right_holds_for_the_bout():
    game = table(*FOUR, moves="1 attack 6C; 2 beat 6C 7C; 1 pass; 3 attack 6S")
    assert refusal(game, "1 attack 6D") is Reason.PASSED
    assert {"1 attack 6D", "3 attack 7S", "4 attack 6H"} <= legal(after(game, "2 beat 6S QS"))
    assert {"1 attack 6D", "1 pass", "4 pass"} <= legal(after(game, "2 take"))


def test_a_thrower_with_nothing_to_add_is_still_asked_to_pass():
    game = table("6C AS", "7C 8C", "KD", moves="1 attack 6C; 2 beat 6C 7C; 1 pass")
    assert legal(game) == {"3 pass"}


def test_with_neighbours_only_the_seats_beside_the_defender_throw_in():
    game = table(*FOUR, throwers="neighbours", moves="1 attack 6C; 2 beat 6C 7C; 1 pass")
    assert refusal(game, "4 attack 6H") is Reason.NEIGHBOURS_ONLY
    assert roles(after(game, "3 pass")) == (2, 3)


@pytest.mark.parametrize(("stock", "thrower"), [("", True), ("AH", False)])
def test_an_emptied_neighbour_is_skipped_only_once_the_stock_is_gone(stock, thrower):
    moves = "1 attack 6C; 2 beat 6C 7C; 1 pass; 3 attack 6S"
    hands = ("6C AS", "7C 8C 9C", "6S", "6D KD")
    game = table(*hands, throwers="neighbours", stock=stock, moves=moves)
    assert ("4 attack 6D" in legal(game)) is thrower


def test_a_defender_with_two_cards_who_takes_gets_only_one_of_three_more_offered():
    game = table("6C 6D 6S 6H AS", "7D 8D", moves="1 attack 6C; 2 take")
    assert refusal(game, "1 attack 6D 6S 6H") is Reason.DEFENDER_SHORT
    game = after(game, "1 attack 6D")
    assert hand(game, 2) == cards("7D 8D 6C 6D")
    assert hand(game, 1) == cards("6S 6H AS")


ATTACKER, DEFENDER = "6C 6D 6S 7D 7S 7H 6H", "7C 8C 9C 10C JC QC KC"
FIVE_CARDS = "1 attack 6C; 2 beat 6C 7C; 1 attack 6D 6S 7D 7S"
THE_REST = " ".join(c for c in deck_of(36) if c not in cards(f"{ATTACKER} {DEFENDER}"))


def test_an_attack_has_at_most_six_cards_beaten_or_not():
    game = table(ATTACKER, DEFENDER, moves=FIVE_CARDS + " 7H")
    assert refusal(game, "1 attack 6H") is Reason.ATTACK_FULL


def test_an_attack_has_at_most_five_while_the_discard_pile_is_empty():
    game = table(ATTACKER, DEFENDER, stock=THE_REST, moves=FIVE_CARDS)
    assert refusal(game, "1 attack 7H") is Reason.FIRST_FIVE


def test_first_five_outlasts_a_first_bout_that_was_taken():
    game = table(ATTACKER, DEFENDER, stock=THE_REST, moves="1 attack 6C; 2 take; 1 pass")
    assert (game.position.bout, game.position.room) == (2, 5)


def test_first_five_can_be_turned_off():
    game = table(ATTACKER, DEFENDER, stock=THE_REST, first_five="off", moves=FIVE_CARDS)
    assert "1 attack 7H" in legal(game)


def test_several_cards_in_one_move_go_in_all_or_not_at_all():
    game = table(*FOUR)
    assert refusal(game, "1 attack 6C 9S") is Reason.RANK_NOT_ON_TABLE
    assert refusal(game, "1 attack 6C 6S") is Reason.NOT_HELD
    together, apart = after(game, "1 attack 6C 6D"), after(game, "1 attack 6C; 1 attack 6D")
    assert together.position == apart.position


def test_the_same_card_twice_in_one_move_is_refused():
    assert refusal(table(*FOUR), "1 attack 6C 6C") is Reason.CARD_TWICE


def test_a_card_that_is_not_held_cannot_beat():
    assert refusal(table(*FOUR, moves="1 attack 6C"), "2 beat 6C AC") is Reason.NOT_HELD


@pytest.mark.parametrize("seat", [0, 5, -1])
def test_a_seat_that_is_not_at_the_table_cannot_move(seat):
    assert refusal(table(*FOUR), Move(seat, Kind.PASS)) is Reason.NO_SUCH_SEAT


@pytest.mark.parametrize(
    ("kind", "count"), [(Kind.ATTACK, 0), (Kind.BEAT, 1), (Kind.TAKE, 1), (Kind.PASS, 1)]
)
def test_a_move_with_the_wrong_number_of_cards_is_refused(kind, count):
    assert refusal(table(*FOUR), Move(1, kind, (Card("6C"),) * count)) is Reason.CARD_COUNT


def test_every_refusal_has_a_sentence_of_its_own():
    sentences = {str(IllegalMove(reason)) for reason in Reason}
    assert len(sentences) == len(Reason) == len(SENTENCES)
