"""Plays the matches of the table in training.md, and prints a row for each.

python docs/training/matches.py FOLDER [PERCENT]

It needs git and this repository's history, where the first release's hard bot is. The results are
kept in the folder, so the same command goes on after a stop, or with a larger share of the games.
"""

import importlib
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import msgspec

from durak_net.arena.match import Match
from durak_net.arena.runner import run_match
from durak_net.arena.summary import summarise
from durak_net.bots.roster import BOTS
from durak_net.engine import Options, parse_move

RELEASE = "26c149c"
SEED = 90210  # used for nothing but these figures
# The other bot, the table in words, its options, seats and games.
MATCHES = [
    ("released", "two seats, throw-in", Options(), 2, 2000),
    ("released", "two seats, transfer", Options(variant="transfer"), 2, 2000),
    ("greedy-solver", "two seats, throw-in", Options(), 2, 2000),
    ("released", "four seats, throw-in", Options(), 4, 2000),
    ("medium", "two against two, throw-in", Options(teams="on"), 4, 1000),
    ("medium", "two seats, show-trump", Options(variant="transfer", show_trump="on"), 2, 1000),
]


def unpack_release(folder):
    """As a package called `released`, which can be imported beside today's."""
    command = ["git", "archive", "--format=zip", f"{RELEASE}:durak_net"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[2])
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder / "released")
    for path in (folder / "released").rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"durak_net", b"released"))
    sys.path.append(str(folder))


def released(knowledge, rng):
    shape = importlib.import_module("released.engine.knowledge").Knowledge
    then = msgspec.convert(msgspec.to_builtins(knowledge), shape)
    return parse_move(str(importlib.import_module("released.bots.hard").hard(then, rng)))


def row(other, table, options, seats, games, folder):
    match = Match(bot="hard", other=other, options=options, seats=seats, seed=SEED)
    logbook = folder / f"{other}, {table}.jsonl"
    result = summarise(match, list(run_match(match, games, logbook=logbook)))
    score = "{:.1%} ({:.1%} to {:.1%})".format(result.score, *result.score_interval)
    fool = "{:.1%} ({:.1%} to {:.1%})".format(result.fool_rate, *result.fool_interval)
    time = result.bot_time
    speed = f"{time.median_ms:.0f}, {time.mean_ms:.0f}, {time.max_ms:.0f}"
    return "| " + " | ".join((other, table, str(games), score, fool, speed)) + " |"


BOTS["released"] = released  # out here, as the arena's other processes need it too

if __name__ == "__main__":
    folder, percent = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100
    unpack_release(folder)
    for *match, games in MATCHES:
        print(row(*match, games * percent // 400 * 4 or 4, folder), flush=True)
