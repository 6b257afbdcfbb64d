"""The greedy yardstick.

It plays its lowest legal card (trumps last, ties by suit; with one card a show comes before a
transfer, and that before a beat), takes only when it must, and throws in trumps only once the
stock is empty.
"""

from collections.abc import Sequence

from durak_net.bots.bits import bit_of
from durak_net.engine import Kind, Move, View


def greedy(view: View, among: Sequence[Move] | None = None) -> Move:
    bit = bit_of(view.trump)

    def price(move: Move) -> tuple[int, bool, int]:
        # A card that beats several attacks is spent on the highest.
        use = -bit[move.cards[0]] if move.kind is Kind.BEAT else -(1 << 52)
        return bit[move.cards[-1]], move.kind is not Kind.SHOW, use

    plays = [move for move in (view.legal if among is None else among) if move.cards]
    if view.table and view.stock and view.seat != view.defender:
        plays = [move for move in plays if move.cards[0].suit is not view.trump]
    return min(plays, key=price) if plays else view.legal[-1]
