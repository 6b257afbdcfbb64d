"""Perfect play for two seats that know every card: the stock is empty, or down to the shown one.

The search tries to prove that one seat can force a win, or at least a draw. It gives up when its
budget of positions is spent. Transfers let a game go round in circles, so a line that goes on too
long without a discard counts against the seat with the claim. A proof is therefore always sound,
and the lack of one says nothing.

Seats move in the order of `waiting_for`. Throw-ins are tried one card at a time, which loses
nothing: the rest can always follow. A lead or a transfer is tried with every set of its rank
wherever that could stop a transfer.
"""

import functools
from collections.abc import Iterator
from itertools import combinations

from durak_net.bots.bits import BEATERS, PLAIN, SAME_RANK, can_cover, each, pack, ranks_of
from durak_net.bots.candidates import every_move
from durak_net.bots.scope import DEALING, SWITCH, Scope
from durak_net.engine import Move, Position, View, play, view_of
from durak_net.engine.bout_end import MOST_IDLE_BOUTS
from durak_net.engine.options import HAND
from durak_net.engine.position import cards_on

SCOPE = Scope(
    {
        **DEALING,
        "variant": ("throw-in", "transfer"),
        "first_five": SWITCH,
        "throwers": ("all", "neighbours"),
    }
    | {"teams": ("off",), "show_trump": ("off",), "first_transfer": ("on",), "draws": ("on",)},
    declines={
        "teams": ("on",),
        "show_trump": ("on",),
        "first_transfer": ("off",),
        "draws": ("off",),
    },
)
BUDGET = 300_000  # positions
# A line is too long when its run of bouts without a discard reaches a multiple of this. The
# count is the game's own, so a proof still stands after each move along it.
_PATIENCE = 10


def solvable(view: View) -> bool:
    return view.stock <= 1 and len(view.counts) - len(view.out) == 2 and SCOPE.covers(view.options)


def solve(position: Position, seat: int, budget: int = BUDGET) -> dict[Move, float | None]:
    """Each move's proven score: 1 for a win, 0.5 for a draw, 0 for the fool, None if unproven."""
    return prove(position, every_move(view_of(position, seat)), budget)


def prove(position: Position, moves: list[Move], budget: int) -> dict[Move, float | None]:
    """The same for the given moves. Each gets a share of the budget, and hands on what is left."""
    if not solvable(view_of(position, None)):
        return dict.fromkeys(moves)
    solver, scores = Solver(position, 0), {}
    for done, move in enumerate(moves):
        share = solver.budget = budget // (len(moves) - done)
        scores[move] = solver.score(move)
        budget -= share - solver.budget
    return scores


class Solver:
    """Claims about the moves of one position, which share a budget and a memory.

    Each method says whether its claim was proven, and may spend half of what is left on that.
    """

    def __init__(self, position: Position, budget: int) -> None:
        self.budget, self._position = budget, position
        self._searches = {easy: _Search(position, easy) for easy in (False, True)}
        if position.options.variant != "transfer":  # no circles, so it matters not who claims
            self._searches[True] = self._searches[False]

    def wins(self, move: Move) -> bool:
        return self._forces(move, mover=True, draw_will_do=False)

    def holds(self, move: Move) -> bool:
        """At least a draw."""
        return self._forces(move, mover=True, draw_will_do=True)

    def loses(self, move: Move) -> bool:
        return self._forces(move, mover=False, draw_will_do=False)

    def score(self, move: Move) -> float | None:
        if self.wins(move):
            return 1.0
        if self.loses(move):
            return 0.0
        drawn = self.holds(move) and self._forces(move, mover=False, draw_will_do=True)
        return 0.5 if drawn else None

    def best(self, moves: list[Move]) -> Move:
        """The first move that is proven to win; else the first that is not proven to lose."""
        safe = (move for move in moves if not self.loses(move))
        return next(filter(self.wins, moves), None) or next(safe, moves[0])

    def _forces(self, move: Move, *, mover: bool, draw_will_do: bool) -> bool:
        """A claim for the seat that makes the move, or for the other."""
        after = play(self._position, move)
        if after.over:
            return (after.fool != move.seat) == mover if after.fool else draw_will_do
        attacking, search = (after.attacker == move.seat) == mover, self._searches[draw_will_do]
        allowance = search.budget = self.budget // 2
        try:
            return search.attacker_succeeds(after, draw_will_do == attacking) == attacking
        except (_Spent, RecursionError):  # huge hands make very long lines
            return False
        finally:
            self.budget -= allowance - search.budget


class _Spent(Exception):
    pass


class _Search:
    """Each method says whether the attacker succeeds.

    `mine` is the attacker's hand and `theirs` the defender's. `easy` says that a draw will do for
    the attacker; it will do for exactly one seat, so it also tells the two apart. `room` is the
    cap less the attacks on the table, and `idle` counts the bouts since the last discard.
    """

    def __init__(self, position: Position, claimant_easy: bool) -> None:
        self.budget = 0
        self._stock = 0  # the shown card, until the line that is being searched draws it
        self._transfers = position.options.variant == "transfer"
        self._horizon = MOST_IDLE_BOUTS
        if self._transfers:
            self._horizon = (position.idle_bouts // _PATIENCE + 1) * _PATIENCE
        # The `easy` of the seat that succeeds at the horizon. The last one is a draw by the rules.
        self._stalls = self._horizon == MOST_IDLE_BOUTS or not claimant_easy
        self._memory: dict[int, tuple[bool, int]] = {}

    def attacker_succeeds(self, position: Position, easy: bool) -> bool:
        trump, cap, idle = position.trump, position.cap, position.idle_bouts
        mine = pack(position.hand(position.attacker), trump)
        theirs = pack(position.hand(position.defender), trump)
        table, unbeaten = pack(cards_on(position.table), trump), pack(position.unbeaten, trump)
        room, ranks = cap - len(position.table), ranks_of(table)
        self._stock = pack(position.stock, trump)
        if not table:
            return self._lead(mine, theirs, easy, idle, cap)
        if position.taking:
            return self._pile(mine, theirs | table, mine & ranks, position.room, easy, idle, cap)
        if not unbeaten:
            return self._throw(mine, theirs, table, ranks, room, easy, idle, cap)
        return self._answer(mine, theirs, table, unbeaten, ranks, room, easy, idle, cap)

    def _lead(self, mine: int, theirs: int, easy: bool, idle: int, cap: int) -> bool:
        if self._stock and min(mine.bit_count(), theirs.bit_count()) < HAND:
            return self._draw(mine, theirs, easy, idle, cap)
        if not mine or not theirs:
            return bool(theirs) or (easy and not mine)
        if idle >= self._horizon:
            return easy == self._stalls
        key = (((mine << 52 | theirs) << 3 | cap) << 1 | easy) << 1 | (self._stock > 0)
        if known := self._memory.get(key):
            success, when = known
            # Running out of bouts suits one seat: its success stands later, the other's earlier.
            stalled = success == (easy == self._stalls)
            if not self._transfers or (idle >= when if stalled else idle <= when):
                return success
        success = False
        for cards in self._leads(mine, theirs, cap):
            ranks, room = SAME_RANK[cards & -cards], cap - cards.bit_count()
            if success := self._answer(
                mine ^ cards, theirs, cards, cards, ranks, room, easy, idle, cap
            ):
                break
        self._memory[key] = success, idle
        return success

    def _draw(self, mine: int, theirs: int, easy: bool, idle: int, cap: int) -> bool:
        """The last bout's attacker draws first. That seat leads again only after a take."""
        card, self._stock = self._stock, 0
        if mine.bit_count() < HAND if idle else theirs.bit_count() >= HAND:
            success = self._lead(mine | card, theirs, easy, 0, cap)
        else:
            success = self._lead(mine, theirs | card, easy, 0, cap)
        self._stock = card
        return success

    def _leads(self, mine: int, theirs: int, cap: int) -> Iterator[int]:
        rest = mine
        while rest:
            card = rest & -rest
            rest ^= card
            if self._transfers and theirs & SAME_RANK[card] and rest & SAME_RANK[card]:
                most = min(cap, theirs.bit_count())
                yield from (card | more for more in _sets(rest & SAME_RANK[card], most - 1))
            yield card

    def _answer(
        self,
        mine: int,
        theirs: int,
        table: int,
        unbeaten: int,
        ranks: int,
        room: int,
        easy: bool,
        idle: int,
        cap: int,
    ) -> bool:
        """The defender transfers, beats or takes."""
        if not self.budget:
            raise _Spent
        self.budget -= 1
        if self._transfers and table == unbeaten and theirs & ranks:
            for cards in _sets(theirs & ranks, min(room, mine.bit_count() - table.bit_count())):
                both, left = table | cards, room - cards.bit_count()
                if self._answer(theirs ^ cards, mine, both, both, ranks, left, not easy, idle, cap):
                    return False
        attack = unbeaten & -unbeaten
        others = unbeaten ^ attack
        beaters = theirs & BEATERS[attack] if not others or can_cover(unbeaten, theirs) else 0
        while beaters:
            card = beaters & -beaters
            beaters ^= card
            hand, laid, wider = theirs ^ card, table | card, ranks | SAME_RANK[card]
            if others:
                success = self._answer(mine, hand, laid, others, wider, room, easy, idle, cap)
            else:
                success = self._throw(mine, hand, laid, wider, room, easy, idle, cap)
            if not success:
                return False
        room = min(room, theirs.bit_count() - unbeaten.bit_count())
        return self._pile(mine, theirs | table, mine & ranks, room, easy, idle, cap)

    def _throw(
        self,
        mine: int,
        theirs: int,
        table: int,
        ranks: int,
        room: int,
        easy: bool,
        idle: int,
        cap: int,
    ) -> bool:
        """All is beaten: the attacker throws in or passes."""
        cards = mine & ranks if room and theirs else 0
        while cards:
            card = cards & -cards
            cards ^= card
            if self._answer(
                mine ^ card, theirs, table | card, card, ranks, room - 1, easy, idle, cap
            ):
                return True
        return not self._lead(theirs, mine, not easy, 0, HAND)

    def _pile(
        self, mine: int, theirs: int, spare: int, room: int, easy: bool, idle: int, cap: int
    ) -> bool:
        """The defender takes: the attacker adds any of the spare cards, and leads again."""
        for cards in _sets(spare, room) if spare else ():
            if self._lead(mine ^ cards, theirs | cards, easy, idle + 1, cap):
                return True
        return self._lead(mine, theirs, easy, idle + 1, cap)


@functools.lru_cache(maxsize=256)  # one search asks for the same few again and again
def _sets(cards: int, most: int) -> tuple[int, ...]:
    """The subsets of 1 to `most` cards: first those without a trump, and the largest first."""
    sizes = range(min(most, cards.bit_count()), 0, -1)
    subsets = [sum(subset) for size in sizes for subset in combinations(each(cards), size)]
    return tuple(sorted(subsets, key=lambda subset: subset > PLAIN))
