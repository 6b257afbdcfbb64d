"""The look-ahead's copy of a bout's rules against the engine."""

from random import Random

import numpy as np
from msgspec.structs import asdict

from durak_net.bots.bits import can_cover, pack
from durak_net.bots.candidates import candidates
from durak_net.bots.levels.greedy import greedy
from durak_net.bots.network.lookahead import replies
from durak_net.bots.network.scene import Moves, scene_of
from durak_net.engine import Kind, deal, play, view_of, waiting_for
from tests.support.games import TABLES


def rows_of(moves):
    return sorted(zip(*(column.tolist() for column in moves), strict=True))


def seen_by_all(scene):
    """Without the card counting, which tests/training holds to the engine's."""
    fields = {name: np.asarray(value).tolist() for name, value in asdict(scene).items()}
    return fields | {"known": None, "unseen": None}


def worth_trying(view):
    """Every legal move, but only the beats of the dearest attack, and those only if all can be."""
    attacks = pack([pair.attack for pair in view.table if not pair.defence], view.trump)
    covered = can_cover(attacks, pack(view.hand, view.trump))
    return [
        move
        for move in view.legal
        if move.kind is not Kind.BEAT
        or (covered and 2 * pack(move.cards[:1], view.trump) > attacks)
    ]


def test_a_scene_follows_the_engine_through_every_bout_under_every_option():
    rng, kinds = Random(1), set()
    for options, seats in TABLES[::2]:
        position, scene = deal(options, seats, rng), None
        while waiting := waiting_for(position):
            view, trump = view_of(position, waiting[0]), position.trump
            if not position.table:
                fresh = scene_of(view, position.first_bout, [0] * seats, 0)
                if scene and fresh.frame.out == scene.frame.out:
                    assert seen_by_all(scene.next_bout()) == seen_by_all(fresh)
                scene = fresh
            assert scene.to_move().tolist() == [view.seat - 1]
            _, moves = replies(scene, scene.to_move(), np.array([pack(view.hand, trump)]))
            assert rows_of(moves) == rows_of(Moves.of(worth_trying(view), trump))
            shows = [move for move in view.legal if move.kind is Kind.SHOW]
            move = rng.choice([greedy(view), greedy(view), rng.choice(candidates(view)), *shows])
            kinds.add(move.kind)
            scene.lay(Moves.of([move], trump))
            position = play(position, move)
            assert scene.closed().tolist() == [not position.table]
    assert kinds == set(Kind)
