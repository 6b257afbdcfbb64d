"""Plays the hard bot's matches of docs/training.md, and prints a row for each.

python -m tests.benchmarks.strength FOLDER [PERCENT]

It needs git and this repository's history, where the released hard bot is. The results are kept in
the folder, so the same command goes on after a stop, or with a larger share of the games.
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

RELEASE = "ae8d85e"
SEED = 31337  # used for nothing but these figures
# The other bot, the table in words, its options, seats and games.
MATCHES = [
    ("released", "two seats, throw-in", Options(), 2, 912),
    ("released", "two seats, transfer", Options(variant="transfer"), 2, 40),
    ("released", "four seats", Options(), 4, 100),
    ("released", "two against two", Options(teams="on"), 4, 100),
    ("blurred", "two seats, throw-in", Options(), 2, 300),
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
    return parse_move(str(importlib.import_module("released.bots.levels.hard").hard(then, rng)))


def figures(match, games, logbook):
    """The cells of a table's row: the games, the score, the fool and the bot's times."""
    result = summarise(match, list(run_match(match, games, logbook=logbook)))
    score = "{:.1%} ({:.1%} to {:.1%})".format(result.score, *result.score_interval)
    fool = "{:.1%} ({:.1%} to {:.1%})".format(result.fool_rate, *result.fool_interval)
    time = f"{result.bot_time.median_ms:.2f}, {result.bot_time.max_ms:.0f}"
    return f"{games} | {score} | {fool} | {time}"


BOTS["released"] = released  # out here, as the arena's other processes need it too

if __name__ == "__main__":
    folder, percent = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100
    unpack_release(folder)
    for other, table, options, seats, games in MATCHES:
        match = Match(bot="hard", other=other, options=options, seats=seats, seed=SEED)
        cells = figures(match, games * percent // 400 * 4 or 4, folder / f"{other}, {table}.jsonl")
        print(f"| {other} | {table} | {cells} |", flush=True)
