"""The hard bot's judgement: a small network that turns facts into the score to expect.

There are two of one shape: "duel" for a table of two, and "crowd" for the others.
"""

import functools
from collections.abc import Sequence
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from durak_net.bots.network.features import FACTS, facts_of
from durak_net.bots.network.sight import after, sight_of
from durak_net.engine import Move
from durak_net.engine.knowledge import Knowledge

Weights = NDArray[np.float32]

WEIGHTS_FOLDER = Path(__file__).parent / "weights"
WIDE, NARROW = 128, 48
# A row for each fact, the hidden layer and its bias, the output and its bias.
SHAPES = ((FACTS, WIDE), (WIDE, NARROW), (NARROW,), (NARROW,), (1,))


class Network:
    def __init__(self, weights: Weights) -> None:
        parts = np.split(weights, np.cumsum([prod(shape) for shape in SHAPES[:-1]]))
        self._layers = [part.reshape(shape) for part, shape in zip(parts, SHAPES, strict=True)]

    def score(self, facts: list[int]) -> float:
        rows, hidden, hidden_bias, output, output_bias = self._layers
        wide = np.maximum(rows[facts].sum(axis=0), 0)
        narrow = np.maximum(wide @ hidden + hidden_bias, 0)
        return float(1 + np.tanh((narrow @ output + output_bias[0]) / 2)) / 2


@functools.cache
def network(name: str) -> Network:
    return Network(np.load(WEIGHTS_FOLDER / f"{name}.npy", allow_pickle=False).astype(np.float32))


def estimate(knowledge: Knowledge, moves: Sequence[Move]) -> dict[Move, float]:
    """The score to expect after each move: 1 for getting out, 0.5 for a draw, 0 for the fool."""
    view, sight = knowledge.view, sight_of(knowledge)
    score = network("duel" if len(view.counts) == 2 else "crowd").score
    return {move: score(facts_of(after(sight, move, view.trump))) for move in moves}
