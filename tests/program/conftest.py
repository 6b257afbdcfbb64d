from contextlib import ExitStack

import pytest

from tests.processes import Durak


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
