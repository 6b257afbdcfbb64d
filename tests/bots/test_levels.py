from itertools import chain, islice
from random import Random

import pytest

from durak_net.bots import choose, safe_move
from durak_net.bots.endgame import choice
from durak_net.bots.levels import hard, yardsticks
from durak_net.bots.roster import BOTS
from durak_net.bots.strength import MARKS
from durak_net.engine import Kind, Options
from durak_net.engine.knowledge import knowledge_of
from tests.bots.tables import position, turns
from tests.support.games import TABLES, redealt


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(choice, "DUEL_BUDGET", 1000)
    monkeypatch.setattr(choice, "CROWD_BUDGET", 1000)
    monkeypatch.setattr(hard, "FIRST_DEALS", 2)
    monkeypatch.setattr(hard, "MOST_DEALS", 2)
    monkeypatch.setattr(hard, "_reach", lambda view: hard.CROWD._replace(close=0))
    monkeypatch.setattr(yardsticks, "ENDGAME_BUDGET", 1000)
    monkeypatch.setattr(yardsticks, "SAMPLES", 2)


@pytest.mark.parametrize("bot", [*BOTS, "even:850", "even:1100"])
def test_every_bot_plays_any_table_to_the_end(bot, hasty):
    for seed, (options, seats) in enumerate(Random(bot).sample(TABLES, 12)):
        # `turns` plays each move through the engine, which refuses an illegal one.
        *_, (game, seat) = turns(options, seats, seed, bots=(bot, bot, "medium"))
        assert len(game.position.out) < seats and seat not in game.position.out


@pytest.mark.parametrize("bot", [*MARKS, "even:950", "blurred", "sampler", "greedy-solver"])
@pytest.mark.parametrize(
    ("options", "seats"),
    [
        (Options(), 2),
        (Options(variant="transfer"), 4),
        (Options(variant="transfer", teams="on", show_trump="on"), 4),
    ],
)
def test_moving_the_hidden_cards_never_changes_a_move(bot, options, seats, hasty):
    rng, moved = Random(1), 0
    for seed, (game, seat) in enumerate(turns(options, seats, 3)):
        other = redealt(game, seat, rng)
        moved += other.position.hands != game.position.hands
        ours, theirs = knowledge_of(game, seat), knowledge_of(other, seat)
        assert choose(bot, ours, seed) == choose(bot, theirs, seed)
    assert moved > 20


STOCK = "stock: 6S 7S 8S 9S 10S JS 10H 7D 10D JD KS 7H; lead: 1"
ENDGAME = "trump: H; lead: 1"
CLEAR_MOVES = {
    "leads a low plain card rather than an ace or a trump": (
        f"hand 1: 6C AD AS KH AH QH; hand 2: 7C 8C 9C QD KD 8H; {STOCK}",
        None,
        "1 attack 6C",
    ),
    "beats in suit rather than with a top trump": (
        f"hand 1: 6C AD AS 9H 8D QH; hand 2: 7C 9D QS QD KH AH; {STOCK}",
        "1 attack 6C",
        "2 beat 6C 7C",
    ),
    "gives no trump to a defender who is taking": (
        f"hand 1: AC AH 8D 9D 8C QH; hand 2: 7C 9C QS QD KD 6C; {STOCK}",
        "1 attack AC; 2 take",
        "1 pass",
    ),
    "gives a low card to a defender who is taking": (
        f"hand 1: 6C 6D 9H KD JC QS; hand 2: 7C 9C AS QD AD 8H; {STOCK}",
        "1 attack 6C; 2 take",
        "1 attack 6D",
    ),
    "transfers rather than spend the ace of trumps": (
        f"variant: transfer; hand 1: 8C AD AS 9H 9C QH; hand 2: 8D 9D QS QD KD AH; {STOCK}",
        "1 attack 8C",
        "2 transfer 8D",
    ),
    "leads the card that cannot be beaten before its last one": (
        f"hand 1: 6C AH; hand 2: 7C; {ENDGAME}",
        None,
        "1 attack AH",
    ),
    "beats with the card that allows no throw-in": (
        f"hand 1: 6C 7D; hand 2: 7C 9C; {ENDGAME}",
        "1 attack 6C",
        "2 beat 6C 9C",
    ),
    "beats with its last card for a draw": (
        f"hand 1: 6C; hand 2: AH; {ENDGAME}",
        "1 attack 6C",
        "2 beat 6C AH",
    ),
}


@pytest.mark.parametrize("bot", ["medium", "hard"])
@pytest.mark.parametrize("case", CLEAR_MOVES)
def test_the_clearly_right_move_is_found(bot, case):
    text, moves, right = CLEAR_MOVES[case]
    assert str(choose(bot, position(text, moves)[1], 1)) == right


@pytest.mark.parametrize("bot", ["medium", "greedy", "greedy-solver"])
def test_a_trump_is_shown_rather_than_spent(bot):
    cards = "hand 1: 9C AD AS KH 9D QH; hand 2: 9H 8D QS QD KD 6C"
    knowledge = position(f"variant: transfer; show-trump: on; {cards}; {STOCK}", "1 attack 9C")[1]
    assert str(choose(bot, knowledge, 1)) == "2 show 9H"
    assert {str(choose("easy", knowledge, seed)) for seed in range(20)} == {
        "2 show 9H",
        "2 beat 9C 9H",
    }


def test_easy_is_careless_but_never_absurd():
    careless = 0
    for deal in range(10):
        for seed, (game, seat) in enumerate(turns(Options(), 2, deal)):
            knowledge = knowledge_of(game, seat)
            move, view = choose("easy", knowledge, seed), knowledge.view
            careless += move != choose("greedy", knowledge, seed)
            plays = [other.cards[-1] for other in view.legal if other.cards]
            assert not (move.kind is Kind.TAKE and plays)
            if move.cards and move.cards[-1].suit is view.trump:
                assert all(card.suit is view.trump for card in plays)
    assert careless > 20


@pytest.mark.parametrize("bot", ["medium", "hard"])
def test_the_better_bots_lead_pairs_together(bot, hasty):
    games = (islice(turns(Options(), 2, seed, [bot]), 30) for seed in range(20))
    leads = (
        choose(bot, knowledge_of(*turn), 1) for turn in chain(*games) if not turn[0].position.table
    )
    assert any(len(lead.cards) > 1 for lead in leads)


def test_a_person_out_of_time_passes_if_they_can_and_else_plays_on():
    cards = f"hand 1: 8C 8D AH KH AS QH; hand 2: 9C 6C QS QD KD AD; {STOCK}"
    assert str(safe_move(position(cards, "1 attack 8C; 2 take")[1])) == "1 pass"
    assert str(safe_move(position(cards, "1 attack 8C")[1])) == "2 beat 8C 9C"
