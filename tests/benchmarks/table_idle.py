"""A headless host's CPU and memory when nothing happens.

python -m tests.benchmarks.table_idle [SECONDS]

Two real hosts run side by side: one with nobody, and one with six players who sit over their
cards and only keep their links alive. CPU is the process's user and system time over wall time.
"""

import sys
import time

from tests.benchmarks.table_rig import ENDLESS_GAMES, Players, headless_host, megabytes


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def main(seconds):
    with headless_host() as (empty, _port), headless_host(*ENDLESS_GAMES) as (full, port):
        players = Players(port)
        time.sleep(1)
        hosts = {"nobody there": empty, "six players thinking": full}
        before = {label: cpu_seconds(host) for label, host in hosts.items()}
        start = time.monotonic()
        while (elapsed := time.monotonic() - start) < seconds:
            # One at a time: real clients do not all wake the host at the same moment.
            for peer in players.peers:
                time.sleep(0.1)
                peer.answer_pings()
                peer.keep_alive()
        for label, host in hosts.items():
            share = (cpu_seconds(host) - before[label]) / elapsed
            print(f"{label}: {share:.2%} CPU, {megabytes(host):.1f} MB")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 40)
