from random import Random

import pytest

from durak_net.arena.match import play_out
from durak_net.bots import choose
from durak_net.bots.bits import pack
from durak_net.bots.levels.greedy import PlayOut, greedy
from tests.bots.tables import position, turns
from tests.games import EVERY_TABLE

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
    ],
)
def test_greedy_plays_as_described(cards, moves, expected):
    assert str(choose("greedy", position(cards, moves)[1], 1)) == expected


def test_a_play_out_on_bits_ends_as_greedy_does_in_the_engine():
    rng = Random(1)
    for seed, (options, seats) in enumerate(rng.sample(EVERY_TABLE, 60)):
        for game, _ in rng.sample(list(turns(options, seats, seed)), 3):
            start = game.position
            end = play_out(start, lambda knowledge: greedy(knowledge.view)).position
            hands = [pack(hand, start.trump) for hand in start.hands]
            stock = [pack([card], start.trump) for card in reversed(start.stock)]
            left = [seat + 1 for seat in PlayOut(start).run(hands, stock)]
            still_in = [seat for seat in end.seats if seat not in end.out]
            assert left == (still_in or sorted(end.last_bout.out))
