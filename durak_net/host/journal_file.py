"""The files that hold journals: which there are, and writing to one.

Entries are handed to the operating system before anybody hears of them, which survives the death
of the process. They are not forced to the disk, which would cost every move several milliseconds.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import Literal, Self

from durak_net.engine.game import Game
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.store import private
from durak_net.store.folders import data_folder
from durak_net.table.effects import Entry, Snapshot
from durak_net.table.journal import HEADER, JournalError, encode_entry, restore
from durak_net.table.state import State

_REWRITE_AT = 256 * 1024
_MOST_BYTES = 16 << 20
_TABLES_KEPT = 5

TableKind = Literal["solo", "host", "web"]


def _saved(kind: TableKind) -> list[Path]:
    return private.newest_first(data_folder() / "tables", f"{kind}-*.journal")


def _read(path: Path) -> tuple[State, Game | None]:
    with path.open("rb") as file:
        return restore(file.read(_MOST_BYTES))


def _port_of(path: Path) -> int | None:
    try:
        return _read(path)[0].charter.port
    except (OSError, JournalError):
        return None


def saved_table(kind: TableKind) -> bool:
    """Whether there is a table to resume that is not still running."""
    for path in _saved(kind):
        with suppress(OSError):
            if lock := private.claim(path):
                lock.close()
                return True
    return False


class Journal:
    def __init__(self, path: Path, lock: FileIO | None = None) -> None:
        self.path = path
        self._lock = lock
        self._file: FileIO | None = None

    @classmethod
    def new(cls, kind: TableKind, table: str) -> Self:
        for old in _saved(kind)[_TABLES_KEPT - 1 :]:
            with suppress(OSError):
                if lock := private.claim(old):
                    private.discard(old, lock)
        return cls(data_folder() / "tables" / f"{kind}-{table}.journal")

    @classmethod
    def resume(cls, kind: TableKind, port: int | None) -> tuple[Self, State, Game | None]:
        """The latest table that is not running; with a `port`, by preference one that had it."""
        paths = _saved(kind)
        if port is not None:
            paths.sort(key=lambda path: _port_of(path) != port)
        try:
            for path in paths:
                if lock := private.claim(path):
                    with ExitStack() as on_failure:
                        on_failure.callback(lock.close)
                        state, game = _read(path)
                        on_failure.pop_all()
                    return cls(path, lock), state, game
        except OSError as error:
            sentence = _("The saved table cannot be read ({error}). Check {folder}.")
            raise Problem(sentence.format(error=error.strerror, folder=data_folder())) from None
        except JournalError:
            sentence = _(
                "The saved table {path} is damaged, or is from a newer durak-net. "
                "Update, or move that file away."
            )
            raise Problem(sentence.format(path=path)) from None
        raise Problem(_("There is no saved table to resume. Start one without --resume."))

    def write(self, entry: Entry, snapshot: Callable[[], Snapshot]) -> None:
        """Raises OSError. The next call then tries to write the whole table afresh."""
        try:
            if self._file is None or self._file.tell() > _REWRITE_AT:
                self._rewrite(snapshot())
            else:
                private.write_all(self._file, encode_entry(entry))
        except OSError:
            self._close_file()
            raise

    def close(self) -> None:
        self._close_file()
        if self._lock:
            self._lock.close()

    def delete(self) -> None:
        self._close_file()
        with suppress(OSError):
            private.discard(self.path, self._lock)

    def _rewrite(self, snapshot: Snapshot) -> None:
        self._close_file()
        self._lock = self._lock or private.claim(self.path)
        private.replace_private(self.path, HEADER + encode_entry(snapshot))
        self._file = private.open_private(self.path, "a")

    def _close_file(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
        self._file = None
