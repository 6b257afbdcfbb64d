import io
import sys

import pytest

from durak_net.cli import main


@pytest.fixture
def durak(capsys, monkeypatch):
    """Runs the command in this process: its status, its output and its errors."""

    def run(*args, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        status = main([str(arg) for arg in args])
        return status, *capsys.readouterr()

    return run
