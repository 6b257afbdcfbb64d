"""What the bots make of the solver's proofs."""

from durak_net.bots.candidates import every_move
from durak_net.bots.endgame.crowd import COST
from durak_net.bots.endgame.deals import possible_deals
from durak_net.bots.endgame.goal import Goal
from durak_net.bots.endgame.solver import Solver, solvable
from durak_net.bots.endgame.traps import find_trap
from durak_net.bots.obvious import departs, obvious_move
from durak_net.engine import Move, Position, View
from durak_net.engine.cards import deck_of
from durak_net.engine.knowledge import Knowledge
from durak_net.engine.position import unbeaten_on

DUEL_BUDGET, CROWD_BUDGET = 85_000, 40_000  # positions
GLANCE = 1000  # what a bot may spend on a deal without leaving the host's loop
_HUGE = 24  # cards in the hands, past which positions are slower and proofs are quick or hopeless
_HOPEFUL = 0.55  # an estimate for which an unsolved move is worth more than a proven draw


def endgame_move(knowledge: Knowledge, chances: dict[Move, float]) -> Move | None:
    """The hard bot's move, given its estimates, best first. None if a search adds nothing."""
    view, deals = knowledge.view, possible_deals(knowledge)
    if not deals:
        return None
    moves = list(dict.fromkeys([*chances, *every_move(view)]))
    budget = (DUEL_BUDGET if solvable(view) else CROWD_BUDGET) // len(deals)
    if sum(view.counts) > _HUGE:
        budget //= 2
    solvers = [Solver(deal, budget) for deal in deals]
    if hanging := _hanging(view, solvers, moves, max(budget // 20, GLANCE // 2)):
        return hanging
    if win := _sure(solvers, moves, Goal.WIN, budget * 4 // 5):
        if departs(view, win):  # a win is a win, so make it the plain way where that will do
            return _sure(solvers, [obvious_move(view)], Goal.WIN, budget // 50) or win
        return win
    if solvable(view):
        return _without_a_win(deals[0], solvers[0], moves, chances)
    return _likeliest(view, solvers, chances)


def epaulette_move(knowledge: Knowledge) -> Move | None:
    """A move that can be seen at a glance to win and to hang epaulettes."""
    view = knowledge.view
    deals = possible_deals(knowledge) if not view.stock and _sixes(view) else []
    solvers = [Solver(deal, GLANCE) for deal in deals]
    return _hanging(view, solvers, every_move(view), GLANCE // 2) if deals else None


def _sixes(view: View) -> int:
    """How many cards of the deck's lowest rank this seat could leave on the defender."""
    transfers = view.options.variant == "transfer"
    laid = unbeaten_on(view.table) if view.seat != view.defender or transfers else ()
    lowest = deck_of(view.options.deck)[0].rank
    return sum(card.rank == lowest for card in (*view.hand, *laid))


def _hanging(view: View, solvers: list[Solver], moves: list[Move], most: int) -> Move | None:
    goals = [goal for goal in (Goal.TWO_EPAULETTES, Goal.ONE_EPAULETTE) if goal <= _sixes(view)]
    return next(filter(None, (_sure(solvers, moves, goal, most) for goal in goals)), None)


def _sure(solvers: list[Solver], moves: list[Move], goal: Goal, most: int) -> Move | None:
    """A move that forces the goal however the cards lie. Each solver has one of the deals."""
    first, *others = solvers
    floor = first.budget - most
    while move := first.find(moves, goal, first.budget - floor):
        if all(other.forces(move, goal, min(most, other.budget)) for other in others):
            return move
        moves = [other for other in moves if other != move]
    return None


def _without_a_win(
    position: Position, solver: Solver, moves: list[Move], chances: dict[Move, float]
) -> Move:
    """The best estimate that is not proven to lose; or a draw; or a trap that risks nothing."""
    moves.sort(key=lambda m: not (solver.may_force(m, Goal.WIN) and chances.get(m, 0) > _HOPEFUL))
    first = next((at for at, move in enumerate(moves) if not solver.loses(move)), None)
    if first is not None:
        move = moves[first]
        if solver.may_force(move, Goal.WIN) and chances.get(move, 0) > _HOPEFUL:
            return move  # too large to solve
        moves = list(filter(solver.holds, moves[first:])) or [move]
    return find_trap(position, moves, solver.budget // (2 * COST)) or moves[0]


def _likeliest(view: View, solvers: list[Solver], chances: dict[Move, float]) -> Move | None:
    """The move that does best over the deals, if each has been searched to the end."""

    def worth(solver: Solver, move: Move) -> float:
        if solver.wins(move):
            return 1.0
        # Teams play against each other, but single seats have no reason to gang up.
        unforced = chances[move] if view.options.teams == "off" else 0.0
        return max(unforced, 0.5 * solver.holds(move))

    totals = {move: sum(worth(solver, move) for solver in solvers) for move in chances}
    best, favourite = max(totals, key=totals.__getitem__), next(iter(totals))
    settled = all(s.wins(favourite) or not s.may_force(favourite, Goal.WIN) for s in solvers)
    proven = any(solver.holds(best) for solver in solvers)
    return best if settled and proven else None
