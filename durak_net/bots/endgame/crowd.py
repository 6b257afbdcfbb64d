"""The search for three seats or more, with every hand open. It plays through the engine.

Every seat outside the claimant's team works against it, and wins every race to throw in. Once two
seats are left, the duel's far quicker search takes over.
"""

from collections.abc import Iterable

from durak_net.bots.bits import bit_of
from durak_net.bots.candidates import every_move
from durak_net.bots.endgame.duel import Duel
from durak_net.bots.endgame.goal import Goal
from durak_net.engine import Kind, Move, Position, legal_moves, play, view_of, waiting_for
from durak_net.engine.bout_end import MOST_IDLE_BOUTS

COST = 12  # a move in the engine takes as long as so many of the duel's positions
_PATIENCE = 5  # as in the duel, but three seats can hand cards round even without transfers


class Crowd:
    def __init__(self, root: Position, goal: Goal, duel: Duel) -> None:
        self._goal, self._duel, self._price = goal, duel, bit_of(root.trump)
        self._transfers = root.options.variant == "transfer"
        self._horizon = min((root.idle_bouts // _PATIENCE + 1) * _PATIENCE, MOST_IDLE_BOUTS)
        self._proofs: dict[object, int] = {}  # each stands with fewer idle bouts too
        self._failures: dict[object, int] = {}  # and each of these with more

    def forces(self, position: Position, claimant: int) -> bool:
        team, idle = position.options.team_of(claimant, len(position.hands)), position.idle_bouts
        if idle >= self._horizon:
            return False
        if outcome := position.outcome:
            return self._goal.met(outcome, claimant)
        if position.table:
            return self._choose(position, team)
        playing = [seat for seat in team if seat not in position.out]
        if not playing:
            return self._goal <= Goal.WIN
        if len(position.hands) - len(position.out) == 2:
            return self._duel.forces(position, playing[0])
        key = (*map(frozenset, position.hands), position.attacker, position.defending_place, team)
        if idle <= self._proofs.get(key, -1):
            return True
        if idle >= self._failures.get(key, MOST_IDLE_BOUTS):
            return False
        success = self._choose(position, team)
        (self._proofs if success else self._failures)[key] = idle
        return success

    def _choose(self, position: Position, team: tuple[int, ...]) -> bool:
        def succeeds(move: Move) -> bool:
            self._duel.spend(COST)
            return self.forces(play(position, move), team[0])

        mover = waiting_for(position)[0]
        if mover not in team:
            return all(map(succeeds, self._cheapest_first(legal_moves(position, mover))))
        moves: Iterable[Move] = legal_moves(position, mover)
        open_to_transfer = self._transfers and len(position.unbeaten) == len(position.table)
        if open_to_transfer and not position.taking:  # where cards played together can matter
            moves = every_move(view_of(position, mover))
        if not any(map(succeeds, self._cheapest_first(moves))):
            return False
        if not position.settled and not open_to_transfer:
            return True  # a card thrown in now would do no more than the same card later
        rivals = [seat for seat in position.throwers if seat not in team]
        early = [move for seat in rivals for move in legal_moves(position, seat)]
        return all(succeeds(move) for move in early if move.kind is Kind.ATTACK)

    def _cheapest_first(self, moves: Iterable[Move]) -> list[Move]:
        return sorted(moves, key=lambda m: self._price[m.own[0]] if m.cards else 1 << 52)
