"""Private. The `durak` command: flags in, a front end out. Only the chosen command is imported."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from durak_net.errors import Problem


def main(argv: Sequence[str] | None = None) -> int:
    # At the usual 700, much of a launch goes on looking for garbage among the imports.
    gc.set_threshold(20_000)

    from durak_net.cli.parser import parse
    from durak_net.output import output_failed

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows gets a code page, which would turn Cyrillic into question marks.
            chosen = stream.isatty() or "PYTHONIOENCODING" in os.environ
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not output_failed(error):
            raise
        return 1
    return status
