"""The move that a player makes without thinking, which a hint must give a reason for leaving."""

from collections.abc import Iterable

from durak_net.bots.bits import bit_of, can_cover, pack
from durak_net.engine import Card, Kind, Move, View
from durak_net.engine.position import unbeaten_on


def obvious_move(view: View) -> Move:
    """The cheapest card that will do. It shows a trump rather than spend any card, and takes
    rather than beat part of an attack."""
    moves = [move for move in view.legal if move.cards and not futile(move, view)]
    cheapest = cheapest_of(moves, view)
    shows = [move for move in moves if move.kind is Kind.SHOW]
    return shows[0] if shows and cheapest.kind is not Kind.TRANSFER else cheapest


def cheapest_of(moves: Iterable[Move], view: View) -> Move:
    """Trumps last, and ties by suit; with one card, a show before a transfer before a beat. No
    trump is thrown in while there is a stock. With no card to play, it is the take or the pass."""
    bit = bit_of(view.trump)

    def price(move: Move) -> tuple[int, bool, int]:
        # A card that beats several attacks is spent on the highest.
        use = -bit[move.cards[0]] if move.kind is Kind.BEAT else -(1 << 52)
        return bit[move.cards[-1]], move.kind is not Kind.SHOW, use

    plays = [move for move in moves if move.cards]
    if view.table and view.stock and view.seat != view.defender:
        plays = [move for move in plays if move.cards[0].suit is not view.trump]
    return min(plays, key=price) if plays else view.legal[-1]


def departs(view: View, move: Move) -> bool:
    """Not so for another card that is just as cheap, or for the cheapest with its pair."""
    obvious = obvious_for(view, move)
    if move.kind is not obvious.kind:
        return True
    prices = {_price(card, view) for card in move.own}
    return prices != {_price(card, view) for card in obvious.own}


def obvious_for(view: View, move: Move) -> Move:
    """The obvious move to set against this one: attacks may be beaten in any order."""
    obvious = obvious_move(view)
    if move.kind is not Kind.BEAT or obvious.kind is not Kind.BEAT:
        return obvious
    beats = (other for other in view.legal if other.kind is Kind.BEAT and not futile(other, view))
    return next((other for other in beats if other.cards[0] is move.cards[0]), obvious)


def futile(move: Move, view: View) -> bool:
    """A beat after which the rest of the attack must be taken anyway."""
    if move.kind is not Kind.BEAT:
        return False
    attack, card = move.cards
    rest = pack(set(unbeaten_on(view.table)) - {attack}, view.trump)
    return not can_cover(rest, pack(set(view.hand) - {card}, view.trump))


def _price(card: Card, view: View) -> tuple[bool, int]:
    return card.suit is view.trump, card.rank
