"""The trainer's network, a run and the command."""

from random import Random

import numpy as np
import pytest

from durak_net.bots.bits import pack
from durak_net.bots.network import odds
from durak_net.bots.network.families import FACTS
from durak_net.bots.network.features import facts_of
from durak_net.bots.network.model import WEIGHTS_FOLDER, Network, network, shipped
from durak_net.bots.network.sight import Sight
from durak_net.bots.network.tells import scene_for
from durak_net.engine import Options
from durak_net.engine.knowledge import knowledge_of
from durak_net.errors import Problem
from durak_net.training import __main__ as command
from durak_net.training import clues, native, trainer
from tests.bots.tables import turns

NETWORKS = [("duel", Options(), 2), ("crowd", Options(), 4), ("teams", Options(teams="on"), 4)]


def test_the_fast_network_and_its_gradient_are_right(library):
    rng = np.random.default_rng(1)
    # In the steps that C rounds its rows to, so that the same units fire on both sides.
    weights = (rng.normal(0, 0.15, len(shipped("duel"))) * 512).round().astype(np.float32) / 512
    facts = rng.integers(FACTS, size=30, dtype=np.uint16)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)

    def score(weights):
        return Network(weights).scores(np.zeros(len(facts), int), facts.astype(int))[0]

    target = float(score(weights) < 0.5)
    arrays = (array.ctypes.data for array in (weights, mean, square, facts))
    assert library.study(*arrays, len(facts), target, 0) == pytest.approx(score(weights), abs=0.005)
    gradient = 10 * mean  # a first step leaves a tenth of it in Adam's average
    step = 1e-3 / np.linalg.norm(gradient)
    before, after = (abs(1 - target - score(weights - s * gradient)) for s in (0, step))
    assert np.log(after / before) == pytest.approx(step * gradient @ gradient, rel=0.05)


@pytest.mark.parametrize(("name", "options", "seats"), NETWORKS)
def test_the_weights_that_ship_score_the_same_in_the_trainers_integers(
    library, name, options, seats
):
    weights = shipped(name)
    state = np.array([weights, np.zeros_like(weights), np.zeros_like(weights)])
    for game, seat in list(turns(options, seats, 1, ["random"]))[:400:5]:
        hand = pack(game.position.hand(seat), game.start.trump)
        scene = scene_for(knowledge_of(game, seat))
        if scene.table:
            rows, facts = facts_of(Sight(scene, np.array([seat - 1]), np.array([hand])))
            short = facts.astype(np.uint16)
            fast = library.study(
                *(array.ctypes.data for array in (*state, short)), len(facts), 0, 0
            )
            assert fast == pytest.approx(network(name).scores(rows, facts)[0], abs=1e-5)


def test_learnt_clues_make_the_true_hands_likelier_in_other_games():
    learnt, rng = clues.learn_clues(12, 1), Random(2)
    unseen = [list(clues.turns(rng)) for _ in range(4)]

    def error(weights):
        guesses = [guess for game in unseen for guess in clues.guesses(game, weights)]
        return sum(((held - chances) ** 2).sum() for _, chances, held in guesses)

    assert error(odds.shipped_weights()) < error(learnt) < error(np.zeros(odds.CLUES))


def test_a_run_learns_and_goes_on_after_a_stop_as_if_there_were_none(
    library, tmp_path, monkeypatch
):
    monkeypatch.setattr(trainer, "STEP", 800)
    for folder in ("whole", "halves"):
        (tmp_path / folder).mkdir()
    whole = trainer.Run(tmp_path / "whole", "duel", 1)
    untaught = library.examine(whole.weights.ctypes.data, 0, 400, 1)
    list(whole.train(library, 2400))
    assert library.examine(whole.weights.ctypes.data, 0, 400, 1) > untaught + 0.1

    next(trainer.Run(tmp_path / "halves", "duel", 1).train(library, 2400))
    resumed = trainer.Run(tmp_path / "halves", "duel", 1)
    assert 0 < resumed.games < 2400
    list(resumed.train(library, 2400))
    assert np.array_equal(resumed.weights, whole.weights)
    with pytest.raises(Problem, match="another run"):
        trainer.Run(tmp_path / "halves", "duel", 2)


def test_the_command_writes_weights_like_those_that_ship(library, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(native, "load", lambda: library)
    assert (
        command.main([str(tmp_path), "--duel", "1", "--crowd", "1", "--teams", "1", "--clues", "1"])
        == 0
    )
    assert capsys.readouterr().out.count("score against greedy") == 3
    files = sorted(WEIGHTS_FOLDER.glob("*.npy"))
    assert len(files) == 4 and sum(path.stat().st_size for path in files) < 4_000_000
    for path in files:
        assert np.load(tmp_path / path.name).shape == np.load(path).shape


def test_training_further_starts_each_network_from_its_own_weights(library, tmp_path, monkeypatch):
    monkeypatch.setattr(native, "load", lambda: library)
    assert command.main([str(tmp_path), "--further", "--duel=0", "--crowd=0", "--teams=1"]) == 0
    trained = np.load(tmp_path / "teams.npy")
    assert 0 < np.abs(trained - shipped("teams")).max() < 0.05


def test_a_missing_compiler_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CC", "no-such-compiler")
    assert command.main([str(tmp_path)]) == 1
    assert "'no-such-compiler' did not work" in capsys.readouterr().err
