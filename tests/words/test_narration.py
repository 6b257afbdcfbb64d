"""How the end of a game is told."""

import pytest

from durak_net.words.narration import tell_outcome
from tests.engine.positions import table

NAMES = ["Olga", "Nick", "Ann", "Bob"]


@pytest.mark.parametrize(
    ("hands", "moves", "options", "told"),
    [
        (("7C", "8C"), "1 attack 7C; 2 beat 7C 8C", {}, ["A draw: nobody is the fool."]),
        (("7C", "8S"), "1 attack 7C; 2 take", {}, ["Olga wins.", "Nick is the fool."]),
        (
            ("6C", "8S"),
            "1 attack 6C; 2 take",
            {},
            ["Olga wins.", "Nick is the fool.", "Nick gets an epaulette: 6♣."],
        ),
        (
            ("6C 6D", "8S 9S", "", "KS"),
            "1 attack 6C 6D; 2 take",
            {"teams": "on"},
            [
                "Olga and Ann win.",
                "Nick and Bob are the fools.",
                "Nick gets epaulettes on both shoulders: 6♣ 6♦.",
            ],
        ),
    ],
)
def test_the_result_names_each_side_and_the_epaulettes(hands, moves, options, told):
    assert tell_outcome(table(*hands, moves=moves, **options).position.outcome, NAMES) == told
