"""Proofs about the moves of an endgame: the stock is empty, or down to the shown card.

Work is counted in positions, never in time, so the same question always gets the same answer.
"""

from durak_net.bots.candidates import every_move
from durak_net.bots.endgame.crowd import Crowd
from durak_net.bots.endgame.duel import SCOPE, Duel, Spent
from durak_net.bots.endgame.goal import Goal
from durak_net.engine import Move, Position, View, play, view_of

BUDGET = 300_000  # positions
CROWD_CARDS = 10  # with three seats or more, the most cards in the hands that are worth a search
_FIRST_ROUND = 300  # positions for the first move, when several take turns


def solvable(view: View) -> bool:
    """Whether two seats are left, who can count each other's cards, under rules that we model."""
    return searchable(view) and len(view.counts) - len(view.out) == 2


def searchable(view: View) -> bool:
    """The same, or a small endgame of more seats, who may not know how the cards lie."""
    small = len(view.counts) - len(view.out) == 2 or sum(view.counts) + view.stock <= CROWD_CARDS
    return view.stock <= 1 and small and SCOPE.covers(view.options)


def solve(position: Position, seat: int, budget: int = BUDGET) -> dict[Move, float | None]:
    """Each move's proven score with open hands: 1, 0.5 for a draw, 0, or None if unproven."""
    return prove(position, every_move(view_of(position, seat)), budget)


def prove(position: Position, moves: list[Move], budget: int) -> dict[Move, float | None]:
    """The same for the given moves. Each gets a share of the budget, and hands on what is left."""
    if not searchable(view_of(position, None)):
        return dict.fromkeys(moves)
    solver, scores = Solver(position, 0), {}
    for done, move in enumerate(moves):
        share = solver.budget = budget // (len(moves) - done)
        scores[move] = solver.score(move)
        budget -= share - solver.budget
    return scores


class Solver:
    """Claims about the moves of one position, which share a budget and a memory.

    A method that says whether a claim was proven may spend half of what is left on it.
    """

    def __init__(self, position: Position, budget: int) -> None:
        self.budget, self._position = budget, position
        self._two_left = len(position.hands) - len(position.out) == 2
        self._searches: dict[Goal, tuple[Duel, Crowd]] = {}
        self._all_ways = [True, False] if self._two_left else [False]  # bold, and then in full
        # By move, claimant and goal: the ways of searching that are still to be tried.
        self._ways: dict[tuple[Move, int, Goal], list[bool]] = {}

    def forces(self, move: Move, goal: Goal, most: int | None = None) -> bool:
        return self._proves(move, move.seat, goal, self.budget // 2 if most is None else most)

    def wins(self, move: Move) -> bool:
        return self.forces(move, Goal.WIN)

    def holds(self, move: Move) -> bool:
        """At least a draw."""
        return self.forces(move, Goal.DRAW)

    def loses(self, move: Move) -> bool:
        return self._other_side_forces(move, Goal.WIN)

    def may_force(self, move: Move, goal: Goal) -> bool:
        """False once a search has run to its end and found no proof."""
        return self._ways.get((move, move.seat, goal)) != []

    def score(self, move: Move) -> float | None:
        if self.wins(move):
            return 1.0
        if self.loses(move):
            return 0.0
        return 0.5 if self.holds(move) and self._other_side_forces(move, Goal.DRAW) else None

    def best(self, moves: list[Move]) -> Move:
        """The first move that is proven to win; else the first that is not proven to lose."""
        safe = (move for move in moves if not self.loses(move))
        return next(filter(self.wins, moves), None) or next(safe, moves[0])

    def find(self, moves: list[Move], goal: Goal, most: int) -> Move | None:
        """A move that forces the goal. The moves take ever longer turns, so that one that is hard
        to judge cannot starve the rest; the earlier in the list, the longer its turns."""
        floor, turn = self.budget - min(most, self.budget), _FIRST_ROUND
        while moves := [move for move in moves if self.may_force(move, goal)]:
            # A move that has failed the bold search will most likely fail the full one too.
            doubtful = [m for m in moves if self._ways_for(m, m.seat, goal) != self._all_ways]
            for place, move in enumerate(sorted(moves, key=doubtful.__contains__), 1):
                share = turn // place // (4 if move in doubtful else 1)
                if self.forces(move, goal, min(share, self.budget - floor)):
                    return move
            if turn > 8 * most:
                break
            turn *= 2
        return None

    def _other_side_forces(self, move: Move, goal: Goal) -> bool:
        """Never claimed of several seats that each play for themselves."""
        position = self._position
        if not self._two_left and position.options.teams == "off":
            return False
        team = position.options.team_of(move.seat, len(position.hands))
        rival = next(seat for seat in position.clockwise_from(move.seat) if seat not in team)
        return self._proves(move, rival, goal, self.budget // 2)

    def _ways_for(self, move: Move, claimant: int, goal: Goal) -> list[bool]:
        return self._ways.setdefault((move, claimant, goal), self._all_ways.copy())

    def _proves(self, move: Move, claimant: int, goal: Goal, allowance: int) -> bool:
        after, ways = play(self._position, move), self._ways_for(move, claimant, goal)
        if goal not in self._searches:
            duel = Duel(self._position, goal)
            self._searches[goal] = duel, Crowd(self._position, goal, duel)
        duel, crowd = self._searches[goal]
        duel.budget = allowance
        try:
            while ways:
                if outcome := after.outcome:
                    proven = goal.met(outcome, claimant)
                elif self._two_left:
                    proven = duel.forces(after, claimant, bold=ways[0])
                else:
                    proven = crowd.forces(after, claimant)
                if proven:
                    return True
                del ways[0]
        except (Spent, RecursionError):  # huge hands make very long lines
            pass
        finally:
            self.budget -= allowance - duel.budget
        return False
