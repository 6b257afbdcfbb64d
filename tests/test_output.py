import errno
import io
import sys
import threading

import pytest

from durak_net import output
from durak_net.cli import main


class Stuck(io.RawIOBase):
    """A reader who is not reading yet."""

    def __init__(self):
        self.entered, self.reading, self.read_so_far = threading.Event(), threading.Event(), b""

    def writable(self):
        return True

    def write(self, data):
        self.entered.set()
        self.reading.wait()
        self.read_so_far += data
        return len(data)


def test_unread_output_keeps_its_newest_lines_and_says_how_many_went(monkeypatch):
    reader = Stuck()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(reader, "utf-8"))
    monkeypatch.setattr(output, "MOST_BYTES", 100)
    with output.never_blocking():
        print("first")
        reader.entered.wait()
        for number in range(1000):
            print(f"line {number:04}")
        reader.reading.set()
    first, gap, *rest = reader.read_so_far.decode().splitlines()
    assert (first, rest[-1]) == ("first", "line 0999")
    assert 0 < len(rest) <= 10
    assert gap == f"Lines left out while the output was not being read: {1000 - len(rest)}."


@pytest.mark.parametrize(
    ("code", "told"),
    [
        (errno.EPIPE, ""),
        (errno.EINVAL, ""),
        (errno.ENOSPC, "The output cannot be written (why).\n"),
    ],
)
def test_a_closed_pipe_ends_a_command_quietly_and_a_full_disk_is_named(
    monkeypatch, capsys, tmp_path, code, told
):
    class Failing(io.FileIO):
        def write(self, _data):
            raise OSError(code, "why")

    with Failing(tmp_path / "output", "w") as failing, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", io.TextIOWrapper(io.BufferedWriter(failing)))
        assert main(["stats"]) == 1
    assert capsys.readouterr().err == told
