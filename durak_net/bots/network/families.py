"""The facts that the network can be told, in families. A change here needs new weights.

No fact names a plain suit, so what is learnt about clubs holds for spades too.
"""

from math import prod

import numpy as np

from durak_net.bots.network.arrays import Flags, Ints


class Family:
    """Facts of one kind, with a number for each mix of values. Large values count as the top."""

    total = 0  # the facts of all families so far

    def __init__(self, **sizes: int) -> None:
        self.sizes = tuple(sizes.values())
        self.first = Family.total
        Family.total += prod(self.sizes)

    def __call__(self, *values: Ints | Flags | int) -> Ints:
        return np.asarray(self.first + np.ravel_multi_index(values, self.sizes, mode="clip"))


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
# What a card counter expects of the hidden cards, in halves, thirds or quarters of a card.
FOE_TRUMPS = Family(phase=4, thirds=11)
FOE_HIGH = Family(stock=2, halves=9)
FOE_LOW = Family(stock=2, halves=9)
SURPRISES = Family(phase=4, moves=4)
ANSWERED = Family(stock=2, trump=2, quarters=7)
BEAT_ODDS = Family(trump=2, higher_quarters=6, trump_halves=5)
TRANSFER_ODDS = Family(quarters=5)
THROW_ODDS = Family(taking=2, plain_quarters=7, awkward_quarters=5)
EXPOSED = Family(stock=2, plain=6, trumps=3)
# House rules, and tables of more than two.
HOUSE = Family(show_trump=2, draws=2, transfer_barred=2)
SHOWABLE = Family(defending=2, holder=4, shown=2)
WAITING = Family(defending=2, throwers=4)
OTHER_TRUMPS = Family(stock=2, place=4, halves=6)
OTHER_LAST = Family(place=4, cards=8)
BACK_MATCH = Family(stock=2, trump=2, answer=3)
TEAMS = Family(partners=3, opponents=4, i_have_cards=2)
PARTNERS = Family(trump=2, rank=13)
# Who always plays the cheapest card. Untold, the network would put the easy wins against such
# players down to whatever positions are common against them, and then steer for those.
PLAIN_PLAYER = Family(phase=4, place=5)

FACTS = Family.total
