"""Choosing a move by dealing the unseen cards, and playing it out with greedy in every seat."""

import math
from collections import Counter
from random import Random

from durak_net.bots.bits import each, pack
from durak_net.bots.levels.play_out import SCOPE, PlayOut
from durak_net.engine import Move
from durak_net.engine.knowledge import Knowledge, imagine
from durak_net.engine.rules import lay_move

Deal = tuple[tuple[int, ...], tuple[int, ...]]  # the hands and the stock


def best_sampled(knowledge: Knowledge, usual: Move, samples: int, rng: Random) -> Move:
    """The usual move, unless another loses less often over so many deals."""
    view, me = knowledge.view, knowledge.seat - 1
    if not SCOPE.covers(view.options):
        return usual
    deals, position = _deals(knowledge, samples, rng), imagine(knowledge, rng)
    best, least = usual, math.inf
    for move in dict.fromkeys([best, *view.legal]):
        play_out, lost = PlayOut(lay_move(position, move)), 0.0
        hand = pack(view.hand, view.trump) ^ pack(move.played, view.trump)
        for (hands, stock), times in deals.items():
            left, score = play_out.run([*hands[:me], hand, *hands[me + 1 :]], list(stock))
            if me in left:
                lost += times * (1 - score)
            if lost >= least:
                break
        else:
            best, least = move, lost
    return best


def _deals(knowledge: Knowledge, samples: int, rng: Random) -> Counter[Deal]:
    """The other hands and the stock, and how often each came up. Late on, few are different."""
    view = knowledge.view
    unseen = list(each(pack(knowledge.unseen, view.trump)))
    known = [pack(cards, view.trump) for cards in knowledge.known]
    missing = [count - cards.bit_count() for cards, count in zip(known, view.counts, strict=True)]
    missing[knowledge.seat - 1] = 0
    bottom = [pack([view.shown], view.trump)] if view.stock and view.shown else []
    deals = []
    for _ in range(samples):
        rng.shuffle(unseen)
        stock, hands = bottom + unseen, []
        for cards, count in zip(known, missing, strict=True):
            hands.append(cards | sum([stock.pop() for _ in range(count)]))
        deals.append((tuple(hands), tuple(stock)))
    return Counter(deals)
