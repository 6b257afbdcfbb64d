"""The greedy yardstick, twice: as a bot, and as a whole table of them on bits, for play-outs.

Greedy plays its lowest legal card (trumps last, ties by suit, a transfer before a beat with the
same card), takes only when it must, and throws in trumps only once the stock is empty.
"""

import functools

from durak_net.bots.bits import BEATERS, PLAIN, SAME_RANK, bit_of, each, pack, ranks_of
from durak_net.bots.scope import DEALING, SWITCH, Scope
from durak_net.engine import Kind, Move, Position, View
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


def greedy(view: View) -> Move:
    bit = bit_of(view.trump)

    def price(move: Move) -> tuple[int, int]:
        # A card that beats several attacks is spent on the highest.
        return bit[move.cards[-1]], -bit[move.cards[0]] if move.kind is Kind.BEAT else -(1 << 52)

    plays = [move for move in view.legal if move.cards]
    if view.table and view.stock and view.seat != view.defender:
        plays = [move for move in plays if move.cards[0].suit is not view.trump]
    return min(plays, key=price) if plays else view.legal[-1]


class PlayOut:
    """Greedy in every seat, from a position whose hands and stock can be dealt anew each time."""

    def __init__(self, position: Position) -> None:
        table = pack(cards_on(position.table), position.trump)
        self._bout = (
            *(seat - 1 for seat in (position.opener, position.attacker, position.defender)),
            *(table, pack(position.unbeaten, position.trump), ranks_of(table)),
            *(len(position.table), position.cap, position.idle_bouts),
        )
        self._position = position
        self._seats = [seat - 1 for seat in position.seats if seat not in position.out]
        self._passed = tuple(seat - 1 for seat in position.passed)
        self._after = _rings(tuple(self._seats))
        self._draw_order = {
            opener: {
                defender: [*sorted(others, key=opener.__ne__), defender]
                for defender, others in self._after.items()
            }
            for opener in self._seats
        }

    def run(self, hands: list[int], stock: list[int]) -> list[int]:
        """Returns the seats, from 0, that are left at the end: the fool, or those who draw.

        Both lists are used up, the stock from its end. This is one long function because the
        sampler spends all its time here.
        """
        opener, attacker, defender, table, unbeaten, ranks, attacks, cap, idle = self._bout
        options, taking = self._position.options, self._position.taking
        transfers, everyone = options.variant == "transfer", options.throwers == "all"
        seats, passed = self._seats, self._passed
        after, draw_order = self._after, self._draw_order
        while True:
            hand = hands[defender]
            while True:
                if not table:
                    table = unbeaten = hands[attacker] & -hands[attacker]
                    hands[attacker] ^= table
                    ranks, attacks = SAME_RANK[table], 1
                while unbeaten and not taking:
                    passed = ()
                    attack, card = unbeaten, 0
                    if unbeaten in BEATERS:
                        card = hand & BEATERS[attack]
                        card &= -card
                    else:
                        attack, card = _cheapest_beat(unbeaten, hand)
                    if transfers and table == unbeaten and (same := hand & ranks):
                        same &= -same
                        heir = next((s for s in after[defender] if stock or hands[s]), None)
                        if heir is not None and hands[heir].bit_count() > attacks:  # noqa: SIM102
                            if not card or same <= card:
                                hands[defender] = hand ^ same
                                table = unbeaten = table | same
                                attacker, defender, attacks = defender, heir, attacks + 1
                                hand = hands[defender]
                                continue
                    if card:
                        hand ^= card
                        unbeaten ^= attack
                        table |= card
                        ranks |= SAME_RANK[card]
                    else:
                        taking = True
                if attacks >= cap or hand.bit_count() <= unbeaten.bit_count():
                    break
                wanted = ranks & PLAIN if stock else ranks
                thrower = attacker
                if not hands[thrower] & wanted or thrower in passed:
                    others = after[defender]
                    if not everyone:
                        others = [s for s in others if stock or hands[s]][:1]
                    for thrower in others:
                        if hands[thrower] & wanted and thrower not in passed:
                            break
                    else:
                        break
                card = hands[thrower] & wanted
                card &= -card
                hands[thrower] ^= card
                table |= card
                unbeaten |= card
                attacks += 1

            hands[defender] = hand | table if taking else hand
            idle, cap = (idle + 1, cap) if taking else (0, HAND)
            if stock:
                for seat in draw_order[opener][defender]:
                    while hands[seat].bit_count() < HAND and stock:
                        hands[seat] |= stock.pop()
                        idle = 0
            opener = defender
            if not stock and hands.count(0) > len(hands) - len(seats):
                left = [seat for seat in seats if hands[seat]]
                if len(left) <= 1:
                    return left or seats
                if taking or not hands[defender]:
                    opener = next(seat for seat in after[defender] if hands[seat])
                seats, after, idle = left, _rings(tuple(left)), 0
            elif taking:
                opener = after[defender][0]
            if idle >= MOST_IDLE_BOUTS:
                return seats
            attacker, defender = opener, after[opener][0]
            table, taking = 0, False


@functools.cache
def _rings(seats: tuple[int, ...]) -> dict[int, list[int]]:
    """For each seat, the others clockwise."""
    return {seat: [*seats[place + 1 :], *seats[:place]] for place, seat in enumerate(seats)}


def _cheapest_beat(unbeaten: int, hand: int) -> tuple[int, int]:
    """The attack and the card for it, or no card."""
    beats = [
        (cards & -cards, -attack) for attack in each(unbeaten) if (cards := hand & BEATERS[attack])
    ]
    card, attack = min(beats, default=(0, 0))
    return -attack, card
