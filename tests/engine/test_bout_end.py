from msgspec.structs import replace

from durak_net.engine import Game, Reason
from tests.support.games import after
from tests.support.positions import cards, hand, legal, refusal, roles, table

THREE = ("6C 9S", "7C KS", "JD QD")


def ending(game):
    end = game.position
    return end.over, end.winner, end.fool


def test_after_a_defence_the_cards_are_discarded_and_the_defender_leads():
    game = table(*THREE, moves="1 attack 6C; 2 beat 6C 7C; 1 pass; 3 pass")
    assert cards("6C 7C") <= set(game.position.discard)
    assert roles(game) == (2, 3)


def test_after_take_the_defender_picks_up_everything_and_loses_the_lead():
    game = table("6C 7D 9S", "7C KS", "JD", moves="1 attack 6C; 2 beat 6C 7C; 1 attack 7D; 2 take")
    assert hand(game, 2) == cards("KS 6C 7C 7D")
    assert roles(game) == (3, 1)


def test_the_opener_draws_first_then_the_others_and_the_defender_last():
    hands = ("6C 7S 8S 9S 10S JS", "7C 6D 7D 8D 9D 10D", "8C 9C 10C JC QC", "6H 7H 8H 9H")
    moves = "1 attack 6C; 2 beat 6C 7C; 1 pass; 4 pass; 3 pass"
    game = table(*hands, stock="AC AD AS KS KD AH", moves=moves)
    drawn = [hand(game, seat) - cards(hands[seat - 1]) for seat in (1, 3, 4, 2)]
    assert drawn == [cards("AC"), cards("AD"), cards("AS KS"), cards("KD")]


def test_a_seat_with_six_or_more_draws_nothing():
    game = table("6C 7S", "6D 7D 8D 9D 10D JD", stock="AC KC QC JC 10C AH")
    game = after(game, "1 attack 6C; 2 take; 1 pass")
    assert (len(hand(game, 2)), len(game.position.stock)) == (7, 1)


def test_an_attacker_whose_last_card_is_beaten_draws_the_last_of_the_stock_and_is_not_out():
    game = table("6C", "7C KS", stock="AH", moves="1 attack 6C; 2 beat 6C 7C")
    assert hand(game, 1) == cards("AH")
    assert (game.position.out, roles(game)) == ((), (2, 1))


def test_a_defender_who_beats_with_a_last_card_is_out_and_the_next_seat_leads():
    game = table("6C 9S", "7C", "JD", moves="1 attack 6C; 2 beat 6C 7C")
    assert (game.position.out, game.position.winner, roles(game)) == ((2,), 2, (3, 1))
    assert refusal(game, "2 pass") is Reason.OUT


def test_a_defender_who_takes_the_attackers_last_card_is_the_fool():
    assert ending(table("6C", "7C KS", moves="1 attack 6C; 2 take")) == (True, 1, 2)


def test_the_defender_still_answers_the_attackers_last_card():
    assert legal(table("6C", "7C", moves="1 attack 6C")) == {"2 beat 6C 7C", "2 take"}


def test_both_playing_their_last_cards_is_a_draw_with_no_winner():
    game = table("6C", "7C", moves="1 attack 6C; 2 beat 6C 7C")
    assert ending(game) == (True, None, None)
    assert game.position.out == (1, 2)


def test_an_earlier_winner_stays_the_winner_of_a_drawn_game():
    moves = "1 attack 6C; 2 beat 6C 7C; 3 pass; 2 attack 8D; 3 beat 8D 9D"
    assert ending(table("6C", "7C 8D", "9D", moves=moves)) == (True, 1, None)


def test_seats_go_out_in_the_order_of_their_last_cards():
    moves = "1 attack 6C; 2 beat 6C 7C; 1 pass; 4 attack 6S; 3 attack 6D; 2 take; 1 attack 6H"
    game = table("6C 6H", "7C 8C 9C 10C JC", "6D", "6S", moves=moves)
    assert game.position.out == (4, 3, 1)
    assert ending(game) == (True, 4, 2)


def test_a_seat_that_is_out_is_never_the_defender_or_the_leader():
    game = table("6C 9S", "", "7D KS", "", "JD")
    assert roles(game) == (1, 3)
    assert roles(after(game, "1 attack 6C; 3 take; 1 pass; 5 pass")) == (5, 1)


def test_nobody_moves_once_the_game_is_over():
    game = table("6C", "7C KS", moves="1 attack 6C; 2 take")
    assert legal(game) == set()
    assert refusal(game, "2 attack 6C") is Reason.GAME_OVER


def handed_round(game, bouts):
    """Each leader leads its lowest card, and each defender takes."""
    for _bout in range(bouts):
        leader, defender = roles(game)
        third = 6 - leader - defender
        card = min(game.position.hand(leader), key=lambda card: card.rank)
        game = after(game, f"{leader} attack {card}; {defender} take; {leader} pass; {third} pass")
    return game


def test_fifty_bouts_in_which_nothing_changes_are_a_draw():
    game = handed_round(table("6C JS QS", "7C JD QD", "8C KS KD"), 49)
    assert ending(game) == (False, None, None)
    assert ending(handed_round(game, 1)) == (True, None, None)


def test_a_discard_a_draw_or_going_out_starts_the_fifty_again():
    for game, moves in [
        (table(*THREE), "1 attack 6C; 2 beat 6C 7C; 1 pass; 3 pass"),
        (table(*THREE, stock="AH"), "1 attack 6C; 2 take; 1 pass; 3 pass"),
        (table("6C", "7C KS", "JD"), "1 attack 6C; 2 take; 3 pass"),
    ]:
        end = after(Game.begin(replace(game.start, idle_bouts=49)), moves).position
        assert (end.over, end.idle_bouts) == (False, 0)
