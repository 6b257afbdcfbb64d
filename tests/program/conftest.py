import os
import sys
from contextlib import ExitStack
from io import FileIO

import pytest

from tests.support.processes import SEEDED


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
