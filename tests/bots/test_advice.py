import pytest

from durak_net.bots import choose
from durak_net.bots.advice import advise, plain_reason
from durak_net.bots.candidates import candidates
from durak_net.engine import Kind, Options, parse_move
from durak_net.engine.knowledge import knowledge_of
from durak_net.words.hints import SENTENCES
from tests.bots.tables import position, turns

CARDS = (
    "variant: transfer; hand 1: 6C 6D 9S 10C AH 9H; hand 2: 6S 7C JC 8D 9D 6H; "
    "stock: 7S 8S QS 7H; lead: 1"
)


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        (None, "1 attack 6C 6D", "pair"),
        (None, "1 attack AH", "unanswerable"),
        (None, "1 attack 10C", None),
        ("1 attack 6C", "2 transfer 6S", "transfer"),
        ("1 attack 6C", "2 transfer 6H", "transfer-trump"),
        ("1 attack 6C", "2 beat 6C 7C", "cheapest-beat"),
        ("1 attack 6C", "2 beat 6C 6H", "same-rank"),
        ("1 attack 6C", "2 beat 6C JC", "no-throw-in"),
        ("1 attack 6D", "2 beat 6D 9D", None),
        ("1 attack 6C", "2 take", None),
        ("1 attack 9S", "2 take", "save-trumps"),
        ("1 attack 9H", "2 take", "cannot-beat"),
        ("1 attack 6C; 2 take", "1 attack 6D", "give-away"),
        ("1 attack 6C; 2 take", "1 pass", "keep-cards"),
        ("1 attack 9S; 2 take", "1 pass", "keep-trumps"),
        ("1 attack 6C; 2 beat 6C 7C", "1 attack 6D", "press"),
    ],
)
def test_a_reason_fits_its_move(moves, move, reason):
    assert plain_reason(position(CARDS, moves)[1], parse_move(move)) == reason


@pytest.mark.parametrize(
    ("cards", "moves", "reason"),
    [
        ("hand 1: 6C AH; hand 2: 7C", None, "proven-win"),
        ("hand 1: 6C; hand 2: 7C", "1 attack 6C", "proven-draw"),
        ("hand 1: 6C 8C; hand 2: AH", None, "proven-loss"),
        ("hand 1: 6C; hand 2: 7C", None, "only-move"),
    ],
)
def test_an_endgame_hint_says_what_is_proven(cards, moves, reason):
    assert advise(position(f"{cards}; trump: H; lead: 1", moves)[1], 1).reason == reason


@pytest.mark.parametrize("seats", [2, 3])
def test_a_hint_is_the_hard_bots_move_with_a_sentence(seats):
    for game, seat in turns(Options(deck=24), seats, 1, ["medium"]):
        knowledge = knowledge_of(game, seat)
        advice = advise(knowledge, 7)
        assert advice.move == choose("hard", knowledge, 7) and advice.reason in SENTENCES


def test_claims_about_hidden_cards_hold_of_the_real_ones():
    claims = set()
    for seed in range(20):
        for game, seat in turns(Options(), 2 + seed % 3, seed):
            now, knowledge = game.position, knowledge_of(game, seat)
            for move in candidates(knowledge.view):
                claims.add(reason := plain_reason(knowledge, move))
                if reason == "unanswerable":
                    assert not any(
                        c.beats(move.cards[0], now.trump) for c in now.hand(now.defender)
                    )
                if reason == "no-throw-in":
                    others = [card for s in now.seats if s != seat for card in now.hand(s)]
                    assert move.kind is Kind.BEAT
                    assert move.cards[1].rank not in {card.rank for card in others}
    assert {"unanswerable", "no-throw-in"} <= claims <= {*SENTENCES, None}
