"""The trainer's network, a run and the command."""

import numpy as np
import pytest

from durak_net.bots.network.families import FACTS
from durak_net.bots.network.model import WEIGHTS_FOLDER, Network, shipped
from durak_net.errors import Problem
from durak_net.training import __main__ as command
from durak_net.training import native, trainer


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
    assert command.main([str(tmp_path), "--duel", "1", "--crowd", "1", "--teams", "1"]) == 0
    assert capsys.readouterr().out.count("score against greedy") == 3
    files = sorted(WEIGHTS_FOLDER.glob("*.npy"))
    assert len(files) == 3 and sum(path.stat().st_size for path in files) < 4_000_000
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
