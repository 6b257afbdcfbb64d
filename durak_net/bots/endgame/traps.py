"""Hope in an endgame that cannot be won by force: most people just play their cheapest card."""

from durak_net.bots.obvious import cheapest_of
from durak_net.engine import Move, Position, legal_moves, play, view_of, waiting_for

_BUDGET = 1000  # positions


def find_trap(position: Position, moves: list[Move], budget: int = _BUDGET) -> Move | None:
    """The first move after which there is a way to win, if the other seat plays greedily."""
    if len(moves) == 1:
        return None
    seen: set[object] = set()
    for tried, move in enumerate(moves, 1):
        lines = [(position, move)]
        while lines and len(seen) < min(budget, _BUDGET) * (tried + 2) // (len(moves) + 2):
            now = play(*lines.pop())
            while not now.over and (other := waiting_for(now)[0]) != move.seat:
                view = view_of(now, other)
                now = play(now, cheapest_of(view.legal, view))
            if (outcome := now.outcome) and outcome.score(move.seat) == 1:
                return move
            key = (*map(frozenset, now.hands), frozenset(now.table), now.attacker, now.taking)
            if key not in seen:
                seen.add(key)
                lines += [(now, reply) for reply in reversed(legal_moves(now, move.seat))]
    return None
