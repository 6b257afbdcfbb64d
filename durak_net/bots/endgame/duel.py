"""The search for two seats that know every card: a copy of the rules on bits, for speed.

It tries to prove that one seat, the claimant, can force a goal. Transfers let a game go round in
circles, so a line that goes on too long without a discard counts against the claimant. A proof is
therefore always sound, and the lack of one says nothing.

Throw-ins are tried one card at a time, which loses nothing: the rest can always follow. A lead or
a transfer is tried with every set of its rank wherever that could stop a transfer.
"""

import functools
from collections.abc import Iterator
from itertools import combinations

from durak_net.bots import bits
from durak_net.bots.bits import BEATERS, LOWER, PLAIN, SAME_RANK, TRUMPS, can_cover, each, pack
from durak_net.bots.endgame.goal import Goal
from durak_net.bots.scope import DEALING, SWITCH, Scope
from durak_net.engine import Position
from durak_net.engine.bout_end import MOST_IDLE_BOUTS
from durak_net.engine.cards import deck_of
from durak_net.engine.options import HAND
from durak_net.engine.position import cards_on

SCOPE = Scope(
    {
        **DEALING,
        "variant": ("throw-in", "transfer"),
        "first_five": SWITCH,
        "show_trump": SWITCH,
        "draws": SWITCH,
        # With two seats left these make no difference, and a first bout has more cards in play.
        "throwers": ("all", "neighbours"),
        "teams": SWITCH,
        "first_transfer": SWITCH,
    }
)
# A line is too long when its run of bouts without a discard reaches a multiple of this. The
# count is the game's own, so a proof still stands after each move along it.
_PATIENCE = 10
_NEVER = 99  # more idle bouts than a game can have


class Spent(Exception):
    """The budget of positions has run out."""


class Duel:
    """Each private method says whether the attacker succeeds.

    `mine` is the attacker's hand and `theirs` the defender's. `ours` says that the attacker is the
    claimant. `room` is the cap less the attacks on the table, and `idle` counts the bouts since
    the last discard.
    """

    def __init__(self, root: Position, goal: Goal) -> None:
        options, idle = root.options, root.idle_bouts
        self.budget = 0
        self._transfers = options.variant == "transfer"
        self._shows = options.show_trump == "on"
        self._draws, self._draw_will_do = options.draws == "on", goal is Goal.DRAW
        self._epaulettes = max(goal, 0)
        self._sixes = SAME_RANK[pack(deck_of(options.deck)[:1], root.trump)]
        patience = _PATIENCE if self._transfers else MOST_IDLE_BOUTS
        self._horizon = min((idle // patience + 1) * patience, MOST_IDLE_BOUTS)
        # The last horizon is a draw by the rules.
        self._stall_will_do = self._draw_will_do and self._horizon == MOST_IDLE_BOUTS
        # A proof stands at any lower `idle * haste`, and a failure at any higher.
        timeless = not self._transfers and idle + options.deck - len(root.discard) < self._horizon
        self._haste = 0 if timeless else -1 if self._stall_will_do else 1
        self._proofs: dict[int, int] = {}
        self._failures_if_bold: tuple[dict[int, int], dict[int, int]] = ({}, {})
        self._failures, self._bold = self._failures_if_bold[False], False
        self._stock = 0  # the shown card, until the line that is being searched draws it

    def forces(self, position: Position, claimant: int, bold: bool = False) -> bool:
        """A `bold` claimant never takes what it can beat, and gives a taker every plain card that
        it can. Few proofs need more, and a search that fails ends far sooner."""
        self._failures, self._bold = self._failures_if_bold[bold], bold
        ours = position.attacker == claimant
        return self._start(position, ours) == ours

    def spend(self, positions: int) -> None:
        if self.budget < positions:
            raise Spent
        self.budget -= positions

    def _start(self, position: Position, ours: bool) -> bool:
        trump, cap, idle = position.trump, position.cap, position.idle_bouts
        mine = pack(position.hand(position.attacker), trump)
        theirs = pack(position.hand(position.defender), trump)
        table, unbeaten = pack(cards_on(position.table), trump), pack(position.unbeaten, trump)
        room, ranks = cap - len(position.table), _ranks_of(table)
        self._stock = pack(position.stock, trump)
        if not table:
            return self._lead(mine, theirs, ours, idle, cap)
        if position.taking:
            room = position.room
            if self._epaulettes and ours and self._hangs(mine, 0, unbeaten, ranks, room):
                return True
            return self._pile(mine, theirs | table, mine & ranks, room, ours, idle, cap)
        if not unbeaten:
            return self._throw(mine, theirs, table, ranks, room, ours, idle, cap)
        if self._transfers and table == unbeaten:
            shown = pack([position.shown_trump] if position.shown_trump else [], trump)
            return self._parry(mine, theirs, table, shown, ours, idle, cap)
        return self._beat(mine, theirs, table, unbeaten, ranks, room, ours, idle, cap)

    def _lead(self, mine: int, theirs: int, ours: bool, idle: int, cap: int) -> bool:
        if self._stock and min(mine.bit_count(), theirs.bit_count()) < HAND:
            return self._draw(mine, theirs, ours, idle, cap)
        if self._epaulettes:  # only `_hangs` can end this search well
            sixes = ((mine if ours else theirs) | self._stock) & self._sixes
            if not mine or not theirs or sixes.bit_count() < self._epaulettes:
                return not ours
        if not mine or not theirs:
            # If both are empty, this seat has just beaten the last card.
            return bool(theirs) or (not mine and self._draws and ours == self._draw_will_do)
        if idle >= self._horizon:
            return ours == self._stall_will_do
        key = (((mine << 52 | theirs) << 3 | cap) << 1 | ours) << 1 | (self._stock > 0)
        when = idle * self._haste
        if when <= self._proofs.get(key, -_NEVER):
            return ours
        if when >= self._failures.get(key, _NEVER):
            return not ours
        success = self._runs_out(mine, theirs, idle)
        for cards in () if success else self._leads(mine, theirs, cap):
            ranks, room, rest = SAME_RANK[cards & -cards], cap - cards.bit_count(), mine ^ cards
            if self._transfers and theirs & ranks:
                success = self._parry(rest, theirs, cards, 0, ours, idle, cap)
            else:
                success = self._beat(rest, theirs, cards, cards, ranks, room, ours, idle, cap)
            if success:
                break
        (self._proofs if success == ours else self._failures)[key] = when
        return success

    def _runs_out(self, mine: int, theirs: int, idle: int) -> bool:
        """Whether all the attacker's cards but one must be taken. The last then needs no luck."""
        weak, count = mine & _beaten_by(theirs), mine.bit_count()
        if weak & (weak - 1) or self._stock or self._epaulettes or idle + count > self._horizon:
            return False
        if count == 1:
            return not weak or theirs.bit_count() > 1
        if not self._transfers:
            return True
        weak |= mine & _ranks_of(theirs)
        return not weak & (weak - 1) and _ranks_of(mine).bit_count() == 4 * count

    def _draw(self, mine: int, theirs: int, ours: bool, idle: int, cap: int) -> bool:
        """The last bout's attacker draws first. That seat leads again only after a take."""
        card, self._stock = self._stock, 0
        if mine.bit_count() < HAND if idle else theirs.bit_count() >= HAND:
            success = self._lead(mine | card, theirs, ours, 0, cap)
        else:
            success = self._lead(mine, theirs | card, ours, 0, cap)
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

    def _parry(
        self, mine: int, theirs: int, table: int, shown: int, ours: bool, idle: int, cap: int
    ) -> bool:
        """Nothing is beaten yet, so the defender may also transfer or show the trump."""
        ranks, attacks = SAME_RANK[table & -table], table.bit_count()
        if not self._beat(mine, theirs, table, table, ranks, cap - attacks, ours, idle, cap):
            return False
        same, spare = theirs & ranks, mine.bit_count() - attacks
        for cards in _sets(same, spare) if same else ():
            if cards != shown and self._parry(
                theirs ^ cards, mine, table | cards, shown, not ours, idle, cap
            ):
                return False
        if self._shows and spare >= 0 and (trump := same & TRUMPS & ~shown):
            return not self._parry(theirs, mine, table, trump, not ours, idle, cap)
        return True

    def _beat(
        self,
        mine: int,
        theirs: int,
        table: int,
        unbeaten: int,
        ranks: int,
        room: int,
        ours: bool,
        idle: int,
        cap: int,
    ) -> bool:
        """The defender beats or takes."""
        if not self.budget:
            raise Spent
        self.budget -= 1
        attack = unbeaten & -unbeaten
        others = unbeaten ^ attack
        if beaters := theirs & BEATERS[attack] if not others or can_cover(unbeaten, theirs) else 0:
            safe = ranks | ~_ranks_of(mine)  # first the cards that let nothing new be thrown in
            while beaters:
                card = beaters & safe or beaters
                card &= -card
                beaters ^= card
                hand, laid, wider = theirs ^ card, table | card, ranks | SAME_RANK[card]
                if others:
                    success = self._beat(mine, hand, laid, others, wider, room, ours, idle, cap)
                else:
                    success = self._throw(mine, hand, laid, wider, room, ours, idle, cap)
                if not success:
                    return False
            if self._bold and not ours:
                return True
        room = min(room, theirs.bit_count() - unbeaten.bit_count())
        if self._epaulettes and ours and self._hangs(mine, theirs, unbeaten, ranks, room):
            return True
        return self._pile(mine, theirs | table, mine & ranks, room, ours, idle, cap)

    def _throw(
        self,
        mine: int,
        theirs: int,
        table: int,
        ranks: int,
        room: int,
        ours: bool,
        idle: int,
        cap: int,
    ) -> bool:
        """All is beaten: the attacker throws in or passes."""
        cards = mine & ranks if room and theirs else 0
        while cards:
            card = cards & -cards
            cards ^= card
            if self._beat(
                mine ^ card, theirs, table | card, card, ranks, room - 1, ours, idle, cap
            ):
                return True
        return not self._lead(theirs, mine, not ours, 0, HAND)

    def _pile(
        self, mine: int, theirs: int, spare: int, room: int, ours: bool, idle: int, cap: int
    ) -> bool:
        """The defender takes: the attacker adds any of the spare cards, and leads again."""
        for cards in _sets(spare, room) if spare else ():
            if self._lead(mine ^ cards, theirs | cards, ours, idle + 1, cap):
                return True
            if self._bold and ours and cards <= PLAIN:
                return False
        return self._lead(mine, theirs, ours, idle + 1, cap)

    def _hangs(self, mine: int, theirs: int, unbeaten: int, ranks: int, room: int) -> bool:
        """Whether a take ends the game with the epaulettes, whichever sixes are beaten first."""
        if self._stock or mine & ~ranks or mine.bit_count() > room:
            return False
        parts = _sets(unbeaten & self._sixes, unbeaten.bit_count() - 1)
        saved = max((part.bit_count() for part in parts if can_cover(part, theirs)), default=0)
        return ((mine | unbeaten) & self._sixes).bit_count() - saved >= self._epaulettes


# One search asks these about the same few hands again and again.
_ranks_of = functools.lru_cache(maxsize=8192)(bits.ranks_of)


@functools.lru_cache(maxsize=8192)
def _beaten_by(hand: int) -> int:
    beaten = PLAIN if hand & TRUMPS else 0
    for card in each(hand):
        beaten |= LOWER[card]
    return beaten


@functools.lru_cache(maxsize=1024)
def _sets(cards: int, most: int) -> tuple[int, ...]:
    """The subsets of 1 to `most` cards: first those without a trump, and the largest first."""
    sizes = range(min(most, cards.bit_count()), 0, -1)
    subsets = [sum(subset) for size in sizes for subset in combinations(each(cards), size)]
    return tuple(sorted(subsets, key=lambda subset: subset > PLAIN))
