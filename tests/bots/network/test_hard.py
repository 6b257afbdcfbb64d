"""How the hard bot chooses among moves that are nearly as good as each other."""

from random import Random

import pytest

from durak_net.bots.levels import hard
from durak_net.bots.levels.medium import medium
from durak_net.bots.network.lookahead import LookAhead
from durak_net.bots.scope import Scope
from durak_net.engine import parse_move
from tests.bots.tables import position

STOCK = "stock: 7D 8D 9D 10D JD QD 6C 7C 8C 9C JC 6H; lead: 1"
FOUR = (
    "hand 1: 6S 7S 8S 9S KD 7H; hand 2: QH AH 10C QC KC 6D; "
    f"hand 3: 10S JS QS 8H 9H AD; hand 4: KS AS AC 10H JH KH; {STOCK}"
)
TWO = f"hand 1: 7S 9S KD 7H 10C AC; hand 2: 8S QS 8H AH KC 6D; {STOCK}"


@pytest.mark.parametrize(
    ("deal", "scores", "chosen"),
    [
        (FOUR, {"beat 6S AH": 0.83, "beat 6S QH": 0.8}, "beat 6S QH"),
        (FOUR, {"beat 6S AH": 0.85, "beat 6S QH": 0.8}, "beat 6S AH"),
        (FOUR, {"beat 6S AH": 0.85, "take": 0.83, "beat 6S QH": 0.8}, "take"),
        (FOUR, {"beat 6S QH": 0.85, "take": 0.84}, "beat 6S QH"),
        (TWO, {"beat 7S 8H": 0.601, "beat 7S 8S": 0.6}, "beat 7S 8S"),
        (TWO, {"beat 7S 8H": 0.62, "beat 7S 8S": 0.6}, "beat 7S 8H"),
        (TWO, {"beat 7S QS": 0.602, "beat 7S 8S": 0.6}, "beat 7S 8S"),
        (TWO, {"beat 7S QS": 0.608, "beat 7S 8S": 0.6}, "beat 7S QS"),
        (TWO, {"take": 0.602, "beat 7S 8S": 0.6}, "beat 7S 8S"),
        (TWO, {"beat 7S AH": 0.605, "beat 7S QS": 0.6, "beat 7S 8S": 0.5}, "beat 7S QS"),
    ],
)
def test_an_odd_move_needs_a_gain_beyond_the_error(deal, scores, chosen):
    view = position(deal, "1 attack 6S" if deal is FOUR else "1 attack 7S")[1].view
    scores = {parse_move(f"2 {move}"): score for move, score in scores.items()}
    assert str(hard.plainest(view, scores)) == f"2 {chosen}"


def test_a_first_six_is_not_beaten_with_the_ace_of_trumps_when_the_queen_will_do():
    knowledge = position(FOUR, "1 attack 6S")[1]
    assert "2 beat 6S AH" not in {str(hard.hard(knowledge, Random(seed))) for seed in range(3)}


def test_the_look_ahead_stops_at_its_budget_of_positions(monkeypatch):
    looks = []

    def watched(*arguments):
        looks.append(LookAhead(*arguments))
        return looks[-1]

    monkeypatch.setattr(hard, "LookAhead", watched)
    # No move is ever far enough behind to drop.
    monkeypatch.setattr(hard, "DUEL", {52: hard.DUEL[52]._replace(unseen=1)})
    monkeypatch.setattr(hard, "_DEALS_A_CARD", 10_000)
    monkeypatch.setattr(hard, "MOST_DEALS", 10_000)
    hard.hard(position(TWO)[1], Random(1))
    assert hard.BUDGET / 3 < looks[0].positions < hard.BUDGET * 1.2


def test_under_a_rule_that_it_was_not_taught_it_plays_as_medium(monkeypatch):
    monkeypatch.setattr(hard, "SCOPE", Scope({}))
    monkeypatch.setattr(hard, "estimate", None)
    knowledge = position(f"variant: transfer; {TWO}")[1]
    assert hard.hard(knowledge, Random(1)) == medium(knowledge)
