"""The trainer's C code against the engine and the Python that plays."""

import ctypes
import os
import shutil
from ctypes import byref, c_float, c_int, c_uint16, c_uint64, c_void_p
from random import Random

import numpy as np
import pytest

from durak_net.arena.match import score_of
from durak_net.bots.bits import pack
from durak_net.bots.candidates import candidates
from durak_net.bots.levels.greedy import greedy
from durak_net.bots.network.features import FACTS, facts_of
from durak_net.bots.network.model import WEIGHTS_FOLDER, network
from durak_net.bots.network.sight import after, sight_of
from durak_net.engine import Game, Kind, deal, waiting_for
from durak_net.engine.knowledge import knowledge_of
from durak_net.errors import Problem
from durak_net.training import __main__ as command
from durak_net.training import native, trainer
from tests.games import EVERY_TABLE

pytestmark = pytest.mark.skipif(
    os.name != "posix" or not shutil.which("cc"), reason="training needs a C compiler"
)


class FastMove(ctypes.Structure):
    _fields_ = (("kind", c_int), ("cards", c_uint64), ("target", c_uint64))

    def key(self):
        return self.kind, self.cards, self.target


def fast(move, trump):
    target = move.cards[:1] if move.kind is Kind.BEAT else ()
    return FastMove(list(Kind).index(move.kind), pack(move.played, trump), pack(target, trump))


@pytest.fixture(scope="module")
def library():
    library = native.load()
    library.score.restype = library.evaluate.restype = library.backward.restype = c_float
    return library


def dealt(library, start):
    options, state = start.options, ctypes.create_string_buffer(library.game_size())
    switches = options.variant == "transfer", options.first_five == "on", options.throwers != "all"
    pile = [pack([card], start.trump) for cards in (*start.hands, start.stock) for card in cards]
    rules = (c_int * 5)(len(start.hands), options.deck, *switches)
    library.deal(state, rules, (c_uint64 * 52)(*pile))
    return state


def test_the_fast_game_matches_the_engine_move_for_move(library):
    rng, moves, facts = Random(1), (FastMove * 256)(), (c_uint16 * 320)()
    for options, seats in rng.sample(EVERY_TABLE, 40):
        game = Game.begin(deal(options, seats, rng))
        state, trump = dealt(library, game.start), game.start.trump
        while waiting := waiting_for(game.position):
            seat, knowledge = waiting[0] - 1, knowledge_of(game, waiting[0])
            assert library.to_move(state) == seat
            choices, size = candidates(knowledge.view), library.candidates(state, seat, moves)
            assert sorted(m.key() for m in moves[:size]) == sorted(
                fast(choice, trump).key() for choice in choices
            )
            usual = greedy(knowledge.view)
            assert moves[library.greedy(state, moves, size)].key() == fast(usual, trump).key()

            move = rng.choice([usual, rng.choice(choices)])
            size = library.facts_after(state, seat, byref(fast(move, trump)), facts)
            assert sorted(facts[:size]) == sorted(facts_of(after(sight_of(knowledge), move, trump)))
            library.play(state, seat, byref(fast(move, trump)))
            game = game.play(move)
        assert library.to_move(state) == -1
        for seat in game.position.seats:
            assert library.score(state, seat - 1) == score_of(game.position, seat)


def test_the_fast_network_and_its_gradient_are_right(library):
    weights = np.load(WEIGHTS_FOLDER / "duel.npy").astype(np.float32)
    gradient, facts = np.zeros_like(weights), Random(1).sample(range(FACTS), 30)
    address, array = c_void_p(weights.ctypes.data), (c_uint16 * 30)(*facts)
    assert library.evaluate(address, array, 30) == pytest.approx(
        network("duel").score(facts), abs=1e-4
    )
    library.backward(address, c_void_p(gradient.ctypes.data), array, 30, c_float(1))
    step, before = 1e-4 / np.linalg.norm(gradient), library.evaluate(address, array, 30)
    weights -= step * gradient
    gain = np.log(library.evaluate(address, array, 30) / before)
    assert gain == pytest.approx(step * gradient @ gradient, rel=0.05)


def test_a_run_learns_and_goes_on_after_a_stop_as_if_there_were_none(
    library, tmp_path, monkeypatch
):
    monkeypatch.setattr(trainer, "STEP", 500)
    for folder in ("whole", "halves"):
        (tmp_path / folder).mkdir()
    whole = trainer.Run(tmp_path / "whole", "duel", 1)
    untaught = library.examine(whole.weights.ctypes.data, 2, 400, 1)
    list(whole.train(library, 2000))
    assert library.examine(whole.weights.ctypes.data, 2, 400, 1) > untaught + 0.1

    next(trainer.Run(tmp_path / "halves", "duel", 1).train(library, 2000))
    resumed = trainer.Run(tmp_path / "halves", "duel", 1)
    assert 0 < resumed.games < 2000
    list(resumed.train(library, 2000))
    assert np.array_equal(resumed.weights, whole.weights)
    with pytest.raises(Problem, match="another run"):
        trainer.Run(tmp_path / "halves", "duel", 2)


def test_the_command_writes_weights_like_those_that_ship(library, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(native, "load", lambda: library)
    assert command.main([str(tmp_path), "--duel", "1", "--crowd", "1"]) == 0
    assert capsys.readouterr().out.count("score against greedy") == 2
    shipped = sorted(WEIGHTS_FOLDER.glob("*.npy"))
    assert len(shipped) == 2 and sum(path.stat().st_size for path in shipped) < 2_000_000
    for path in shipped:
        assert np.load(tmp_path / path.name).shape == np.load(path).shape


def test_a_missing_compiler_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CC", "no-such-compiler")
    assert command.main([str(tmp_path)]) == 1
    assert "'no-such-compiler' did not work" in capsys.readouterr().err
