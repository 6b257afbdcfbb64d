from random import Random

import pytest

from durak_net.arena.match import play_out
from durak_net.bots import choose
from durak_net.bots.bits import pack
from durak_net.bots.levels.greedy import greedy
from durak_net.bots.levels.play_out import SCOPE, PlayOut
from tests.bots.tables import position, turns
from tests.bots.test_scope import untested
from tests.support.games import TABLES

CARDS = "variant: transfer; hand 1: 7C 7H 9D QS; hand 2: 7D 8C 6H KS; stock: 6S AH; lead: 1"


@pytest.mark.parametrize(
    ("cards", "moves", "expected"),
    [
        (CARDS, None, "1 attack 7C"),
        (CARDS, "1 attack 7C", "2 transfer 7D"),
        (CARDS, "1 attack 9D", "2 beat 9D 6H"),
        (CARDS, "1 attack 7C; 2 beat 7C 8C", "1 pass"),
        (CARDS.replace("stock: 6S AH", "trump: H"), "1 attack 7C; 2 beat 7C 8C", "1 attack 7H"),
        (CARDS.replace("9D", "6D").replace("7D", "7S"), "1 attack 6D", "2 transfer 6H"),
        (CARDS.replace("7D", "JD"), "1 attack 7H", "2 take"),
        (
            f"{CARDS.replace('9D', '6D').replace('7D', '7S')}; show-trump: on",
            "1 attack 6D",
            "2 show 6H",
        ),
    ],
)
def test_greedy_plays_as_described(cards, moves, expected):
    assert str(choose("greedy", position(cards, moves)[1], 1)) == expected


def test_a_play_out_on_bits_ends_as_greedy_does_in_the_engine():
    rng, tables = Random(1), [table for table in TABLES if SCOPE.covers(table[0])]
    assert not untested(SCOPE, [options for options, _ in tables])
    for seed, (options, seats) in enumerate(tables * 2):
        games = [game for game, _ in turns(options, seats, seed)]
        shown = [game for game in games if game.position.shown_trump]
        for game in [games[0], games[-3], *rng.sample(games, 2), *shown[:1]]:
            start = game.position
            end = play_out(start, lambda knowledge: greedy(knowledge.view)).position
            hands = [pack(hand, start.trump) for hand in start.hands]
            stock = [pack([card], start.trump) for card in reversed(start.stock)]
            left, score = PlayOut(start).run(hands, stock)
            scores = tuple(score if seat in left else 1 for seat in range(seats))
            assert scores == end.outcome.scores, start
