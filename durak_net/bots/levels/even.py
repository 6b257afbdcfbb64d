"""The even bot: the hard bot with a person's failings, as many as a rating calls for.

It forgets cards, looks less far, and takes a beginner's move when that looks nearly as good. Each
move is thus hard's or easy's, so it never plays badly on purpose. It is told the rating and not the
score, and so cannot ease off when it is ahead.
"""

import math
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from durak_net.bots.levels.easy import easy
from durak_net.bots.levels.hard import Effort, hard
from durak_net.bots.strength import MARKS, WEAKEST
from durak_net.engine import Move
from durak_net.engine.cards import deck_of
from durak_net.engine.knowledge import Knowledge
from durak_net.engine.position import cards_on

_POINT = 0.01


class Skill(NamedTuple):
    forgets: float  # the share of the plain cards that it has seen; it forgets half as many trumps
    looks: float  # the share of hard's look-ahead
    counts: float  # the most cards in the hands that it counts out in an ending
    slips: float  # the chance to overlook a loss of one point in a hundred; of two, its square
    hasty: float = 0  # the share of its moves that are a beginner's, with no thought at all
    careless: float = 1  # that beginner's lapses, as a multiple of easy's


# By rating, as tests/benchmarks/even.py measures it. Between two rows, each figure is in between.
# A rating wanders, so an even score against easy needs room below it, and one against hard needs
# nearly all of hard's strength well before its mark.
SKILLS = {
    WEAKEST: Skill(forgets=1, looks=0, counts=0, slips=0.99, hasty=1, careless=2),
    MARKS["easy"]: Skill(forgets=1, looks=0, counts=0, slips=0.99, hasty=1),
    900: Skill(forgets=0.7, looks=0, counts=5, slips=0.92),
    MARKS["medium"]: Skill(forgets=0.4, looks=0, counts=8, slips=0.65),
    1085: Skill(forgets=0.15, looks=0, counts=10, slips=0.25),
    1180: Skill(forgets=0, looks=0, counts=12, slips=0.1),
    1220: Skill(forgets=0, looks=0, counts=14, slips=0),
    1280: Skill(forgets=0, looks=1, counts=24, slips=0),
    MARKS["hard"]: Skill(forgets=0, looks=1, counts=52, slips=0),
}


def skill_at(rating: int) -> Skill:
    columns = zip(*SKILLS.values(), strict=True)
    return Skill(*(float(np.interp(rating, [*SKILLS], column)) for column in columns))


def even(knowledge: Knowledge, rng: Random, skill: Skill) -> Move:
    recalled = recall(knowledge, skill.forgets) if skill.forgets else knowledge
    if skill.hasty and rng.random() < skill.hasty:
        return easy(recalled, rng, skill.careless)
    slip = None
    if skill.slips:
        slip = easy(recalled, rng), _POINT * rng.expovariate(-math.log(skill.slips))
    return hard(recalled, rng, Effort(skill.looks, round(skill.counts), slip))


def recall(knowledge: Knowledge, forgets: float) -> Knowledge:
    """What a forgetful player believes. It no longer knows who picked up a forgotten card, and only
    guesses whether that card is in the discard. It reads nothing into the earlier moves."""
    view, deck = knowledge.view, deck_of(knowledge.view.options.deck)
    # The same cards slip its mind all through a game, but not before the next bout is over.
    mind = Random(f"{knowledge.seat} {view.shown} {[*map(str, knowledge.moves[:1])]}")
    lost = {card for card in deck if mind.random() < forgets / (1 + (card.suit is view.trump))}
    lost -= {view.shown, view.shown_trump, *view.hand}
    lost -= set(cards_on(view.last_bout.table) if view.last_bout else ())
    known = tuple(tuple(card for card in held if card not in lost) for held in knowledge.known)
    sure = tuple(card for card in knowledge.discard if card not in lost)
    vague = replace(knowledge, known=known, discard=sure, moves=(), lowest=None)
    guessed = sorted(vague.unseen, key=mind.sample(deck, len(deck)).index)
    return replace(vague, discard=(*sure, *guessed[: len(knowledge.discard) - len(sure)]))
