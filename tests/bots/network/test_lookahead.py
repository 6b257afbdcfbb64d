"""What is read into a seat's play, the deals that follow from it, and their scores."""

from random import Random

import numpy as np
import pytest

from durak_net.bots.bits import pack
from durak_net.bots.candidates import candidates
from durak_net.bots.network import tells
from durak_net.bots.network.lookahead import Deals, Lines, LookAhead, next_bout
from durak_net.bots.network.model import estimate
from durak_net.engine import Card, Options, Suit
from durak_net.engine.knowledge import knowledge_of
from tests.bots.tables import position, turns
from tests.support.games import TABLES, after, game_of

STOCK = "6D 6S 7D 7S 8C 8S 9C 9S 10C 10D 10S JC JD JS QC QD KC KS AC AD 6H 8H JH 9H"
DEAL = f"hand 1: 7C 9D QS KD 7H AH; hand 2: 6C 8D AS 10H QH KH; stock: {STOCK}"


def cards(text):
    return pack(map(Card, text.split()), Suit.HEARTS)


def seen_by(seat, moves, deal=DEAL):
    return knowledge_of(after(game_of(deal), moves), seat)


def lacked(knowledge, seat, card):
    """For each of the seat's hidden cards, oldest first: is it unlikely to be this one?"""
    scene = tells.scene_for(knowledge)
    hidden = knowledge.view.counts[seat - 1] - len(knowledge.known[seat - 1])
    return [bool(lacks & cards(card)) for lacks in scene.lacks[0, seat - 1, :hidden]]


def test_nobody_was_dealt_a_trump_below_the_one_that_led():
    knowledge = seen_by(1, "1 attack 7C")
    assert lacked(knowledge, 2, "6H") == [True] * 6
    assert lacked(knowledge, 2, "8H") == [False] * 6


def test_a_take_speaks_against_the_cards_that_would_beat_but_not_against_high_trumps():
    knowledge = seen_by(1, "1 attack 7C; 2 take; 1 pass")
    assert all(lacked(knowledge, 2, "9C")) and all(lacked(knowledge, 2, "8H"))
    assert not any(lacked(knowledge, 2, "QH")) and not any(lacked(knowledge, 2, "6C"))


def test_what_a_beat_told_says_nothing_of_the_card_drawn_after_it():
    knowledge = seen_by(1, "1 attack 7C; 2 beat 7C 10H; 1 pass")
    assert lacked(knowledge, 2, "AC") == [True] * 5 + [False]


def test_a_card_that_a_seat_seemed_to_lack_is_a_surprise():
    took = "1 attack 7C; 2 take; 1 pass; 1 attack 9D"
    surprises = [
        tells.scene_for(seen_by(1, f"{took}; 2 beat 9D {card}")).surprises.tolist()
        for card in ("10H", "QH")
    ]
    assert surprises == [[[0, 1]], [[0, 0]]]


def test_nothing_is_read_into_a_game_that_did_not_start_from_a_deal():
    middle = "hand 1: 7C 9D QS; hand 2: 6C 8D AS 10H 6S 7S 8S 9S; stock: 6D 7D 9H; lead: 1"
    knowledge = seen_by(1, "1 attack 7C; 2 take; 1 pass", middle)
    assert not tells.scene_for(knowledge).lacks.any()
    assert LookAhead(knowledge, 1).deal(1).hands[0, 1].item().bit_count() == 9


def test_what_was_asked_before_changes_no_estimate():
    asked = [knowledge_of(*turn) for seed in (1, 2) for turn in turns(Options(deck=24), 3, seed)]
    asked = asked[::9]

    def estimates(order):
        return {at: estimate(asked[at], candidates(asked[at].view)) for at in order}

    places = range(len(asked))
    assert estimates(places) == estimates(Random(1).sample(places, len(asked)))


def dealt(knowledge, seat, *named, deals=2000):
    """How often the seat is dealt each of these cards."""
    hands = LookAhead(knowledge, 1).deal(deals).hands[:, seat - 1]
    return [np.mean(hands & cards(card) != 0) for card in named]


def test_a_card_that_would_have_beaten_is_dealt_seldom_but_not_never():
    doubted, other = dealt(seen_by(1, "1 attack 7C; 2 take; 1 pass"), 2, "9C", "9S")
    assert 0 < doubted < other / 3


def test_a_card_that_the_first_lead_rules_out_is_dealt_only_once_it_could_be_drawn():
    assert dealt(seen_by(1, "1 attack 7C; 2 take; 1 pass"), 2, "6H") == [0]
    drew = seen_by(1, "1 attack 7C; 2 beat 7C 10H; 1 pass")
    assert dealt(drew, 2, "6H")[0] == pytest.approx(1 / 21, abs=0.03)


def test_whoever_leads_a_nine_is_dealt_an_ace_sooner_than_a_six():
    ace, six = dealt(seen_by(2, "1 attack 9D"), 1, "AC", "6S")
    assert ace > 2 * six


def test_even_a_few_deals_hand_out_each_card_about_as_often_as_many_do():
    knowledge, named = seen_by(1, "1 attack 7C; 2 take; 1 pass"), STOCK.split()[:-1]
    few, many = (np.array(dealt(knowledge, 2, *named, deals=deals)) for deals in (24, 2000))
    by_chance = np.mean(many * (1 - many) / 24)
    assert np.mean((few - many) ** 2) < by_chance / 2


@pytest.mark.parametrize(("options", "seats"), TABLES[::5])
def test_every_deal_fits_what_the_seat_knows(options, seats):
    for game, seat in list(turns(options, seats, 1))[::25]:
        knowledge, trump = knowledge_of(game, seat), game.start.trump
        known = [pack(cards, trump) for cards in knowledge.known]
        known[seat - 1] = pack(knowledge.view.hand, trump)
        deals = LookAhead(knowledge, 1).deal(5)
        for hands, pile in zip(deals.hands.tolist(), deals.piles.tolist(), strict=True):
            assert len(pile) == max(knowledge.view.stock - 1, 0) and not sum(pile) & sum(hands)
            assert tuple(hand.bit_count() for hand in hands) == knowledge.view.counts
            assert [hand & ~pack(knowledge.unseen, trump) for hand in hands] == known
            assert sum(hands).bit_count() == sum(knowledge.view.counts)


@pytest.mark.parametrize("bouts", [1, 3])
def test_lines_played_in_step_score_as_each_does_alone(bouts):
    options = Options(variant="transfer", show_trump="on", teams="on")
    game, seat = next(turns(options, 4, 1))
    look = LookAhead(knowledge_of(game, seat), 1)
    moves, deals = candidates(knowledge_of(game, seat).view)[:2], look.deal(4)
    singly = [Deals(hands[None], pile[None]) for hands, pile in zip(*deals, strict=True)]
    alone = [[look.scores([m], deal, bouts).item() for deal in singly] for m in moves]
    assert look.scores(moves, deals, bouts) == pytest.approx(np.array(alone), abs=1e-4)
    assert len(np.unique(alone)) > 2


@pytest.mark.parametrize(("options", "seats"), TABLES[::5])
def test_between_two_bouts_every_card_stays_in_one_place(options, seats):
    drawn = 0
    for game, seat in list(turns(options, seats, 1))[1::7]:
        knowledge = knowledge_of(game, seat)
        scene, deals = tells.scene_for(knowledge), LookAhead(knowledge, 1).deal(1)
        after = next_bout(Lines(scene, deals.hands, np.zeros(1, int)), deals.piles, seat - 1)
        hands = after.hands[0].tolist()
        assert [hand.bit_count() for hand in hands] == after.scenes.counts[0].tolist()
        assert sum(hands).bit_count() == after.scenes.counts.sum()
        drawn += (sum(hands) & int(deals.piles.sum())).bit_count()
    assert drawn or options.deck <= 6 * seats + 1


def test_a_move_that_closes_the_bout_scores_what_the_network_says_of_it():
    knowledge = position(DEAL, "1 attack 7C; 2 take")[1]
    look, passing = LookAhead(knowledge, 1), knowledge.view.legal[-1]
    expected = estimate(knowledge, [passing])[passing]
    assert look.scores([passing], look.deal(3))[0] == pytest.approx([expected] * 3, abs=1e-5)
    assert look.positions == 1


def test_a_seat_that_always_plays_its_cheapest_card_is_taken_for_a_plain_player():
    def plain(bot):
        game = next(game for game, _ in turns(Options(), 2, 1, [bot]) if not game.position.stock)
        return tells.scene_for(knowledge_of(game, 1)).plain[0].tolist()

    assert (plain("greedy"), plain("random")) == ([False, True], [False, False])
