"""Runs `python -m durak_net ...`, given as its arguments, with short waits for a dead link."""

import sys

from durak_net.wire import limits

if __name__ == "__main__":
    limits.PING_EVERY, limits.SILENT_AFTER, limits.GIVE_UP_AFTER = 0.2, 1, 2
    from durak_net.cli import main

    sys.argv = sys.argv[3:]
    sys.exit(main())
