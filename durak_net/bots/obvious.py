"""The move that a player makes without thinking, which a hint must give a reason for leaving."""

from durak_net.bots.bits import can_cover, pack
from durak_net.bots.levels.greedy import greedy
from durak_net.engine import Card, Kind, Move, View
from durak_net.engine.position import unbeaten_on


def obvious_move(view: View) -> Move:
    """The cheapest card that will do. It shows a trump rather than spend any card, and takes
    rather than beat part of an attack."""
    moves = [move for move in view.legal if move.cards and not futile(move, view)]
    cheapest = greedy(view, moves)
    shows = [move for move in moves if move.kind is Kind.SHOW]
    return shows[0] if shows and cheapest.kind is not Kind.TRANSFER else cheapest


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
