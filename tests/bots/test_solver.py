import functools
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from durak_net.bots.endgame.solver import solve
from durak_net.bots.endgame.traps import find_trap
from durak_net.bots.judge import judge
from durak_net.engine import (
    IllegalMove,
    Kind,
    Move,
    Options,
    Suit,
    legal_moves,
    parse_card,
    parse_move,
    play,
    waiting_for,
)
from durak_net.engine.bout_end import MOST_IDLE_BOUTS
from durak_net.engine.cards import deck_of
from durak_net.engine.deal import lay_out
from durak_net.engine.knowledge import knowledge_of
from tests.bots.tables import position


def outcomes(now):
    """The position after each move of the seat to move, with any number of cards."""
    seat = waiting_for(now)[0]
    yield from (play(now, move) for move in legal_moves(now, seat))
    for kind in (Kind.ATTACK, Kind.TRANSFER):
        for size in range(2, 5):
            for cards in combinations(now.hand(seat), size):
                try:
                    yield play(now, Move(seat, kind, cards))
                except IllegalMove:
                    continue


@functools.cache
def minimax(now):
    """Seat 1's score under perfect play, by the engine alone."""
    if now.over:
        return {None: 0.5, 1: 0, 2: 1}[now.fool]
    best = max if waiting_for(now)[0] == 1 else min
    return best(minimax(without_history(after)) for after in outcomes(now))


def without_history(now):
    hands = tuple(tuple(sorted(hand)) for hand in now.hands)
    discard = tuple(sorted(now.discard))
    return replace(now, hands=hands, discard=discard, bout=1, last_bout=None, exposed=frozenset())


@pytest.mark.parametrize("stock", [[], [parse_card("AH")]])
@pytest.mark.parametrize("variant", ["throw-in", "transfer"])
def test_every_proof_agrees_with_a_full_search_of_the_engine(variant, stock):
    rng, scores = Random(variant), []
    for _ in range(40):
        cards, split = rng.sample(deck_of(24)[:12], 6 - len(stock)), rng.randint(2, 4)
        hands, shown = [cards[:split], cards[split:]], stock[0] if stock else None
        options = Options(variant=variant)
        now = lay_out(options, hands, stock, trump=Suit.HEARTS, shown=shown, lead=1)
        now = replace(now, idle_bouts=MOST_IDLE_BOUTS - 4)  # this bounds the full search
        while not now.over:
            seat = waiting_for(now)[0]
            for move, score in solve(now, seat).items():
                truth = minimax(without_history(play(now, move)))
                assert score == (truth if seat == 1 else 1 - truth), (now, move)
                scores.append(score)
            now = rng.choice(list(outcomes(now)))
            if now.idle_bouts == 0:
                break
    assert {0, 0.5, 1} == set(scores)


def test_the_last_card_goes_where_the_engine_sends_it_when_a_hand_is_full():
    rng, ace, full_hands = Random(1), parse_card("AH"), 0
    for _ in range(60):
        cards, split = rng.sample(deck_of(24)[:20], 10), rng.choice([3, 7])
        hands = [cards[:split], cards[split:]]
        now = lay_out(Options(), hands, [ace], trump=Suit.HEARTS, shown=ace, lead=1)
        while now.stock and not now.over:
            seat = waiting_for(now)[0]
            move, score = rng.choice(list(solve(now, seat).items()))
            now = play(now, move)
            for follower in waiting_for(now)[:1]:
                best = max(solve(now, follower).values())
                assert score == (best if follower == seat else 1 - best), (now, move)
        full_hands += ace in now.hand(now.last_bout.defender)
    assert full_hands > 5


def test_a_pair_led_together_can_stop_a_transfer():
    game, _ = position("variant: transfer; hand 1: 6C 6D; hand 2: 6S 7S AS; trump: H; lead: 1")
    assert solve(game.position, 1)[parse_move("1 attack 6C 6D")] == 1


def test_nothing_is_claimed_beyond_the_budget_or_with_a_hidden_card():
    cards = "hand 1: 6C 7D 9S JC QD KH; hand 2: 7C 8D 10S QC KD 6H; trump: H; lead: 1"
    assert set(solve(position(cards)[0].position, 1, budget=5).values()) == {None}
    assert None not in solve(position(cards)[0].position, 1).values()
    assert set(solve(position(cards + "; stock: AS AH")[0].position, 1).values()) == {None}


def test_the_judge_proves_an_endgame():
    verdict = judge(position("hand 1: 6C AH; hand 2: 7C; trump: H; lead: 1")[1], 1)
    assert verdict.chances == {parse_move("1 attack AH"): 1, parse_move("1 attack 6C"): 0}
    assert verdict.proven == set(verdict.chances)


def test_the_judge_estimates_any_move_that_was_really_played():
    cards = "hand 1: 6C 6D 7S AH KH QH; hand 2: 7C 8C 9C JD KD 8S; stock: 6S 9S 10S 7D 7H; lead: 1"
    game, _ = position(cards, "1 attack 6C; 2 beat 6C 7C; 1 attack 6D")
    piled_on = parse_move("1 attack 7S")
    assert set(judge(knowledge_of(game, 1), 1, also=piled_on).chances) == {piled_on}
    both = parse_move("1 attack 6D 7S")
    verdict = judge(position(cards, "1 attack 6C; 2 beat 6C 7C")[1], 1, also=both)
    assert 0.5 < verdict.chances[both] < 1 and not verdict.proven


def test_a_lost_endgame_is_played_for_the_mistake_that_greedy_makes():
    game, _ = position("hand 1: 6C 7D QS; hand 2: 7C 9C KS; trump: H; lead: 1")
    assert solve(game.position, 1)[parse_move("1 attack 6C")] == 0
    moves = [parse_move("1 attack QS"), parse_move("1 attack 6C")]
    assert find_trap(game.position, moves) == moves[1]
