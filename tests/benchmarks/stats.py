"""How long `durak stats` takes with many records: python -m tests.benchmarks.stats [COUNT]."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from durak_net.bots import choose
from durak_net.engine import Game, Options, Record, deal, waiting_for, write_record
from durak_net.engine.knowledge import knowledge_of
from durak_net.store.games import file_stem
from durak_net.store.summaries import remember

DEALS = 100
RUNS = 5
NAMES = ["Olga", "Петро", "Ivan", "Маша", "Taras", "Nina"]


def played(seed):
    options = Options(variant=("throw-in", "transfer")[seed % 2])
    game = Game.begin(deal(options, 2 + seed % 5, Random(seed)))
    while seats := waiting_for(game.position):
        game = game.play(choose("medium", knowledge_of(game, seats[0]), seed))
    return game


def fill(home, games, count, remembered):
    os.environ["DURAK_HOME"] = str(home)
    (home / "games").mkdir()
    for number in range(count):
        game = games[number % len(games)]
        date = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=number)
        names = dict(zip(game.start.seats, NAMES, strict=False))
        bots = dict.fromkeys(game.start.seats[2:], "medium")
        record = Record(game, names, bots, 1, date.isoformat(), {"x-game": str(number)})
        data = write_record(record).encode()
        (home / "games" / f"{file_stem(record)}.durak").write_bytes(data)
        if remembered:
            remember(data, record)


def seconds(home, count):
    """The whole command, from starting Python to its exit: by the clock, and of processor time."""
    command = [sys.executable, "-m", "durak_net", "stats", "--plain"]
    environment = os.environ | {"DURAK_HOME": str(home), "LANGUAGE": "en"}
    start, before = time.perf_counter(), os.times()
    done = subprocess.run(command, env=environment, capture_output=True, check=True)
    took, after = time.perf_counter() - start, os.times()
    assert f"games {count},".encode() in done.stdout
    return took, sum(after[2:4]) - sum(before[2:4])


def main():
    count = int(sys.argv[1]) if sys.argv[1:] else 10_000
    games = [played(seed) for seed in range(DEALS)]
    print(f"{count} records of {statistics.mean(len(game.moves) for game in games):.0f} moves")
    for kind, remembered in (("as the game saves them", True), ("from elsewhere", False)):
        with tempfile.TemporaryDirectory() as folder:
            fill(Path(folder), games, count, remembered)
            first, *later = [seconds(Path(folder), count) for _run in range(1 + RUNS)]
        for run, (took, busy) in (("first run", first), ("later", statistics.median_low(later))):
            print(f"{kind}, {run}: {took:.2f} s ({busy:.2f} s of processor time)")


if __name__ == "__main__":
    main()
