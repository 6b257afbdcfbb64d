from durak_net.engine import Reason
from tests.support.games import after
from tests.support.positions import cards, hand, legal, refusal, roles, table

THREE = ("6C 9C 9S QD KD", "6D 6H 7C KH", "6S 8C 8D JS")


def transfer_table(*hands, **details):
    return table(*hands, variant="transfer", **details)


def test_a_transfer_passes_the_whole_attack_to_the_neighbour():
    game = transfer_table(*THREE, moves="1 attack 6C; 2 transfer 6D")
    assert roles(game) == (2, 3)
    assert game.position.opener == 1
    assert set(game.position.unbeaten) == cards("6C 6D")


def test_a_throw_in_table_has_no_transfers():
    assert refusal(table(*THREE, moves="1 attack 6C"), "2 transfer 6D") is Reason.NO_TRANSFERS


def test_a_transfer_needs_the_attacks_rank():
    game = transfer_table(*THREE, moves="1 attack 6C")
    assert refusal(game, "2 transfer 7C") is Reason.TRANSFER_RANK


def test_a_transfer_with_a_card_not_held_is_refused():
    assert refusal(transfer_table(*THREE, moves="1 attack 6C"), "2 transfer 6S") is Reason.NOT_HELD


def test_a_transfer_after_take_is_refused():
    game = transfer_table(*THREE, moves="1 attack 6C; 2 take")
    assert refusal(game, "2 transfer 6D") is Reason.TAKING


def test_a_transfer_after_a_card_is_beaten_is_refused():
    game = transfer_table("6C 6S 9S", "6D 7C KH", "8C 8D JS QS")
    game = after(game, "1 attack 6C 6S; 2 beat 6C 7C")
    assert refusal(game, "2 transfer 6D") is Reason.ALREADY_BEATING


def test_a_transfer_to_a_hand_that_is_too_small_is_refused():
    game = transfer_table("6C 9C", "6D 7C", "8C", moves="1 attack 6C")
    assert refusal(game, "2 transfer 6D") is Reason.NEIGHBOUR_SHORT


def test_a_transfer_of_two_cards_needs_room_for_both():
    game = transfer_table("6C 9C", "6D 6S 7C", "8C 8D", moves="1 attack 6C")
    assert refusal(game, "2 transfer 6D 6S") is Reason.DEFENDER_SHORT
    assert refusal(game, "2 transfer 6D 6D") is Reason.CARD_TWICE
    assert roles(after(game, "2 transfer 6D")) == (2, 3)


def test_a_trump_of_the_attacks_rank_may_beat_or_transfer():
    assert {"2 beat 6C 6H", "2 transfer 6H"} <= legal(transfer_table(*THREE, moves="1 attack 6C"))


def test_the_seat_that_transferred_has_priority_afresh():
    game = transfer_table("6C 6S 9S", "6D KH", "8C 8D JS", moves="1 attack 6C; 2 transfer 6D")
    assert refusal(game, "1 attack 6S") is Reason.ATTACKER_FIRST
    assert "1 attack 6S" in legal(after(game, "3 take; 2 pass"))


def test_a_transfer_may_be_made_with_a_last_card():
    game = transfer_table("6C 9C 9S", "6D", moves="1 attack 6C; 2 transfer 6D; 1 take")
    assert (game.position.winner, game.position.fool) == (2, 1)


def test_an_attack_may_come_round_to_the_opener_who_then_draws_last():
    moves = "1 attack 6C; 2 transfer 6D; 3 transfer 6S"
    game = transfer_table("6C 7C 7D 7S", "6D KH", "6S 8C 8D", stock="AC AH", moves=moves)
    assert roles(game) == (3, 1)
    game = after(game, "1 beat 6C 7C; 1 beat 6D 7D; 1 beat 6S 7S")
    assert hand(game, 2) == cards("KH AC AH")
    assert game.position.out == (1,)


def test_the_opener_draws_first_though_another_seat_ends_as_the_attacker():
    moves = "1 attack 6C; 2 transfer 6D; 3 take"
    game = transfer_table("6C 9S", "6D KH", "8C 8D", "JS", stock="AH", moves=moves)
    assert hand(game, 1) == cards("9S AH")


def test_a_seat_with_no_cards_is_skipped_once_the_stock_is_gone():
    moves = "1 attack 6C; 2 transfer 6D; 3 transfer 6S"
    game = transfer_table("6C", "6D 7C 7D 7S", "6S 8C", moves=moves)
    assert roles(game) == (3, 2)


def test_a_seat_that_will_draw_again_blocks_the_transfer():
    moves = "1 attack 6C; 2 transfer 6D"
    game = transfer_table("6C", "6D 7C 7D 7S", "6S 8C", stock="AH", moves=moves)
    assert refusal(game, "3 transfer 6S") is Reason.NEIGHBOUR_SHORT


def test_there_is_no_transfer_with_nobody_to_receive_it():
    game = transfer_table("6C", "6D 7C", moves="1 attack 6C")
    assert refusal(game, "2 transfer 6D") is Reason.NEIGHBOUR_SHORT
