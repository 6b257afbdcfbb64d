"""Locks and private files."""

import os
import subprocess
import sys

import pytest

from durak_net.store import private

# How the first release locks a ticket or a journal. It holds the lock until its input ends.
RELEASED_LOCK = """
import sys
lock = open(sys.argv[1], "ab", buffering=0)
try:
    if sys.platform == "win32":
        import msvcrt
        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
except (BlockingIOError, PermissionError):
    print("refused", flush=True)
else:
    print("held", flush=True)
sys.stdin.read()
"""


def released(path):
    command = [sys.executable, "-S", "-c", RELEASED_LOCK, path.with_suffix(".lock")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_this_version_and_the_first_release_exclude_each_other(home):
    path = home / "tickets" / "mine.ticket"
    with private.claim(path), released(path) as other:
        assert other.stdout.readline() == "refused\n"
        assert private.claim(path) is None
    with released(path) as other:
        assert other.stdout.readline() == "held\n"
        assert private.claim(path) is None
    with private.claim(path) as lock:
        private.discard(path, lock)
    assert list(path.parent.iterdir()) == []


def test_a_private_file_is_replaced_without_waiting_for_the_disk_unless_asked(home, monkeypatch):
    path, synced = home / "tables" / "host.journal", []
    monkeypatch.setattr(os, "fsync", synced.append)
    private.replace_private(path, b"first")
    assert (path.read_bytes(), len(synced)) == (b"first", 0)
    private.replace_private(path, b"second", sync=True)
    assert (path.read_bytes(), len(synced)) == (b"second", 1)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_only_the_owner_can_read_a_private_file_or_list_its_folder(home):
    path = home / "tables" / "host.journal"
    private.replace_private(path, b"secret")
    assert [each.stat().st_mode & 0o777 for each in (path, path.parent)] == [0o600, 0o700]
