"""The trainer's network, a run and the command."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from durak_net.bots.bits import pack
from durak_net.bots.network import odds
from durak_net.bots.network.arrays import WEIGHTS_FOLDER
from durak_net.bots.network.families import FACTS
from durak_net.bots.network.features import facts_of
from durak_net.bots.network.model import SIZE, STAGE_STOCKS, STAGES, Network, appraise, read_weights
from durak_net.bots.network.sight import Sight
from durak_net.bots.network.tells import scene_for
from durak_net.engine import Options
from durak_net.engine.knowledge import knowledge_of
from durak_net.training import __main__ as command
from durak_net.training import clues, native, run, trainer
from durak_net.training.batch import Batches
from tests.bots.tables import turns

NETWORKS = [("duel", Options(), 2), ("crowd", Options(), 4), ("teams", Options(teams="on"), 4)]


@pytest.fixture
def threads():
    with ThreadPoolExecutor(2) as pool:
        yield pool


@pytest.fixture
def train(library, monkeypatch):
    """The command, with one batch or one game of each part unless the arguments say otherwise."""
    monkeypatch.setattr(native, "load", lambda: library)
    few = ["--duel=1", "--crowd=1", "--teams=1", "--clues=1", "--jobs=1"]
    return lambda folder, *more: command.main([str(folder), *few, *map(str, more)])


def batches_of(library, threads, weights):
    state = np.zeros((4, 1, SIZE), np.float32)
    state[0] = weights
    return Batches(library, threads, "crowd", state), state


def test_the_fast_network_and_its_gradient_are_right(library, threads):
    rng = np.random.default_rng(1)
    # In the steps that C rounds its rows to, so that the same units fire on both sides.
    weights = (rng.normal(0, 0.15, SIZE) * 512).round().astype(np.float32) / 512
    facts = rng.integers(FACTS, size=30, dtype=np.uint16)
    batches, state = batches_of(library, threads, weights)

    def score(weights):
        return Network(weights).scores(np.zeros(len(facts), int), facts.astype(int))[0]

    target = float(score(weights) < 0.5)
    fast = library.add_facts(batches.memory, facts.ctypes.data, len(facts), target)
    assert fast == pytest.approx(score(weights), abs=0.005)
    batches.update(0)
    gradient = 10 * state[1, 0]  # a first update leaves a tenth of it in Adam's average
    step = 1e-3 / np.linalg.norm(gradient)
    before, after = (abs(1 - target - score(weights - s * gradient)) for s in (0, step))
    assert np.log(after / before) == pytest.approx(step * gradient @ gradient, rel=0.05)


@pytest.mark.parametrize(("name", "options", "seats"), NETWORKS)
def test_the_weights_that_ship_score_the_same_in_the_trainers_integers(
    library, threads, name, options, seats
):
    stages = [batches_of(library, threads, weights)[0] for weights in read_weights(name)]
    for game, seat in list(turns(options, seats, 1, ["random"]))[:400:5]:
        hand = pack(game.position.hand(seat), game.start.trump)
        scene = scene_for(knowledge_of(game, seat))
        if scene.table:
            seen = scene, np.array([seat - 1]), np.array([hand])
            facts = facts_of(Sight(*seen))[1].astype(np.uint16)
            batches = stages[(scene.stock <= STAGE_STOCKS).sum() * (name == "duel")]
            fast = library.add_facts(batches.memory, facts.ctypes.data, len(facts), 0)
            assert fast == pytest.approx(appraise(*seen)[0], abs=1e-5)


def test_rows_of_all_stages_score_together_as_they_do_alone():
    seen = [knowledge_of(*turn) for turn in turns(Options(), 2, 1, ["medium"])][::-7]
    scenes = [scene_for(knowledge) for knowledge in seen]
    seats = np.array([knowledge.seat - 1 for knowledge in seen])
    hands = np.array([pack(knowledge.view.hand, knowledge.view.trump) for knowledge in seen])
    joined = type(scenes[0]).joined(scenes)
    assert (
        len({(stock <= np.array(STAGE_STOCKS)).sum() for stock in joined.stock}) == STAGES["duel"]
    )
    rows = np.arange(len(seen))[:, None]
    alone = [appraise(joined.pick(row), seats[row], hands[row])[0] for row in rows]
    assert appraise(joined, seats, hands) == pytest.approx(alone, abs=1e-5)


def clues_error(games, weights):
    guesses = [guess for game in games for guess in clues.guesses(game, weights)]
    return sum(((held - chances) ** 2).sum() for _, chances, held in guesses)


def test_the_shipped_clues_make_the_true_hands_likelier_in_new_games():
    rng = Random(2)
    games = [list(clues.turns(rng)) for _ in range(8)]
    assert clues_error(games, odds.shipped_weights()) < clues_error(games, np.zeros(odds.CLUES))


def test_learning_fits_the_clues_to_its_games(tmp_path):
    """So few games cannot teach thousands of weights anything about other games."""
    learning = clues.CluesRun(tmp_path, 1, None)
    list(learning.train(WEIGHTS_FOLDER, 1, 8))
    games = [list(clues.turns(Random(f"1 clues {number}"))) for number in range(8)]
    assert clues_error(games, learning.weights()) < clues_error(games, np.zeros(odds.CLUES))


def test_a_run_learns_and_neither_a_stop_nor_the_number_of_cores_changes_it(
    library, threads, tmp_path, monkeypatch
):
    def begin(folder):
        (tmp_path / folder).mkdir(exist_ok=True)
        return trainer.NetworkRun(tmp_path / folder, "duel", 1, trainer.random_weights(1))

    monkeypatch.setattr(trainer, "STEP", 960)
    whole = begin("whole")
    list(whole.train(library, threads, 1920))
    learnt = Batches(library, threads, "duel", whole.checkpoint.state)
    assert learnt.examine(400, Random(1), against_start=True) > 0.6

    with ThreadPoolExecutor(1) as one:
        next(begin("halves").train(library, one, 1920))
        resumed = begin("halves")
        assert resumed.checkpoint.games == 960
        list(resumed.train(library, one, 1920))
    assert np.array_equal(resumed.weights(), whole.weights())


def test_the_clues_go_on_after_a_stop_on_any_number_of_cores(tmp_path, monkeypatch):
    def learn(folder, jobs, games):
        (tmp_path / folder).mkdir(exist_ok=True)
        learning = clues.CluesRun(tmp_path / folder, 1, None)
        list(learning.train(WEIGHTS_FOLDER, jobs, games))
        return learning.weights()

    assert not np.array_equal(learn("halves", 1, 1), whole := learn("whole", 2, 3))
    assert np.array_equal(learn("halves", 1, 3), whole)


def test_the_command_makes_every_file_that_ships_and_says_what_it_did(train, tmp_path):
    assert train(tmp_path) == 0
    made = tmp_path / "weights"
    account = json.loads((made / run.ACCOUNT).read_bytes())
    assert (account["start"], account["weights"]) == ({}, run.digests(made))
    assert account["weights"].keys() == {path.name for path in WEIGHTS_FOLDER.glob("*.npy")}
    assert [step["games"] for step in account["done"].values()] == [96, 96, 96, 1]
    assert sum(path.stat().st_size for path in made.iterdir()) < 5_500_000


def test_the_weights_that_ship_are_those_of_their_account():
    account = json.loads((WEIGHTS_FOLDER / run.ACCOUNT).read_bytes())
    assert account["weights"] == run.digests(WEIGHTS_FOLDER)


def test_a_run_starts_from_named_weights_and_refuses_another_runs_folder(train, tmp_path, capsys):
    assert train(tmp_path / "one", "--further", "--duel=0") == 0
    made = tmp_path / "one" / "weights"
    changes = [np.abs(read_weights(name, made) - read_weights(name)).max() for name in STAGES]
    assert changes[0] == 0 and 0 < min(changes[1:]) <= max(changes) < 0.05

    assert train(tmp_path / "one", "--further", "--seed=2") == train(tmp_path / "one") == 1
    assert capsys.readouterr().err.count("from another run") == 2
    assert train(tmp_path / "two", "--from", tmp_path) == 1
    assert "does not hold the bot's weights" in capsys.readouterr().err


def test_a_missing_compiler_is_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("CC", "no-such-compiler")
    assert command.main([str(tmp_path)]) == 1
    assert "'no-such-compiler' did not work" in capsys.readouterr().err
