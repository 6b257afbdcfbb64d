"""The moves worth weighing: the legal ones, and cards of one rank played together."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from durak_net.engine import Card, Kind, Move, View


def candidates(view: View) -> list[Move]:
    """Besides single cards: the plain cards of a rank together, and a whole rank."""
    moves = list(view.legal)
    for whole, room in _ranks(view):
        plain = tuple(card for card in whole.cards if card.suit is not view.trump)
        for cards in dict.fromkeys([plain, whole.cards]):
            if 1 < len(cards) <= room:
                moves.append(replace(whole, cards=cards))
    return moves


def every_move(view: View) -> list[Move]:
    """The candidates, and then every other set of one rank: a proof must miss none."""
    moves = candidates(view)
    for whole, room in _ranks(view):
        for size in range(2, room + 1):
            moves += [replace(whole, cards=cards) for cards in combinations(whole.cards, size)]
    return list(dict.fromkeys(moves))


def _ranks(view: View) -> Iterator[tuple[Move, int]]:
    """For each rank that can be played, a move of all its cards, and how many there is room for."""
    for kind, room in ((Kind.ATTACK, view.room), (Kind.TRANSFER, view.transfer_room)):
        ranks: dict[tuple[int, int], list[Card]] = {}
        for move in view.legal:
            if move.kind is kind:
                ranks.setdefault((move.seat, move.cards[0].rank), []).append(move.cards[0])
        for (seat, _), cards in ranks.items():
            if kind is Kind.TRANSFER and view.shown_trump and view.shown_by == seat:
                cards.append(view.shown_trump)  # it may follow a transfer, though not make one
            yield Move(seat, kind, tuple(cards)), room
