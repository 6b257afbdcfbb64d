"""The easy bot: a beginner, who remembers nothing and does not look ahead."""

from random import Random

from durak_net.bots.endgame.choice import epaulette_move
from durak_net.bots.levels.greedy import greedy
from durak_net.engine import Kind, Move
from durak_net.engine.knowledge import Knowledge

_CARELESS = 0.5  # how often it plays its second cheapest card
_OVERLOOKS = 0.3  # how often it misses a chance to throw in or to transfer
_IN_SIGHT = 4  # with so few cards left, even a beginner plays for epaulettes


def easy(knowledge: Knowledge, rng: Random, careless: float = 1) -> Move:
    """`careless` multiplies its lapses."""
    view = knowledge.view
    if len(view.hand) <= _IN_SIGHT and (hanging := epaulette_move(knowledge)):
        return hanging
    usual = greedy(view)
    if usual.kind is Kind.ATTACK and view.table and rng.random() < _OVERLOOKS * careless:
        return view.legal[-1]
    if usual.kind in (Kind.TRANSFER, Kind.SHOW) and rng.random() < _OVERLOOKS * careless:
        return next((move for move in view.legal if move.kind is Kind.BEAT), usual)
    if usual.cards and rng.random() < _CARELESS * careless:
        # Even a beginner spends no trump where a plain card will do.
        alike = [
            move
            for move in view.legal
            if move != usual
            and move.kind is usual.kind
            and move.cards[-1].suit is not view.trump
            and (move.kind is not Kind.BEAT or move.cards[0] is usual.cards[0])
        ]
        return alike[0] if alike else usual
    return usual
