"""What the network is told about a sight: a list of the facts that hold, each as a number.

No fact names a plain suit, so what is learnt about clubs holds for spades too. The trainer has
the same code in C (training/features.c), and a test keeps the two equal. A change here needs new
weights.
"""

from collections.abc import Iterator
from math import prod

from durak_net.bots.bits import (
    BEATERS,
    HIGHER,
    LOWER,
    PLAIN,
    RANK,
    RANKS,
    SUITS,
    TRUMPS,
    can_cover,
    each,
    ranks_of,
)
from durak_net.bots.network.sight import Sight
from durak_net.engine.options import HAND


class Family:
    """Facts of one kind, with a number for each mix of values. Large values count as the top."""

    total = 0  # the facts of all families so far

    def __init__(self, **sizes: int) -> None:
        self.sizes = tuple(sizes.values())
        self.first = Family.total
        Family.total += prod(self.sizes)

    def __call__(self, *values: int) -> int:
        index = 0
        for value, size in zip(values, self.sizes, strict=True):
            index = index * size + (value if value < size else size - 1)
        return self.first + index


# The table and the seats. "Foe" is the seat on my left, and "back" the one on my right.
RULES = Family(transfers=2, neighbours_only=2, seats=5)
DECK = Family(size=8)
STANCE = Family(phase=4, role=3, taking=2, closed=2, passed=2)
PLACES = Family(seats=5, defender=6)
STOCK = Family(cards=26)
STOCK_AFTER = Family(cards=14, i_lead_next=2)
SHOWN = Family(rank=13, goes_to=4)
DRAWS = Family(mine=5, foes=5)
MY_COUNT = Family(phase=4, cards=16)
FOE_COUNT = Family(phase=4, cards=16)
RACE = Family(mine=8, foes=8, i_lead_next=2)
OTHER_COUNT = Family(stock=2, place=3, cards=10)
FOE_UNKNOWN = Family(cards=7)
TRUMP_COUNT = Family(phase=4, mine=5, foes=4)
TRUMP_SHARE = Family(sixteenths=10)
# A bout that can still go on.
ROOM = Family(defending=2, taking=2, room=6)
TRANSFERABLE = Family(defending=2, back_to_me=2, attacks=4)
COVERABLE = Family(coverable=2, unbeaten=3)
THREAT = Family(defending=2, trump=2, rank=13)
THREAT_ODDS = Family(defending=2, trump=2, answer=3, hidden_higher=6)
STAKE = Family(defending=2, trump=2, rank=13)
SPARE = Family(taking=2, trump=2, rank=13)
SPARE_ODDS = Family(trump=2, answer=3, hidden_higher=4)
DANGER = Family(taking=2, known=2, trump=2, answer=3)
DANGER_RANK = Family(taking=2, trump=2, rank=13)
MATE = Family(defender_has=2, trump=2, unbeaten=2)
# The cards.
MINE = Family(phase=4, trump=2, rank=13)
STANDING = Family(stock=2, trump=2, higher=6, lower=6)
MATCH = Family(stock=2, trump=2, answer=3, beats_one=2)
FOES = Family(stock=2, trump=2, rank=13)
FOE_MATCH = Family(stock=2, trump=2, answer=3)
BACKS = Family(trump=2, rank=13)
GROUP = Family(mine=4, foes=4, hidden=4, trump=2)
PAIR = Family(rank=13, extra=2, trump=2)
FOE_PAIR = Family(extra=3)
HIDDEN = Family(rank=13, plain=4, trump=2)
SUIT_TOP = Family(trump=2, holders=121)
SUIT_LENGTH = Family(trump=2, mine=4, foes=3, hidden=6)

FACTS = Family.total


def facts_of(sight: Sight) -> list[int]:
    counts, known, defender = list(sight.counts), list(sight.known), sight.defender
    room = min(sight.cap - sight.attacks, counts[defender] - sight.unbeaten.bit_count())
    settled = sight.taking or not sight.unbeaten
    closed = settled and (room <= 0 or (sight.passed and len(counts) == 2))
    if sight.taking:
        known[defender] |= sight.table
        counts[defender] += sight.table.bit_count()
    hidden = sight.unseen | sum(known[2:])
    draws = _draws(sight, counts)
    left = sight.stock - sum(draws.values())
    phase = (sight.stock > 0) + (left > 0) + (left > HAND)
    role = 1 if defender == 0 else 0 if sight.attacker == 0 else 2
    facts = [
        STANCE(phase, role, sight.taking, closed, sight.passed and not closed),
        *_seats(sight, counts, draws, phase),
        FOE_UNKNOWN(counts[1] - known[1].bit_count()),
        TRUMP_COUNT(phase, (known[0] & TRUMPS).bit_count(), (known[1] & TRUMPS).bit_count()),
        TRUMP_SHARE(16 * (hidden & TRUMPS).bit_count() // (hidden.bit_count() or 1)),
        *_cards(known, hidden, phase),
        *_ranks_and_suits(known[0], known[1], hidden),
    ]
    if not closed:
        facts += [ROOM(defender == 0, sight.taking, room), *_bout(sight, known, hidden)]
    return facts


def _draws(sight: Sight, counts: list[int]) -> dict[int, int]:
    """How many cards each seat would draw if the bout ended now, in drawing order."""
    seats, left = len(counts), sight.stock
    order = [(sight.defender + step + 1) % seats for step in range(seats)]
    draws = {}
    for seat in sorted(order, key=lambda seat: seat != sight.opener or seat == sight.defender):
        draws[seat] = min(left, max(0, HAND - counts[seat]))
        left -= draws[seat]
    return draws


def _seats(sight: Sight, counts: list[int], draws: dict[int, int], phase: int) -> Iterator[int]:
    seats, left = len(counts), sight.stock - sum(draws.values())
    i_lead_next = (sight.defender + sight.taking) % seats == 0
    yield RULES(sight.transfers, sight.neighbours_only and seats > 3, seats - 2)
    yield DECK((sight.deck - 24) // 4)
    yield PLACES(seats - 2, sight.defender)
    yield STOCK(sight.stock)
    yield STOCK_AFTER(left, i_lead_next)
    yield DRAWS(draws[0], draws[1])
    yield MY_COUNT(phase, counts[0])
    yield FOE_COUNT(phase, counts[1])
    if sight.shown:
        goes_to = 0 if left else 1 + [seat for seat, cards in draws.items() if cards][-1]
        yield SHOWN(RANK[sight.shown], goes_to)
    if not left:
        yield RACE(counts[0] + draws[0], counts[1] + draws[1], i_lead_next)
    for seat in range(2, seats):
        place = 0 if seat == seats - 1 else seat - 1
        yield OTHER_COUNT(left > 0, place, counts[seat] + draws[seat])


def _bout(sight: Sight, known: list[int], hidden: int) -> Iterator[int]:
    defending, taking, defence = sight.defender == 0, sight.taking, known[sight.defender]
    if not taking:
        if sight.transfers and sight.unbeaten == sight.table:
            yield TRANSFERABLE(defending, sight.counts[0] > sight.attacks, sight.attacks - 1)
        if defending and sight.unbeaten:
            yield COVERABLE(can_cover(sight.unbeaten, defence), sight.unbeaten.bit_count() - 1)
        for card in each(sight.table):
            yield STAKE(defending, card > PLAIN, RANK[card])
        for card in each(sight.unbeaten):
            higher = (hidden & HIGHER[card]).bit_count()
            yield THREAT(defending, card > PLAIN, RANK[card])
            yield THREAT_ODDS(defending, card > PLAIN, _answer(card, defence), higher)
    throwable = ranks_of(sight.table) & ~sight.table
    for card in each(throwable & (known[1] | hidden)):
        if defending:
            yield DANGER(taking, not card & sight.unseen, card > PLAIN, _answer(card, defence))
            yield DANGER_RANK(taking, card > PLAIN, RANK[card])
        elif not taking:
            yield MATE(card & defence > 0, card > PLAIN, sight.unbeaten > 0)
    for card in each(0 if defending or sight.passed else throwable & known[0]):
        yield SPARE(taking, card > PLAIN, RANK[card])
        if not taking:
            higher = (hidden & HIGHER[card]).bit_count()
            yield SPARE_ODDS(card > PLAIN, _answer(card, defence), higher)


def _cards(known: list[int], hidden: int, phase: int) -> Iterator[int]:
    mine, foes, others, stock = known[0], known[1], known[1] | hidden, phase > 0
    for card in each(mine):
        higher, lower = others & HIGHER[card], others & LOWER[card]
        yield MINE(phase, card > PLAIN, RANK[card])
        yield STANDING(stock, card > PLAIN, higher.bit_count(), lower.bit_count())
        if foes:
            yield MATCH(stock, card > PLAIN, _answer(card, foes), lower & foes > 0)
    for card in each(foes):
        yield FOES(stock, card > PLAIN, RANK[card])
        yield FOE_MATCH(stock, card > PLAIN, _answer(card, mine))
    for card in each(known[-1] if len(known) > 2 else 0):
        yield BACKS(card > PLAIN, RANK[card])


def _ranks_and_suits(mine: int, foes: int, hidden: int) -> Iterator[int]:
    for rank, cards in enumerate(RANKS):
        my, their, lost = mine & cards, foes & cards, hidden & cards
        if my:
            yield GROUP(my.bit_count() - 1, their.bit_count(), lost.bit_count(), my > PLAIN)
        if my.bit_count() > 1:
            yield PAIR(rank, my.bit_count() - 2, my > PLAIN)
        if their.bit_count() > 1:
            yield FOE_PAIR(their.bit_count() - 2)
        if lost:
            yield HIDDEN(rank, (lost & PLAIN).bit_count(), lost > PLAIN)
    for cards in SUITS:
        my, their, lost = mine & cards, foes & cards, hidden & cards
        holders = 0  # of the four highest cards still in play, as digits from 1 to 3
        for card in list(each(my | their | lost))[:-5:-1]:
            holders = 3 * holders + (1 if card & my else 2 if card & their else 3)
        yield SUIT_TOP(cards == TRUMPS, holders)
        yield SUIT_LENGTH(cards == TRUMPS, my.bit_count(), their.bit_count(), lost.bit_count())


def _answer(card: int, hand: int) -> int:
    """0 if the hand beats the card in its suit, 1 if only with a trump, 2 if not at all."""
    return 0 if hand & HIGHER[card] else 1 if hand & BEATERS[card] else 2
