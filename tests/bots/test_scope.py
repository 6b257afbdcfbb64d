import pytest

from durak_net.bots.endgame import solver
from durak_net.bots.levels import greedy
from durak_net.bots.scope import Scope
from durak_net.engine import Options
from durak_net.engine.options import CHOICES

SCOPES = {"the solver": solver.SCOPE, "the play-outs": greedy.SCOPE}


def unclassified(scope):
    return [
        (field, value)
        for field, values in CHOICES.items()
        for value in values
        if (value in scope.models.get(field, ())) == (value in scope.declines.get(field, ()))
    ]


@pytest.mark.parametrize("copy", SCOPES)
def test_every_value_of_every_option_is_either_modelled_or_declined(copy):
    assert unclassified(SCOPES[copy]) == []


def test_what_is_not_listed_is_covered_only_at_its_default():
    scope = Scope({"deck": (24, 36)}, declines={"deck": (52,)})
    assert scope.covers(Options(deck=24))
    assert not scope.covers(Options(deck=52))
    assert not scope.covers(Options(variant="transfer"))
    assert {("deck", 28), ("variant", "transfer")} <= set(unclassified(scope))
    assert ("deck", 52) not in unclassified(scope)
