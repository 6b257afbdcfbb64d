"""A seat's knowledge as the network reads it: sets of cards as bits, seats counted from me."""

from msgspec import Struct
from msgspec.structs import replace

from durak_net.bots.bits import pack
from durak_net.engine import Kind, Move, Suit
from durak_net.engine.knowledge import Knowledge
from durak_net.engine.options import HAND
from durak_net.engine.position import cards_on, unbeaten_on


class Sight(Struct, frozen=True, kw_only=True):
    """Seat 0 is mine, and the others follow clockwise. Seats that are out are left out."""

    transfers: bool
    neighbours_only: bool
    deck: int
    cap: int
    stock: int
    shown: int  # the card under the stock, while it is there
    counts: tuple[int, ...]
    known: tuple[int, ...]  # my whole hand, and what I know of the others
    unseen: int
    table: int
    unbeaten: int
    attacks: int
    opener: int
    attacker: int
    defender: int
    taking: bool
    passed: bool = False


def sight_of(knowledge: Knowledge) -> Sight:
    view, trump = knowledge.view, knowledge.view.trump
    size = len(view.counts)
    clockwise = [(knowledge.seat + step - 1) % size + 1 for step in range(size)]
    seats = [seat for seat in clockwise if seat not in view.out]
    known = [pack(view.hand, trump), *(pack(knowledge.known[s - 1], trump) for s in seats[1:])]
    unseen = pack(knowledge.unseen, trump)
    if len(seats) == 2 and view.stock <= 1:
        known[1], unseen = known[1] | unseen, 0
    return Sight(
        transfers=view.options.variant == "transfer",
        neighbours_only=view.options.throwers == "neighbours",
        deck=view.options.deck,
        cap=HAND - (view.options.first_five == "on" and not view.discard),
        stock=view.stock,
        shown=pack([view.shown], trump) if view.stock and view.shown else 0,
        counts=tuple(view.counts[seat - 1] for seat in seats),
        known=tuple(known),
        unseen=unseen,
        table=pack(cards_on(view.table), trump),
        unbeaten=pack(unbeaten_on(view.table), trump),
        attacks=len(view.table),
        opener=seats.index(view.opener),
        attacker=seats.index(view.attacker),
        defender=seats.index(view.defender),
        taking=view.taking,
    )


def after(sight: Sight, move: Move, trump: Suit) -> Sight:
    """The moment after my move: nobody has answered it, and no card has been drawn."""
    if move.kind is Kind.PASS:
        return replace(sight, passed=True)
    if move.kind is Kind.TAKE:
        return replace(sight, taking=True)
    cards, count = pack(move.played, trump), len(move.played)
    sight = replace(
        sight,
        counts=(sight.counts[0] - count, *sight.counts[1:]),
        known=(sight.known[0] ^ cards, *sight.known[1:]),
        table=sight.table | cards,
    )
    if move.kind is Kind.BEAT:
        return replace(sight, unbeaten=sight.unbeaten ^ pack(move.cards[:1], trump))
    sight = replace(sight, unbeaten=sight.unbeaten | cards, attacks=sight.attacks + count)
    if move.kind is Kind.TRANSFER:
        others = range(1, len(sight.counts))
        neighbour = next(seat for seat in others if sight.stock or sight.counts[seat])
        return replace(sight, attacker=0, defender=neighbour)
    return sight
