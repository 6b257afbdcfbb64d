"""`durak` for the tests: a table without a seed gets one, since no flag can seed a hosted one.

python seeded.py [--hasty] ARGUMENT...

`--hasty` shortens the waits for a dead link.
"""

import sys

from durak_net.cli import main
from durak_net.launch import own_table
from durak_net.table.state import Charter
from durak_net.wire import limits

SEED = 1


def seeded_charter(*, seed, **rest):
    return Charter(seed=SEED if seed is None else seed, **rest)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--hasty"]:
        del sys.argv[1]
        limits.PING_EVERY, limits.SILENT_AFTER, limits.GIVE_UP_AFTER = 0.2, 1, 2
    own_table.Charter = seeded_charter
    sys.exit(main())
