"""What must hold in any game, checked on random play under every pair of options."""

from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from durak_net.engine import (
    IllegalMove,
    Kind,
    Move,
    Options,
    Record,
    play,
    read_record,
    view_of,
    waiting_for,
    write_record,
)
from durak_net.engine.cards import deck_of
from durak_net.engine.knowledge import imagine, knowledge_of
from durak_net.engine.options import OPTIONS
from durak_net.engine.position import cards_on
from tests.support.games import TABLES, all_legal, pairs_in, random_game, redealt


@st.composite
def games_under_way(draw):
    options, seats = draw(st.sampled_from(TABLES))
    seed = draw(st.integers(0, 2**32))
    return Random(seed).choice(list(random_game(options, seats, seed)))


def every_card(position):
    piles = (*position.hands, position.stock, position.discard, cards_on(position.table))
    return sorted(card for pile in piles for card in pile)


def test_every_pair_of_values_that_can_meet_does_at_one_of_the_tables():
    met = set().union(*(pairs_in(*table) for table in TABLES))
    widest = {"variant": "transfer", "deck": 52}
    for first, second in combinations(OPTIONS.values(), 2):
        for one, other in product(first.values, second.values):
            options = Options(**widest | {first.field: one, second.field: other})
            named = {first.key, second.key, "seats"}
            for seats in options.seat_counts:
                assert {p for p in pairs_in(options, seats) if dict(p).keys() <= named} <= met
    assert len(TABLES) < 60


@pytest.mark.parametrize(("options", "seats"), TABLES)
def test_every_game_keeps_each_card_once_always_has_a_move_ends_and_round_trips(options, seats):
    whole_deck = sorted(deck_of(options.deck))
    for seed in range(4):
        for game in random_game(options, seats, seed):
            position = game.position
            assert every_card(position) == whole_deck
            assert bool(waiting_for(position)) != position.over
            assert position.room >= 0
            assert position.attacker not in options.team_of(position.defender, seats)
            assert len(game.moves) < 20_000
        holding = [seat for seat in position.seats if position.hand(seat)]
        outcome = position.outcome
        assert set(holding) <= set(outcome.fools) or position.idle_bouts == 50
        if position.fool:
            assert outcome.fools == options.team_of(position.fool, seats)
            assert holding[:1] == [position.fool] or (options.draws == "off" and not holding)
        else:
            assert options.draws == "on" or position.idle_bouts == 50
        assert view_of(position, None).outcome == outcome
        assert read_record(write_record(Record(game))).game == game


@pytest.mark.parametrize(("options", "seats"), TABLES)
def test_no_option_lets_a_hidden_card_into_a_view_or_into_knowledge(options, seats):
    rng = Random(seats)
    games = list(random_game(options, seats, seed=9))
    shows = [game for game in games if game.position.shown_trump]
    for game in (*rng.sample(games, 2), *shows[:1]):
        seat = rng.choice(game.position.seats)
        assert knowledge_of(redealt(game, seat, rng), seat) == knowledge_of(game, seat)


@settings(max_examples=80)
@given(games_under_way())
def test_a_one_card_move_is_accepted_exactly_when_it_is_listed(game):
    position = game.position
    accepted = set()
    for seat in position.seats:
        held = (*position.hand(seat), *position.stock[:1], *position.discard[:1])
        tried = [Move(seat, Kind.TAKE), Move(seat, Kind.PASS)]
        tried += [
            Move(seat, kind, (c,)) for kind in (Kind.ATTACK, Kind.TRANSFER, Kind.SHOW) for c in held
        ]
        tried += [Move(seat, Kind.BEAT, (a, c)) for a in cards_on(position.table) for c in held]
        for move in tried:
            try:
                play(position, move)
            except IllegalMove:
                continue
            accepted.add(move)
    assert accepted == set(all_legal(position))
    assert set(waiting_for(position)) <= {move.seat for move in accepted}


@settings(max_examples=60)
@given(games_under_way())
def test_redealing_what_a_seat_cannot_see_changes_neither_its_view_nor_its_knowledge(game):
    rng = Random(len(game.moves))
    for seat in game.position.seats:
        assert knowledge_of(redealt(game, seat, rng), seat) == knowledge_of(game, seat)
    assert view_of(redealt(game, None, rng).position, None) == view_of(game.position, None)


def test_redealing_does_move_the_hidden_cards():
    game = next(random_game(*TABLES[0], seed=1))
    assert redealt(game, 1, Random(1)).position.hand(2) != game.position.hand(2)


@settings(max_examples=60)
@given(games_under_way())
def test_an_imagined_position_looks_the_same_from_the_seat_and_has_each_card_once(game):
    for seat in game.position.seats:
        knowledge = knowledge_of(game, seat)
        imagined = imagine(knowledge, Random(seat))
        assert view_of(imagined, seat) == knowledge.view
        assert every_card(imagined) == every_card(game.position)


@settings(max_examples=40)
@given(games_under_way())
def test_an_unfinished_game_round_trips_with_its_notes(game):
    record = Record(game, {1: "Оля #1: <b>"}, {2: "hard"}, 1, "2026-03-14", {"x-game": "a:b"})
    assert read_record(write_record(record).encode()) == record
