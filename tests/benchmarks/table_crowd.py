"""Six players and 50 watchers, with and without a client that never reads and one that floods.

python -m tests.benchmarks.table_crowd [SECONDS]

Two real hosts each get a move, in random order, timed until the sixth player has the whole update.
The watchers come from 127.0.0.2 to 127.0.0.7, which Linux and Windows have and macOS must be given.
"""

import sys
import time
from contextlib import suppress
from random import Random

from durak_net.wire.commands import AutoPass, Ping, Say
from durak_net.wire.frames import frame
from tests.benchmarks.table_rig import (
    ENDLESS_GAMES,
    PAUSE,
    Peer,
    Players,
    compare,
    headless_host,
    megabytes,
)

WARM_UP = 20
QUARTERS = 4


class Crowd:
    def __init__(self, port):
        self._players = Players(port)
        self._watchers = [
            Peer(port, f"127.0.0.{2 + number % 5}").join(f"Watcher {number}", watch=True)
            for number in range(50)
        ]
        self.times = []

    def move(self, rng):
        # Uneven pauses, so that moves do not fall into step with the flood's turns.
        time.sleep(rng.uniform(0, PAUSE))
        self.times.append(self._players.move(rng)[0])
        for watcher in self._watchers:
            watcher.discard()
            watcher.keep_alive()


class Deaf:
    """Pings, so that it is not given up as silent, and comes back whenever it is dropped."""

    def __init__(self, port):
        self._port, self.drops = port, 0
        self._join()

    def _join(self):
        self._peer = Peer(self._port, "127.0.0.7").join("Deaf", watch=True)

    def step(self):
        try:
            self._peer.keep_alive()
        except OSError:
            self._peer.socket.close()
            self.drops += 1
            self._join()


class Flooder:
    """Keeps the host's socket full of commands, each of which the host has to answer."""

    def __init__(self, port):
        self._peer = Peer(port, "127.0.0.7").join("Flooder", watch=True)
        self._unsent, self.sent = b"", 0

    def step(self):
        peer = self._peer
        if not self._unsent:
            commands = [AutoPass(on=True), Say(text="flood " * 33), AutoPass(on=False)] * 100
            self._unsent = b"".join(map(peer.numbered, commands)) + frame(Ping())
        peer.socket.setblocking(False)
        with suppress(BlockingIOError):
            size = peer.socket.send(self._unsent)
            self._unsent, self.sent = self._unsent[size:], self.sent + size
        peer.discard()


def main(seconds):
    rng = Random(1)
    with (
        headless_host(*ENDLESS_GAMES) as (calm_host, calm_port),
        headless_host(*ENDLESS_GAMES) as (rough_host, rough_port),
    ):
        calm, rough = Crowd(calm_port), Crowd(rough_port)
        deaf, flooder, memory = Deaf(rough_port), Flooder(rough_port), []
        for _quarter in range(QUARTERS):
            stop = time.monotonic() + seconds / QUARTERS
            while time.monotonic() < stop:
                deaf.step()
                flooder.step()
                for crowd in rng.sample([rough, calm], 2):
                    crowd.move(rng)
            memory.append((megabytes(rough_host), megabytes(calm_host)))
    print(f"{len(calm.times) - WARM_UP} moves at each table")
    print(f"{flooder.sent / 1e6:.1f} MB of flood sent; the deaf client dropped {deaf.drops} times")
    compare("with both", rough.times[WARM_UP:], "without", calm.times[WARM_UP:])
    for label, sizes in zip(("with both", "without"), zip(*memory, strict=True), strict=True):
        print(f"MB after each quarter, {label}:", ", ".join(f"{size:.1f}" for size in sizes))


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 48)
