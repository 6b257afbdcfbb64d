"""A training run, kept in a folder so that it can be stopped and continued."""

import csv
import ctypes
import time
from collections.abc import Iterator
from math import prod
from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from durak_net.bots.network.model import NAMES, SHAPES, Floats
from durak_net.errors import Problem
from durak_net.i18n import _

STEP = 20_000  # games between two saves
RATE = 3e-4
_UNITS = 512  # the first layer is saved in the steps that network.c plays by
_SIZE = sum(map(prod, SHAPES))


class Progress(NamedTuple):
    games: int
    seconds: float  # of one core
    score: float  # against greedy, without the solver


class Run:
    """The training of one network, from the given weights or from nothing."""

    def __init__(self, folder: Path, name: str, seed: int, start: Floats | None = None) -> None:
        self._folder, self._name, self._seed = folder, name, seed
        self._checkpoint = folder / f"{name}.npz"
        # The weights, Adam's two averages, and the weights that the run began with.
        self._state = np.zeros((4, _SIZE), np.float32)
        self.weights: Floats = self._state[0]
        self.history: list[Progress] = []
        if self._checkpoint.exists():
            self._load()
        else:
            self._state[[0, 3]] = _random_weights(seed) if start is None else start
            self._state[2] = 0.2  # the first steps are small, until Adam has seen some gradients

    @property
    def games(self) -> int:
        return self.history[-1].games if self.history else 0

    def train(self, library: ctypes.CDLL, games: int) -> Iterator[Progress]:
        """Go on until that many games have been played in all, saving after each step."""
        arrays = [array.ctypes.data for array in self._state]
        table, step = NAMES.index(self._name), min(STEP, games)
        while self.games < games:
            seed = Random(f"{self._seed} {self._name} {self.games}").getrandbits(64)
            began = time.process_time()
            rate = RATE * min(1, 1.5 * (1 - self.games / games))  # level, then down to nothing
            played = library.train(*arrays, table, step, rate, seed)
            score = library.examine(arrays[0], table, step // 50 + 1, seed + 1)
            if min(played, score) < 0:
                raise MemoryError
            seconds = time.process_time() - began + (self.history[-1].seconds if self.games else 0)
            self.history.append(Progress(self.games + played, round(seconds, 1), round(score, 4)))
            self._save()
            yield self.history[-1]

    def _save(self) -> None:
        draft = self._folder / "draft.npz"
        np.savez(draft, state=self._state, history=np.array(self.history), seed=self._seed)
        draft.replace(self._checkpoint)
        weights, first = self.weights.copy(), slice(prod(SHAPES[0]))
        weights[first] = (weights[first] * _UNITS).round() / _UNITS
        np.save(self._folder / f"{self._name}.npy", weights.astype(np.float16))
        with (self._folder / f"{self._name}.csv").open("w", newline="", encoding="ascii") as log:
            csv.writer(log).writerows([Progress._fields, *self.history])

    def _load(self) -> None:
        try:
            with np.load(self._checkpoint, allow_pickle=False) as saved:
                self._state[:] = saved["state"]
                self.history = [
                    Progress(int(row[0]), *row[1:]) for row in saved["history"].tolist()
                ]
                usable = saved["seed"] == self._seed
        except (ValueError, KeyError, EOFError, BadZipFile):
            usable = False
        if not usable:
            complaint = _("{file} is damaged, or is from another run. Choose another folder.")
            raise Problem(complaint.format(file=self._checkpoint))


def _random_weights(seed: int) -> Floats:
    rng = np.random.default_rng(seed)
    spreads = (0.03, 0.1, 0, 0.1, 0)
    parts = [rng.normal(0, spread, prod(s)) for s, spread in zip(SHAPES, spreads, strict=True)]
    return np.concatenate(parts).astype(np.float32)
