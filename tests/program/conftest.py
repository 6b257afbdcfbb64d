import os
import sys
from contextlib import ExitStack
from io import FileIO

import pytest

from tests.processes import SEEDED, Durak


@pytest.fixture
def durak():
    """Starts the command, and kills what is still running after the test."""
    with ExitStack() as running:
        yield lambda *args, **options: running.enter_context(Durak(*args, **options))


@pytest.fixture
def host(durak):
    """Starts a table on loopback. Its `address` is the one that it shows to friends."""

    def start(*args, **options):
        table = durak("host", "--bind", "127.0.0.1", "--port", 0, "--pace", 0, *args, **options)
        table.address = table.expect(r"durak join (\S+)")[1]
        return table

    return start


@pytest.fixture
def person(durak):
    """Starts the command with a terminal as its input, as when somebody types."""
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    with ExitStack() as terminals:

        def start(*args, **options):
            keys, terminal = (terminals.enter_context(FileIO(fd, "w")) for fd in os.openpty())
            typing = ("sh", "-c", f'exec "$@" < {os.ttyname(terminal.fileno())}', "sh", *SEEDED)
            program = durak(*args, command=typing, **options)
            program.keys = keys
            program.type = lambda *lines: keys.write("".join(f"{x}\n" for x in lines).encode())
            return program

        yield start


def join(start, table, name, *args, **options):
    guest = start("join", table.address, "--name", name, *args, **options)
    guest.name = guest.expect(r"You are (.*)\. Type")[1]
    return guest
