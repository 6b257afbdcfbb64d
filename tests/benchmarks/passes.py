"""How much of a solo game goes on waiting for passes, on a fake clock at the default pace.

python -m tests.benchmarks.passes [GAMES]

The player takes no time at all and plays as the medium bot, so the share is as high as it can be.
"""

import sys

from durak_net.bots import choose
from durak_net.client.session import play_command
from durak_net.engine import Kind, Options
from durak_net.engine.knowledge import knowledge_of
from tests.support.bench import Bench


def pass_waits(seats, seeds):
    """The seconds that went before passes, and those of the whole games."""
    waits = whole = 0
    for seed in seeds:
        bench = Bench(charter={"seed": seed}, options=Options(), seats=seats)
        bench.bots_think = lambda job: choose(job.bot, job.knowledge, job.seed)
        [me] = bench.seat("Olga", address=None)
        times = []
        while me.room.phase == "playing":
            if 1 in me.view.waiting and not me.you.will_pass:
                move = choose("medium", knowledge_of(bench.game, 1), 0)
                me.send(play_command(move, me.update))
            else:
                bench.wait(bench.table.deadline - bench.now + 1e-9)
            times += [bench.now] * (len(bench.game.moves) - len(times))
        moves = zip(bench.game.moves, [0, *times], times, strict=False)
        waits += sum(end - start for move, start, end in moves if move.kind is Kind.PASS)
        whole += times[-1]
    return waits, whole


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    for seats in (2, 4, 6):
        waits, whole = pass_waits(seats, range(games))
        print(f"{seats} seats: {waits / games:.1f} of {whole / games:.0f} s, {waits / whole:.1%}")
