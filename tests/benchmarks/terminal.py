"""The full-screen client against its bare baselines: `python -m tests.benchmarks.terminal`.

Everything runs on a real pseudo-terminal of 80 by 24. Each figure and its baseline are measured
in turns, so that a busy machine slows both alike. POSIX only.
"""

import argparse
import os
import select
import statistics
import tempfile
import time
from contextlib import contextmanager

import psutil

from tests.support.on_pty import LEFT, RIGHT, OnPty

BARE_IMPORT = "import trio, msgpack, prompt_toolkit; print('ready')"
BARE_SCREEN = """
import msgpack, trio
from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

presses, keys = [], KeyBindings()
keys.add("left")(presses.append)
keys.add("right")(presses.append)
text = lambda: f"ready {len(presses)}" + ("\\n" + "card " * 15) * 23
Application(Layout(Window(FormattedTextControl(text))), key_bindings=keys, full_screen=True).run()
"""
# The deal of this seed has the player lead, so the bots wait and only keys change the screen.
SIX_SEATS = ("-m", "durak_net", "play", "--seats", "6", "--seed", "1")
LAUNCHES = {
    "bare import": (("-c", BARE_IMPORT), b"ready"),
    "durak, the start menu": (("-m", "durak_net"), b"Statistics"),
    "durak play, progress": (SIX_SEATS, b"Shuffling"),
    "durak play, the dealt table": (SIX_SEATS, b"trumps"),
}


def launch(arguments, word):
    """Milliseconds until the word is written."""
    start, written = time.perf_counter(), b""
    with OnPty(*arguments) as terminal:
        while word not in written:
            assert select.select([terminal.master], [], [], 60)[0], written
            written += os.read(terminal.master, 1 << 16)
        return 1000 * (time.perf_counter() - start)


def redraw(terminal, key):
    """Milliseconds from a key to its frame, which is written in one piece."""
    start = time.perf_counter()
    terminal.send(key)
    assert select.select([terminal.master], [], [], 60)[0]
    took = 1000 * (time.perf_counter() - start)
    while terminal.read(0.02):
        pass
    return took


def report(name, figure, baseline, unit):
    ratio = f"{figure / baseline:5.2f}x" if baseline else ""
    print(f"{name:42} {figure:7.2f} {unit:3} bare {baseline:7.2f} {unit:3} {ratio}")


def measure_launches(runs):
    times = {name: [] for name in LAUNCHES}
    for _run in range(runs + 1):
        for name, how in LAUNCHES.items():
            times[name].append(launch(*how))
    # The first run only fills the caches.
    medians = {name: statistics.median(taken[1:]) for name, taken in times.items()}
    bare = medians.pop("bare import")
    for name, median in medians.items():
        report(f"launch: {name}", median, bare, "ms")


def measure_table(presses, idle):
    with OnPty(*SIX_SEATS) as ours, OnPty("-c", BARE_SCREEN) as bare:
        ours.wait_for("Your lead")
        bare.wait_for("ready")
        time.sleep(2)
        both = (ours, bare)
        keys = [(RIGHT, LEFT)[press // 5 % 2] for press in range(presses + 1)]
        times = list(zip(*([redraw(one, key) for one in both] for key in keys), strict=True))
        report("key to redraw, median", *(statistics.median(t[1:]) for t in times), "ms")
        slow = (statistics.quantiles(t[1:], n=20)[-1] for t in times)
        report("key to redraw, 95th percentile", *slow, "ms")

        processes = [psutil.Process(one.process.pid) for one in both]
        before = [sum(process.cpu_times()[:2]) for process in processes]
        time.sleep(idle)
        used = [sum(p.cpu_times()[:2]) - start for p, start in zip(processes, before, strict=True)]
        report("idle CPU", *(100 * seconds / idle for seconds in used), "%")
        families = ([process, *process.children(recursive=True)] for process in processes)
        sizes = (sum(member.memory_info().rss for member in family) for family in families)
        report("resident memory, with any workers", *(size / 1e6 for size in sizes), "MB")


@contextmanager
def as_installed():
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(DURAK_HOME=home, DURAK_SEARCH="127.0.0.1", LANGUAGE="en")
        os.environ["PYTHONPYCACHEPREFIX"] = home  # compiled once, as an installed package is
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
        yield


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15, help="launches of each kind")
    parser.add_argument("--presses", type=int, default=200)
    parser.add_argument("--idle", type=float, default=20, help="seconds")
    args = parser.parse_args()
    with as_installed():
        measure_launches(args.runs)
        measure_table(args.presses, args.idle)


if __name__ == "__main__":
    main()
