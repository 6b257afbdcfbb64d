"""What a long score costs: python -m tests.benchmarks.score.

Times are this process's CPU time, the least of five runs, so a busy machine hardly changes them.
"""

import os
import tempfile
import time
from random import Random

import psutil

from durak_net.coach.stats.board import board
from durak_net.score.entries import Named
from durak_net.store.scores import open_keeper, scores_folder
from durak_net.table.opening import state_from
from durak_net.table.state import Charter
from durak_net.table.table import Table
from durak_net.wire import limits
from durak_net.wire.commands import Hello
from tests.support.processes import UNSEEDED, Durak
from tests.support.scores import FAMILY, NICK, TABLE, ended, meet, score_of, years_of

RUNS = 5


def milliseconds(work, prepare=lambda: None):
    times = []
    for _run in range(RUNS):
        ready, began = prepare(), time.process_time()
        work(ready)
        times.append(time.process_time() - began)
    return f"{min(times) * 1000:.0f} ms"


def open_table(_ready=None):
    """From the file on the disk to the first player's first update."""
    score = open_keeper(TABLE).score
    state = state_from(score, Charter(id=TABLE), Random(1))
    table = Table(state, score=score, rng=Random(1), today=lambda: "2026-01-01", now=0)
    table.connect(1, None, 0)
    table.receive(1, Hello(version=limits.VERSION, name="Olga", session="the-session"), 0)
    list(table.settle(0))
    return score


def launch():
    """All the CPU time of the real command, up to its invitation."""
    flags = "--table", "Family", "--plain", "--name", "Zina", "--bind", "127.0.0.1", "--port", 0
    times = []
    for _run in range(RUNS):
        with Durak("host", *flags, command=UNSEEDED, env={"DURAK_SEARCH": "127.0.0.1"}) as host:
            host.expect("You are Zina")
            times.append(sum(psutil.Process(host.process.pid).cpu_times()[:2]))
    return f"{min(times) * 1000:.0f} ms"


def one_more_game(score):
    score.add(ended(len(score.counted), FAMILY, NICK))
    return score.tallies


def sent(guest, host):
    up, down = meet(score_of(guest), score_of(host))
    return f"{sum(map(len, up)):,} B up, {sum(map(len, down)):,} B down"


def main():
    for count in (20, 1000, 10_000):
        with tempfile.TemporaryDirectory() as home:
            os.environ["DURAK_HOME"] = home
            games, keeper = years_of(count), open_keeper(TABLE)
            for game in (*games, Named(time=1, name="Family")):
                keeper.score.add(game)
            keeper.save()
            size = (scores_folder() / f"{TABLE}.score").stat().st_size
            print(f"{count:,} games, {size / 1e6:.1f} MB")
            print("  opening the table:", milliseconds(open_table))
            print("  durak host --table, from launch to the lobby:", launch())
            print("  counting one more game:", milliseconds(one_more_game, open_table))
            print("  all of the score's screen:", milliseconds(lambda s: board(s, 0), open_table))
            print("  a join with nothing to send:", sent(games, games))
            print("  a guest who missed the last ten:", sent(games[:-10], games))
            print("  a host who missed ten long ago:", sent(games, games[:5] + games[15:]))
            print("  a guest with no copy:", sent([], games))


if __name__ == "__main__":
    main()
