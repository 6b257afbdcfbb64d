"""Games and programs for the tests of the bots."""

import shlex
import sys
import time
from pathlib import Path
from random import Random

import psutil

from durak_net.bots import choose
from durak_net.engine import Game, deal, waiting_for
from durak_net.engine.knowledge import knowledge_of
from tests.support.games import after, game_of

EXAMPLE = Path(__file__).parents[2] / "docs" / "bots" / "cheapest.py"


def turns(options, seats, seed, bots=("medium", "random")):
    """Yields the game and the seat to move, at each turn of a game between these bots."""
    rng = Random(seed)
    game = Game.begin(deal(options, seats, rng))
    while waiting := waiting_for(game.position):
        yield game, waiting[0]
        knowledge = knowledge_of(game, waiting[0])
        game = game.play(choose(rng.choice(bots), knowledge, rng.getrandbits(32)))


def position(text, moves=None):
    """The game, and the knowledge of the seat to move."""
    game = after(game_of(text), moves) if moves else game_of(text)
    return game, knowledge_of(game, waiting_for(game.position)[0])


def program(*arguments):
    return "exec:" + shlex.join([Path(sys.executable).as_posix(), "-S", *map(str, arguments)])


def script(code):
    return program("-c", code)


def all_end(processes):
    """Waits for them. An orphan may stay a zombie, where nothing collects it."""

    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    for _ in range(1500):
        if all(map(ended, processes)):
            return True
        time.sleep(0.02)
    return False
