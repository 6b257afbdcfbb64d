"""The greedy yardstick: its lowest legal card, always. It takes only when it must."""

from durak_net.bots.obvious import cheapest_of
from durak_net.engine import Move, View


def greedy(view: View) -> Move:
    return cheapest_of(view.legal, view)
