"""The even bot's failings. Its strength is measured by tests/benchmarks/even.py."""

from collections import defaultdict
from itertools import pairwise
from random import Random

import pytest

from durak_net.bots.levels.easy import easy
from durak_net.bots.levels.even import Skill, even, recall, skill_at
from durak_net.bots.levels.hard import FULL_EFFORT, Effort, hard
from durak_net.bots.strength import MARKS, WEAKEST, even_level, level_name, rating_of
from durak_net.engine import Options
from durak_net.engine.knowledge import knowledge_of
from durak_net.engine.position import cards_on
from tests.bots.tables import position, turns


def seen_in(options, seats, seed):
    return [knowledge_of(*turn) for turn in turns(options, seats, seed, ["medium"])]


def test_it_plays_at_the_mean_of_the_ratings_as_far_as_it_can():
    assert even_level([900, 1100.4, 1300]) == "even:1100"
    assert rating_of(even_level([-50])) == rating_of("even:0") == WEAKEST
    assert rating_of(even_level([4000])) == MARKS["hard"]
    assert rating_of(even_level([])) == rating_of("medium")
    assert (level_name("even:1100"), level_name("even:"), rating_of("exec:even:1")) == (
        "even",
        "even:",
        None,
    )


def test_no_failing_grows_with_the_rating_and_hards_mark_leaves_none():
    skills = [skill_at(rating) for rating in range(WEAKEST, MARKS["hard"] + 1)]
    for weaker, stronger in pairwise(skills):
        assert weaker != stronger
        assert weaker.forgets >= stronger.forgets and weaker.slips >= stronger.slips
        assert weaker.looks <= stronger.looks and weaker.counts <= stronger.counts
        assert weaker.hasty >= stronger.hasty and weaker.careless >= stronger.careless
    assert skills[-1] == Skill(0, FULL_EFFORT.looks, FULL_EFFORT.counts, 0)


@pytest.mark.parametrize(("options", "seats"), [(Options(), 2), (Options(variant="transfer"), 4)])
def test_what_it_recalls_is_a_possible_game_but_not_the_true_one(options, seats):
    wrong = 0
    for knowledge in seen_in(options, seats, 1):
        recalled = recall(knowledge, 0.6)
        assert recalled.view == knowledge.view
        assert len(set(recalled.discard)) == len(knowledge.discard)
        assert all(set(a) <= set(b) for a, b in zip(recalled.known, knowledge.known, strict=True))
        placed = [len(each.unseen) + sum(map(len, each.known)) for each in (recalled, knowledge)]
        assert placed[0] == placed[1]
        wrong += set(recalled.discard) != set(knowledge.discard)
    assert wrong > 10


def test_a_forgotten_card_stays_forgotten():
    fates = defaultdict(set)
    for seed in range(3):
        for knowledge in seen_in(Options(), 3, seed):
            if knowledge.seat == 1 and knowledge.view.last_bout:
                recalled = recall(knowledge, 0.5).known[1]
                for card in set(knowledge.known[1]) - set(cards_on(knowledge.view.last_bout.table)):
                    fates[seed, card].add(card in recalled)
    assert {tuple(fate) for fate in fates.values()} == {(True,), (False,)}


def test_each_move_is_a_good_players_or_a_beginners():
    kinds, skill = set(), Skill(forgets=0, looks=0, counts=0, slips=0.6)
    for seed, knowledge in enumerate(seen_in(Options(), 2, 2)):
        move = even(knowledge, Random(seed), skill)
        best = hard(knowledge, Random(0), Effort(looks=0, counts=0))
        kinds.add((move == best, move == easy(knowledge, Random(seed))))
    assert kinds == {(True, True), (True, False), (False, True)}


def test_it_does_not_let_go_of_a_win_that_it_has_counted_out():
    knowledge = position("hand 1: 6C AH; hand 2: 7C; trump: H; lead: 1")[1]
    careless = Skill(forgets=0, looks=0, counts=4, slips=0.9999)
    assert {str(even(knowledge, Random(seed), careless)) for seed in range(20)} == {"1 attack AH"}
