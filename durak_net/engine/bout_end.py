"""The end of a bout: clear the table, draw, see who is out, and pass the lead on."""

from msgspec.structs import replace

from durak_net.engine.options import HAND
from durak_net.engine.position import Bout, Position, cards_on

MOST_IDLE_BOUTS = 50


def end_bout(position: Position) -> Position:
    cleared = _clear_table(position)
    drawn = _draw(cleared)
    gone = tuple([seat for seat in position.emptied if not drawn.hand(seat)])
    idle = position.taking and drawn.stock == position.stock and not gone
    after = replace(
        drawn,
        out=position.out + gone,
        idle_bouts=position.idle_bouts + 1 if idle else 0,
        last_bout=Bout(
            table=position.table,
            defender=position.defender,
            taken=position.taking,
            drawn=tuple([len(drawn.hand(s)) - len(cleared.hand(s)) for s in position.seats]),
            out=gone,
        ),
    )
    left = [seat for seat in after.seats if seat not in after.out]
    if gone and not position.out and left:
        after = replace(after, winner=gone[0])
    if len(left) <= 1 or after.idle_bouts >= MOST_IDLE_BOUTS:
        return replace(after, over=True, fool=left[0] if len(left) == 1 else None)
    leader = position.defender
    if position.taking or leader in gone:
        leader = next(after.clockwise_from(leader))
    defender = next(after.clockwise_from(leader))
    return replace(after, opener=leader, attacker=leader, defender=defender, bout=after.bout + 1)


def _clear_table(position: Position) -> Position:
    cards = cards_on(position.table)
    cleared = replace(
        position, table=(), taking=False, passed=(), yielded=False, emptied=(), lowest=None
    )
    if not position.taking:
        return replace(cleared, discard=position.discard + cards)
    hands = list(position.hands)
    hands[position.defender - 1] += cards
    return replace(cleared, hands=tuple(hands), exposed=position.exposed.union(cards))


def _draw(position: Position) -> Position:
    if not position.stock:
        return position
    others = sorted(position.clockwise_from(position.defender), key=lambda s: s != position.opener)
    hands, stock = list(position.hands), position.stock
    for seat in (*others, position.defender):
        wanted = max(0, HAND - len(hands[seat - 1]))
        hands[seat - 1] += stock[:wanted]
        stock = stock[wanted:]
    # The last card lay face up, so everybody knows who has it.
    exposed = position.exposed if stock else position.exposed.union(position.stock[-1:])
    return replace(position, hands=tuple(hands), stock=stock, exposed=exposed)
