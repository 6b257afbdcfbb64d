"""The ways in which the cards of an endgame may lie, for a seat that has counted them."""

from collections.abc import Iterator
from itertools import combinations, islice
from random import Random

from msgspec.structs import replace

from durak_net.bots.endgame.solver import searchable
from durak_net.engine import Card, Position
from durak_net.engine.knowledge import Knowledge, imagine

MOST_DEALS = 12

Hands = tuple[tuple[Card, ...], ...]


def possible_deals(knowledge: Knowledge) -> list[Position]:
    """All of them; or none, if they are too many or this is no endgame to search."""
    view = knowledge.view
    if not searchable(view):
        return []
    known = tuple(
        view.hand if seat == knowledge.seat else cards
        for seat, cards in enumerate(knowledge.known, 1)
    )
    deals = list(islice(_fill(known, view.counts, knowledge.unseen), MOST_DEALS + 1))
    position = imagine(knowledge, Random(0))
    return [replace(position, hands=hands) for hands in deals] if len(deals) <= MOST_DEALS else []


def _fill(known: Hands, counts: tuple[int, ...], unseen: tuple[Card, ...]) -> Iterator[Hands]:
    if not known:
        yield ()
        return
    for cards in combinations(unseen, counts[0] - len(known[0])):
        rest = tuple(card for card in unseen if card not in cards)
        for others in _fill(known[1:], counts[1:], rest):
            yield (known[0] + cards, *others)
