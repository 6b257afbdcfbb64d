"""A position as the JSON object that `durak replay --json` prints."""

from durak_net.engine.position import Position
from durak_net.engine.rules import legal_moves


def report(position: Position, move: int) -> dict[str, object]:
    outcome = position.outcome
    return {
        "move": move,
        "hands": position.hands,
        "stock": len(position.stock),
        "table": position.table,
        "attacker": None if position.over else position.attacker,
        "defender": None if position.over else position.defender,
        "taking": position.taking,
        "out": position.out,
        "over": position.over,
        "fool": position.fool,
        "fools": outcome.fools if outcome else (),
        "epaulettes": outcome.epaulettes if outcome else 0,
        "legal": [str(move) for seat in position.seats for move in legal_moves(position, seat)],
        "trump": position.trump,
        "winner": position.winner,
    }
