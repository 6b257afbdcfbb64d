"""Files that only their owner can read, and that one running program at a time can claim."""

import os
import sys
from io import FileIO
from pathlib import Path


def open_private(path: Path, mode: str) -> FileIO:
    path.parent.parent.mkdir(parents=True, exist_ok=True)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    return FileIO(path, mode, opener=lambda name, flags: os.open(name, flags, 0o600))


def write_all(file: FileIO, data: bytes) -> None:
    """A nearly full disk takes part of a write without an error; the next part raises it."""
    while data:
        data = data[file.write(data) :]


def replace_private(path: Path, data: bytes) -> None:
    """The file is replaced whole or not at all."""
    draft = path.with_suffix(".new")
    try:
        with open_private(draft, "w") as file:
            write_all(file, data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def claim(path: Path) -> FileIO | None:
    """Lock the file until the result is closed or this process dies. None if another has it."""
    lock = open_private(path.with_suffix(".lock"), "a")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        lock.close()
        return None
    except OSError:
        pass  # a file system without locks: better unguarded than unusable
    return lock


def discard(path: Path, lock: FileIO | None) -> None:
    """Delete a claimed file."""
    try:
        path.unlink(missing_ok=True)
    finally:
        if lock:
            lock.close()
    path.with_suffix(".lock").unlink(missing_ok=True)


def newest_first(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern), key=lambda path: path.stat().st_mtime, reverse=True)
    except OSError:
        return []
