from random import Random

import pytest

from durak_net.engine import Card, Options, OptionsError, Suit, deal
from durak_net.engine.cards import deck_of
from tests.support.games import game_of


def test_each_seat_gets_six_cards_and_the_last_of_the_stock_sets_trumps():
    start = deal(Options(), 4, Random(1))
    assert [len(hand) for hand in start.hands] == [6, 6, 6, 6]
    assert len(start.stock) == 12
    assert start.shown is start.stock[-1]
    assert start.trump is start.shown.suit


def test_a_seed_repeats_a_deal():
    assert deal(Options(), 3, Random(7)) == deal(Options(), 3, Random(7))
    assert deal(Options(), 3, Random(7)) != deal(Options(), 3, Random(8))


@pytest.mark.parametrize(("size", "lowest"), [(24, 9), (28, 8), (36, 6), (48, 3), (52, 2)])
def test_a_deck_runs_from_its_lowest_rank_to_the_ace(size, lowest):
    assert sorted(card.rank for card in deck_of(size)) == sorted([*range(lowest, 15)] * 4)


@pytest.mark.parametrize(("deck", "seats"), [(36, 6), (24, 4)])
def test_with_no_stock_the_shown_card_stays_in_a_hand_and_moves_round_the_table(deck, seats):
    holders = []
    for game in range(1, seats + 1):
        start = deal(Options(deck=deck), seats, Random(game), game=game)
        assert start.stock == ()
        assert start.trump is start.shown.suit
        holders += [seat for seat in start.seats if start.shown in start.hand(seat)]
    assert sorted(holders) == list(range(1, seats + 1))


def test_the_lowest_trump_leads_and_is_shown():
    start = game_of("trump: H; hand 1: 6C 9H; hand 2: 7C AS; hand 3: 8H KD").start
    assert (start.attacker, start.defender, start.lowest) == (3, 1, Card("8H"))


def test_with_no_trump_in_any_hand_the_lowest_rank_leads():
    start = game_of("hand 1: 7C AS; hand 2: 6S KD; stock: 6H").start
    assert (start.trump, start.attacker, start.lowest) == (Suit.HEARTS, 2, Card("6S"))


@pytest.mark.parametrize(("first", "second"), ["CD", "DH", "CH"])
def test_equal_lowest_ranks_go_clubs_diamonds_hearts_spades(first, second):
    assert game_of(f"trump: S; hand 1: 6{second}; hand 2: 6{first}").start.attacker == 2


def test_after_fool_gives_the_lead_to_the_fools_left():
    options = Options(next_lead="after-fool")
    leads = [deal(options, 3, Random(1), last_fool=fool).attacker for fool in (1, 2, 3)]
    assert leads == [2, 3, 1]


def test_the_lowest_trump_leads_after_a_draw_and_at_an_ordinary_table():
    usual = deal(Options(), 3, Random(1))
    assert deal(Options(next_lead="after-fool"), 3, Random(1)).lowest is usual.lowest
    assert deal(Options(), 3, Random(1), last_fool=usual.attacker) == usual


@pytest.mark.parametrize(
    ("deck", "seats", "advice"),
    [(24, 5, "at most 4 seats, or a deck of 32"), (36, 1, "2 to 6"), (52, 7, "2 to 6")],
)
def test_a_table_that_cannot_be_dealt_says_what_would_do(deck, seats, advice):
    with pytest.raises(OptionsError, match=advice):
        deal(Options(deck=deck), seats, Random(1))


def test_an_option_outside_its_values_is_refused():
    with pytest.raises(OptionsError, match="first-five must be one of: on, off"):
        Options(first_five="yes")
