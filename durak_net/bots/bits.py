"""Sets of cards as integers, for the code that has to be fast.

The 39 plain cards come first, by rank and then by suit, and the 13 trumps after them. So the
lowest bit of a set is its cheapest card, and the tables below hold whichever suit is trumps.
The tables are keyed by a card's bit.
"""

import functools
from collections.abc import Iterable, Iterator

from durak_net.engine import Card, Suit

PLAIN = (1 << 39) - 1
TRUMPS = ((1 << 13) - 1) << 39
RANKS = tuple(0b111 << 3 * rank | 1 << 39 + rank for rank in range(13))
SUITS = (*(sum(1 << 3 * rank + suit for rank in range(13)) for suit in range(3)), TRUMPS)

RANK = {rank_set & suit: rank for rank, rank_set in enumerate(RANKS) for suit in SUITS}
SAME_RANK = {card: RANKS[rank] for card, rank in RANK.items()}
HIGHER = {card: suit & -(card << 1) for suit in SUITS for card in RANK if card & suit}
LOWER = {card: suit & (card - 1) for suit in SUITS for card in RANK if card & suit}
BEATERS = {card: higher | (TRUMPS if card & PLAIN else 0) for card, higher in HIGHER.items()}


@functools.cache
def bit_of(trump: Suit) -> dict[Card, int]:
    suits = dict(zip([*(suit for suit in Suit if suit is not trump), trump], SUITS, strict=True))
    return {card: RANKS[card.rank - 2] & suits[card.suit] for card in Card}


def pack(cards: Iterable[Card], trump: Suit) -> int:
    return sum(map(bit_of(trump).__getitem__, cards))


def each(cards: int) -> Iterator[int]:
    """Cheapest first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def ranks_of(cards: int) -> int:
    """Every card that shares a rank with one of these."""
    ranks = 0
    for card in each(cards):
        ranks |= SAME_RANK[card]
    return ranks


def can_cover(attacks: int, hand: int) -> bool:
    """Whether the hand can beat all the attacks at once."""
    while attacks:
        # Dearest first, so that no trump is wasted on a plain card while a trump is unbeaten.
        attack = 1 << attacks.bit_length() - 1
        beaters = hand & BEATERS[attack]
        if not beaters:
            return False
        hand ^= beaters & -beaters
        attacks ^= attack
    return True
