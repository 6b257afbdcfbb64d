"""The end of a bout: clear the table, draw, see who is out, and pass the lead on."""

from msgspec.structs import replace

from durak_net.engine.options import HAND
from durak_net.engine.position import Bout, Position, cards_on

MOST_IDLE_BOUTS = 50


def end_bout(position: Position) -> Position:
    cleared = _clear_table(position)
    drawn = _draw(cleared)
    gone = tuple([seat for seat in position.emptied if not drawn.hand(seat)])
    if position.options.draws == "off" and not any(drawn.hands):
        gone = gone[:-1]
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
    after = _judge_teams(after) if position.defending_place else _judge_seats(after, gone)
    if after.over or after.idle_bouts >= MOST_IDLE_BOUTS:
        return replace(after, over=True)
    place = position.defending_place or position.defender
    after = after.led_from(after.left_of(place) if position.taking else place)
    return replace(after, bout=after.bout + 1)


def _judge_seats(position: Position, gone: tuple[int, ...]) -> Position:
    if not gone:
        return position
    left = [seat for seat in position.seats if seat not in position.out]
    return replace(
        position,
        over=len(left) <= 1,
        winner=gone[0] if left and gone == position.out else position.winner,
        fool=left[0] if len(left) == 1 else None,
    )


def _judge_teams(position: Position) -> Position:
    left = [seat for seat in position.seats if seat not in position.out]
    if len({seat % 2 for seat in left}) == 2:
        return position
    if not left:
        return replace(position, over=True)
    winner = next(seat for seat in position.out if (seat - left[0]) % 2)
    return replace(position, over=True, winner=winner, fool=left[0])


def _clear_table(position: Position) -> Position:
    cards = cards_on(position.table)
    cleared = replace(
        position,
        table=(),
        taking=False,
        passed=(),
        yielded=False,
        emptied=(),
        lowest=None,
        first_bout=False,
        shown_trump=None,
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
