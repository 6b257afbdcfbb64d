"""Whether a headless host grows over 1,000 games at one table.

python -m tests.benchmarks.table_growth [GAMES]

One client sits at a real host, says "play for me" and reads every update, while the host
journals, logs and saves each game. Two seats and 24 cards keep the games short.
"""

import sys
import time

from durak_net.wire.commands import Rest
from tests.benchmarks.table_rig import Peer, decode, headless_host, megabytes

FLAGS = ("--seats", 2, "--deck", 24, "--start-at", 1, "--pace", 0, "--games", 1_000_000)
MOST_SECONDS = 300


def main(games):
    with headless_host(*FLAGS) as (host, port):
        peer = Peer(port).join("Sleeper")
        peer.socket.sendall(peer.numbered(Rest(on=True)))
        start, sizes = time.monotonic(), {}
        for game in range(1, games + 1):
            assert decode(peer.next_frame("record")).game == game
            assert time.monotonic() - start < MOST_SECONDS, f"only {game} games were played"
            if game % max(1, games // 10) == 0:
                sizes[game] = megabytes(host)
    print(f"{games} games in {time.monotonic() - start:.0f} s")
    print("MB after game", ", ".join(f"{game}: {size:.1f}" for game, size in sizes.items()))
    print(f"last to first: {sizes[max(sizes)] / sizes[min(sizes)]:.3f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
