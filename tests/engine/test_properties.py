"""What must hold in any game, checked on random play at every table that can be set up."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from durak_net.engine import (
    IllegalMove,
    Kind,
    Move,
    Record,
    play,
    read_record,
    view_of,
    waiting_for,
    write_record,
)
from durak_net.engine.cards import deck_of
from durak_net.engine.knowledge import imagine, knowledge_of
from durak_net.engine.options import CHOICES
from durak_net.engine.position import cards_on
from tests.games import EVERY_TABLE, all_legal, random_game, redealt


@st.composite
def games_under_way(draw):
    options, seats = draw(st.sampled_from(EVERY_TABLE))
    seed = draw(st.integers(0, 2**32))
    return Random(seed).choice(list(random_game(options, seats, seed)))


def every_card(position):
    piles = (*position.hands, position.stock, position.discard, cards_on(position.table))
    return sorted(card for pile in piles for card in pile)


@pytest.mark.parametrize("deck", CHOICES["deck"])
def test_every_game_keeps_each_card_once_always_has_a_move_ends_and_round_trips(deck):
    whole_deck = sorted(deck_of(deck))
    for seed, (options, seats) in enumerate(EVERY_TABLE):
        if options.deck != deck:
            continue
        for game in random_game(options, seats, seed):
            position = game.position
            assert every_card(position) == whole_deck
            assert bool(waiting_for(position)) != position.over
            assert position.room >= 0
            assert len(game.moves) < 20_000
        holding = [seat for seat in position.seats if position.hand(seat)]
        assert holding == ([position.fool] if position.fool else []) or position.idle_bouts == 50
        assert read_record(write_record(Record(game))).game == game


@settings(max_examples=80)
@given(games_under_way())
def test_a_one_card_move_is_accepted_exactly_when_it_is_listed(game):
    position = game.position
    accepted = set()
    for seat in position.seats:
        held = (*position.hand(seat), *position.stock[:1], *position.discard[:1])
        tried = [Move(seat, Kind.TAKE), Move(seat, Kind.PASS)]
        tried += [Move(seat, kind, (c,)) for kind in (Kind.ATTACK, Kind.TRANSFER) for c in held]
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
    game = next(random_game(*EVERY_TABLE[100], seed=1))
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
