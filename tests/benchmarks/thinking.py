"""Five hard bots thinking, against none: `python -m tests.benchmarks.thinking [SAMPLES]`.

At a real table the bots think in short bursts and then wait, which is too short to measure
against. So the real program is run with five extra tasks, which ask its hard bot about the
positions of a game over and over. The two sides are measured in turns. POSIX only.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from signal import SIGCONT, SIGSTOP

import psutil

from tests.benchmarks.table_rig import ENDLESS_GAMES, PAUSE, Players, compare, headless_host
from tests.benchmarks.terminal import SIX_SEATS, as_installed, launch, redraw
from tests.support.on_pty import LEFT, RIGHT, OnPty

SITECUSTOMIZE = """
import contextlib, itertools, os, random, trio
from durak_net.bots import choose
from durak_net.bots.process import thinker
from durak_net.engine import Game, Options, deal, waiting_for
from durak_net.engine.knowledge import knowledge_of

del os.environ["PYTHONPATH"]  # the worker is to be the plain one
game, seen = Game.begin(deal(Options(variant="transfer"), 6, random.Random(1))), []
while seats := waiting_for(game.position):
    seen.append(knowledge_of(game, seats[0]))
    game = game.play(choose("medium", seen[-1], 1))

async def think(bots):
    for knowledge in itertools.cycle([k for k in seen if len(k.view.legal) > 1]):
        await bots.move("hard", knowledge, 1)

@contextlib.asynccontextmanager
async def open_busy_thinker(report, open_thinker=thinker.open_thinker):
    async with open_thinker(report) as bots, trio.open_nursery() as nursery:
        for _ in range(5):
            nursery.start_soon(think, bots)
        yield bots
        nursery.cancel_scope.cancel()

thinker.open_thinker = open_busy_thinker
"""


@contextmanager
def kept_busy(opening):
    """Enters a context that starts the program, and gives that program its five extra bots."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sitecustomize.py").write_text(SITECUSTOMIZE)
        os.environ["PYTHONPATH"] = folder
        with opening() as opened:
            del os.environ["PYTHONPATH"]
            yield opened


def in_turns(pid, samples, busy, idle):
    """Two lists of times. The worker is frozen for the idle ones, or it would slow them too."""
    time.sleep(2)
    workers, thinking, resting = psutil.Process(pid).children(), [], []
    for sample in range(samples):
        for signal, measure, times in ((SIGSTOP, idle, resting), (SIGCONT, busy, thinking)):
            for worker in workers:
                worker.send_signal(signal)
            time.sleep(PAUSE / 2)
            times.append(measure(sample))
    return thinking, resting


def report_family(name, pid):
    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    thought = sum(sum(child.cpu_times()[:2]) for child in family[1:])
    assert thought > 0, "no bot thought"
    size = sum(member.memory_info().rss for member in family) / 1e6
    print(f"{name} with its worker: {size:.0f} MB; it thought for {thought:.1f} s\n")


def measure_keys(presses):
    def press(terminal, sample):
        return redraw(terminal, (RIGHT, LEFT)[sample // 5 % 2]) / 1000

    with OnPty(*SIX_SEATS) as idle, kept_busy(lambda: OnPty(*SIX_SEATS)) as busy:
        for terminal in (busy, idle):
            terminal.wait_for("Your lead")
        both = (partial(press, busy), partial(press, idle))
        thinking, resting = in_turns(busy.process.pid, presses, *both)
        compare("key to redraw, thinking", thinking, "idle", resting)
        report_family("durak play", busy.process.pid)


def measure_moves(moves):
    def move(players, rng, _sample):
        return players.move(rng)[0]

    with (
        headless_host(*ENDLESS_GAMES) as (_idle, idle_port),
        kept_busy(lambda: headless_host(*ENDLESS_GAMES)) as (busy, busy_port),
    ):
        both = (partial(move, Players(port), Random(1)) for port in (busy_port, idle_port))
        thinking, resting = in_turns(busy.pid, moves, *both)
        compare("a move to six clients, thinking", thinking, "idle", resting)
        report_family("durak host", busy.pid)


def measure_first_frame(runs):
    taken = {"hard": [], "easy": []}
    for level in ["hard", "easy", "easy", "hard"] * (runs // 2):
        taken[level].append(launch((*SIX_SEATS, "--bots", level), b"trumps"))
    for level, times in taken.items():
        print(f"first frame with {level} bots: median {statistics.median(times):.0f} ms")


if __name__ == "__main__":
    samples = int(sys.argv[1]) if sys.argv[1:] else 300
    with as_installed():
        measure_keys(samples)
        measure_moves(samples)
        measure_first_frame(samples // 6 + 2)
