"""A whole table of greedy bots on bits: a copy of the rules, for the sampler's speed."""

import functools

from durak_net.bots.bits import BEATERS, PLAIN, SAME_RANK, each, pack, ranks_of
from durak_net.bots.scope import DEALING, SWITCH, Scope
from durak_net.engine import Position
from durak_net.engine.bout_end import MOST_IDLE_BOUTS
from durak_net.engine.options import HAND
from durak_net.engine.position import cards_on

SCOPE = Scope(
    {
        **DEALING,
        "variant": ("throw-in", "transfer"),
        "first_five": SWITCH,
        "throwers": ("all", "neighbours"),
        "teams": SWITCH,
        "show_trump": SWITCH,
        "first_transfer": SWITCH,
        "draws": SWITCH,
    }
)

Seats = dict[int, list[int]]


class PlayOut:
    """Greedy in every seat, from a position whose hands and stock can be dealt anew each time.

    Seats and places count from 0. Without teams, the defending place is the defender's seat.
    """

    def __init__(self, position: Position) -> None:
        table, shown = pack(cards_on(position.table), position.trump), position.shown_trump
        roles = (position.opener, position.attacker, position.defender)
        self._bout = (
            *(seat - 1 for seat in (*roles, position.defending_place or position.defender)),
            *(table, pack(position.unbeaten, position.trump), ranks_of(table)),
            *(len(position.table), position.cap, position.idle_bouts),
            pack([shown] if shown else [], position.trump),
        )
        self._position = position
        self._seats = [seat - 1 for seat in position.seats if seat not in position.out]
        self._passed = tuple(seat - 1 for seat in position.passed)
        after = _rings(tuple(self._seats), len(position.hands), teams=False)[0]
        self._draw_order = {
            opener: {
                defender: [*sorted(after[defender], key=opener.__ne__), defender]
                for defender in self._seats
            }
            for opener in self._seats
        }

    def run(self, hands: list[int], stock: list[int]) -> tuple[list[int], float]:
        """The seats that do not win, and what each of them scores: 0, or 0.5 for a draw.

        Both lists are used up, the stock from its end. This is one long function because the
        sampler spends all its time here.
        """
        opener, attacker, defender, place, table, unbeaten, ranks, attacks, cap, idle, shown = (
            self._bout
        )
        position, size = self._position, len(hands)
        options, taking, teams = position.options, position.taking, position.options.teams == "on"
        variant_transfers, everyone = options.variant == "transfer", options.throwers == "all"
        shows = options.show_trump == "on"
        transfers = variant_transfers and (
            options.first_transfer == "on" or not position.first_bout
        )
        seats, passed, draw_order = self._seats, self._passed, self._draw_order
        next_to, helpers = _rings(tuple(seats), size, teams)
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
                    if transfers and table == unbeaten and (same := hand & ranks & ~shown):
                        heir = next((s for s in next_to[place] if stock or hands[s]), None)
                        spare = -1 if heir is None else hands[heir].bit_count() - attacks
                        same = same & -same if spare > 0 else same & ~PLAIN if shows else 0
                        if same and spare >= 0 and heir is not None and (not card or same <= card):
                            if shows and same > PLAIN:
                                shown = same
                            else:
                                hand, attacks = hand ^ same, attacks + 1
                                table = unbeaten = table | same
                            hands[defender] = hand
                            attacker, defender, hand = defender, heir, hands[heir]
                            place = (place + 1) % size if teams else heir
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
                    if everyone:
                        others = helpers[attacker if teams else defender]
                    else:
                        others = [s for s in next_to[place] if stock or hands[s]][:1]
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
            if not stock and hands.count(0) > size - len(seats):
                left = [seat for seat in seats if hands[seat]]
                if not left and options.draws == "off":
                    left = [defender]
                if not left:
                    break
                if len({seat % 2 for seat in left} if teams else left) == 1:
                    return list(range(left[0] % 2, size, 2)) if teams else left, 0
                seats, idle = left, 0
                next_to, helpers = _rings(tuple(seats), size, teams)
            if idle >= MOST_IDLE_BOUTS:
                break
            opener = attacker = next_to[place if taking else (place - 1) % size][0]
            lead = (place + taking) % size if teams else opener
            defender = next_to[lead][0]
            place = (lead + 1) % size if teams else defender
            table, taking, shown, transfers = 0, False, 0, variant_transfers
        return list(range(size)) if teams else seats, 0.5


@functools.cache
def _rings(seats: tuple[int, ...], size: int, teams: bool) -> tuple[Seats, Seats]:
    """For each place: who could play the one on its left, and who throws in beside it.

    Without teams both are the other seats, clockwise. With teams the second is its partners.
    """

    def ring(place: int, steps: range) -> list[int]:
        return [seat for step in steps if (seat := (place + step) % size) in seats]

    stride = 2 if teams else 1
    return (
        {place: ring(place, range(1, size, stride)) for place in range(size)},
        {place: ring(place, range(stride, size, stride)) for place in range(size)},
    )


def _cheapest_beat(unbeaten: int, hand: int) -> tuple[int, int]:
    """The attack and the card for it, or no card."""
    beats = [
        (cards & -cards, -attack) for attack in each(unbeaten) if (cards := hand & BEATERS[attack])
    ]
    card, attack = min(beats, default=(0, 0))
    return -attack, card
