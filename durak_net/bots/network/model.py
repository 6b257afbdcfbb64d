"""The hard bot's judgement: a small network that turns facts into the score to expect.

All have one shape. A table of two has three, for the early game, the late game and the ending;
larger tables and teams have one each. A score is 1 for getting out, 0.5 for a draw and 0 for the
fool.
"""

import functools
from collections.abc import Sequence
from math import prod
from pathlib import Path

import numpy as np

from durak_net.bots.bits import pack
from durak_net.bots.network.arrays import WEIGHTS_FOLDER, Cards, Floats, Ints
from durak_net.bots.network.families import FACTS
from durak_net.bots.network.features import facts_of
from durak_net.bots.network.scene import Moves, Scenes
from durak_net.bots.network.sight import Sight
from durak_net.bots.network.tells import scene_for
from durak_net.engine import Move
from durak_net.engine.knowledge import Knowledge

# At a table of two, the next network takes over when the stock is down to each of these. The stock
# stays the same during a bout, so one network compares all its moves.
STAGE_STOCKS = (8, 1)
STAGES = {"duel": len(STAGE_STOCKS) + 1, "crowd": 1, "teams": 1}  # the networks in each file
WIDE, NARROW = 192, 64
# A row for each fact, the hidden layer and its bias, the output and its bias.
SHAPES = ((FACTS, WIDE), (WIDE, NARROW), (NARROW,), (NARROW,), (1,))
SIZE = sum(map(prod, SHAPES))
_BATCH = 1024  # rows at a time, which bounds the memory


class Network:
    def __init__(self, weights: Floats) -> None:
        parts = np.split(weights, np.cumsum([prod(shape) for shape in SHAPES[:-1]]))
        self._layers = [part.reshape(shape) for part, shape in zip(parts, SHAPES, strict=True)]

    def scores(self, rows: Ints, facts: Ints) -> Floats:
        """For each row, from the facts that hold in it."""
        first, hidden, hidden_bias, output, output_bias = self._layers
        # Related rows share most of their facts, so a product over those in use is quickest.
        used = np.bincount(facts, minlength=FACTS) > 0
        columns = used.cumsum() - 1
        times = np.zeros((rows.max() + 1, columns[-1] + 1), np.float32)
        np.add.at(times.ravel(), rows * times.shape[1] + columns[facts], np.float32(1))
        wide = np.maximum(times @ first[used], 0)
        narrow = np.maximum(wide @ hidden + hidden_bias, 0)
        scores: Floats = (1 + np.tanh((narrow @ output + output_bias[0]) / 2)) / 2
        return scores


def read_weights(name: str, folder: Path = WEIGHTS_FOLDER) -> Floats:
    """A row for each stage. If the file has too few, its last network serves for the rest."""
    weights: Floats = np.load(folder / f"{name}.npy", allow_pickle=False).astype(np.float32)
    return weights.reshape(-1, SIZE).take(range(STAGES[name]), axis=0, mode="clip")


@functools.cache
def networks(name: str, folder: Path = WEIGHTS_FOLDER) -> list[Network]:
    return [Network(weights) for weights in read_weights(name, folder)]


def appraise(scenes: Scenes, seats: Ints, hands: Cards, folder: Path = WEIGHTS_FOLDER) -> Floats:
    """What a seat in each row should expect: just after its own move, or when a bout is closed."""
    if len(scenes) > _BATCH:
        parts = np.array_split(np.arange(len(scenes)), len(scenes) // _BATCH + 1)
        return np.concatenate([appraise(scenes.pick(p), seats[p], hands[p], folder) for p in parts])
    name = "teams" if scenes.frame.teams else "duel" if scenes.frame.seats == 2 else "crowd"
    rows, facts = facts_of(Sight(scenes, seats, hands))
    stages = (scenes.stock[:, None] <= STAGE_STOCKS).sum(axis=1) * (name == "duel")
    scores = np.empty(len(scenes), np.float32)
    for stage, network in enumerate(networks(name, folder)):
        if (own := stages == stage).all():
            return network.scores(rows, facts)
        if own.any():
            scores[own] = network.scores((own.cumsum() - 1)[rows[own[rows]]], facts[own[rows]])
    return scores


def estimate(
    knowledge: Knowledge, moves: Sequence[Move], folder: Path = WEIGHTS_FOLDER
) -> dict[Move, float]:
    """The score to expect after each move, by the weights in that folder."""
    view = knowledge.view
    scenes = scene_for(knowledge).pick(np.zeros(len(moves), np.int64))
    laid = Moves.of(moves, view.trump)
    scenes.lay(laid)
    scores = appraise(scenes, laid.seat, pack(view.hand, view.trump) ^ laid.played, folder)
    return dict(zip(moves, scores.tolist(), strict=True))
