"""The hard bot: the network's best move, unless the solver knows better."""

from random import Random

from durak_net.bots.bits import can_cover, pack
from durak_net.bots.candidates import candidates, every_move
from durak_net.bots.endgame.solver import Solver, solvable
from durak_net.bots.endgame.traps import find_trap
from durak_net.bots.network.model import estimate
from durak_net.engine import Kind, Move, Position, View
from durak_net.engine.knowledge import Knowledge, imagine
from durak_net.engine.position import unbeaten_on

ENDGAME_BUDGET = 80_000
_TOGETHER = 0.002  # when it costs next to nothing, play a pair at once, as people do


def hard(knowledge: Knowledge, rng: Random) -> Move:
    view = knowledge.view
    endgame = solvable(view)
    moves = every_move(view) if endgame else candidates(view)
    moves = [move for move in moves if not _futile(move, view)]
    if len(moves) == 1:
        return moves[0]
    scores = estimate(knowledge, moves)
    moves.sort(key=lambda move: -scores[move] * (1 + _TOGETHER * (len(move.played) > 1)))
    return _endgame(imagine(knowledge, rng), moves) if endgame else moves[0]


def _endgame(position: Position, moves: list[Move]) -> Move:
    """A proven win if there is one. Failing that, a trap, as long as it risks nothing."""
    solver = Solver(position, ENDGAME_BUDGET)
    if win := next(filter(solver.wins, moves), None):
        return win
    hopeful = [move for move in moves if not solver.loses(move)]
    if hopeful and not solver.holds(hopeful[0]):
        return hopeful[0]  # too large to solve
    equal = list(filter(solver.holds, hopeful)) or hopeful or moves
    return find_trap(position, equal) or equal[0]


def _futile(move: Move, view: View) -> bool:
    """A beat after which the rest of the attack must be taken anyway."""
    if move.kind is not Kind.BEAT:
        return False
    attack, card = move.cards
    rest = pack(set(unbeaten_on(view.table)) - {attack}, view.trump)
    return not can_cover(rest, pack(set(view.hand) - {card}, view.trump))
