"""The files that hold journals: which there are, and writing to one.

Entries are handed to the operating system before anybody hears of them, which survives the death
of the process. `keep_synced` then forces them to the disk, without making a move wait for it.
"""

import os
import re
import zlib
from collections.abc import Callable
from contextlib import ExitStack, nullcontext, suppress
from io import FileIO
from pathlib import Path
from random import Random
from typing import Literal, Self, get_args

import trio

from durak_net.engine.game import Game
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.store import private
from durak_net.store.files import force_to_disk
from durak_net.store.folders import data_folder
from durak_net.store.scores import forget_score, has_score, noted_name, open_keeper
from durak_net.table.effects import Entry, Snapshot
from durak_net.table.journal import HEADER, JournalError, damage_in, encode_entry, restore
from durak_net.table.state import State
from durak_net.table.table import Table

_REWRITE_AT = 256 * 1024
_MOST_BYTES = 16 << 20
_TABLES_KEPT = 5
_SYNC_EVERY = 0.5  # seconds

TableKind = Literal["solo", "host", "web"]


def _saved(kind: TableKind) -> list[Path]:
    return private.newest_first(data_folder() / "tables", f"{kind}-*.journal")


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MOST_BYTES)


def _rank_for(path: Path, port: int) -> int:
    """First a table that had the port, then one too damaged to tell, then the others."""
    with suppress(OSError):
        data = _read(path)
        with suppress(JournalError):
            return 0 if restore(data)[0].charter.port == port else 2
        if re.search(b'"port":%d,' % port, data):
            return 0
    return 1


def _claim(path: Path) -> tuple[bool, FileIO | None]:
    """Whether its table is not running, and the lock. A read-only folder allows no lock."""
    try:
        lock = private.claim(path)
    except OSError:
        return True, None
    return lock is not None, lock


def saved_table(kind: TableKind) -> bool:
    """Whether there is a table to resume that is not still running."""
    return any(map(_is_free, _saved(kind)))


def journals_of(table: str, *kinds: TableKind) -> list[Path]:
    paths = (path for kind in kinds or get_args(TableKind) for path in _saved(kind))
    return [path for path in paths if _table_of(path) == table]


def is_running(table: str) -> bool:
    return not all(map(_is_free, journals_of(table)))


def _is_free(path: Path) -> bool:
    free, lock = _claim(path)
    if lock:
        lock.close()
    return free


def forget_journals(table: str) -> bool:
    """Delete a table's journals. False if it is running, and then it keeps them all."""
    with ExitStack() as stack:
        claims = {path: _claim(path) for path in journals_of(table)}
        for _free, lock in claims.values():
            stack.enter_context(lock or nullcontext())
        if not all(free for free, _lock in claims.values()):
            return False
        for path, (_free, lock) in claims.items():
            with suppress(OSError):
                private.discard(path, lock)
                for copy in path.parent.glob(f"{path.stem}.*.damaged"):
                    copy.unlink()
    return True


def keep_old_tallies() -> None:
    """Move the tally in each journal of an earlier release into its table's score."""
    for path in _saved("host"):
        with suppress(OSError, JournalError):
            if not has_score(_table_of(path)) and not (data := _read(path)).startswith(HEADER):
                state, game = restore(data)
                keeper = open_keeper(state.charter.id)
                Table(state, game, score=keeper.score, rng=Random(), today=lambda: "", now=0)
                keeper.save()


def _table_of(path: Path) -> str:
    """The name is the kind, the table's id, and perhaps the term of a takeover."""
    return re.sub(r"(-\d+)?(-resumed)*$", "", path.stem.partition("-")[2])


def _make_room(kind: TableKind) -> None:
    if kind == "host":
        keep_old_tallies()
    for old in _saved(kind)[_TABLES_KEPT - 1 :]:
        with suppress(OSError):
            if not noted_name(_table_of(old)) and (lock := private.claim(old)):
                private.discard(old, lock)
                if kind != "host":  # the records say all that a solo game's score does
                    forget_score(_table_of(old))


def _sync(descriptor: int) -> None:
    try:
        force_to_disk(descriptor)
    finally:
        os.close(descriptor)


class Journal:
    def __init__(self, path: Path, lock: FileIO | None = None) -> None:
        self.path = path
        self._lock = lock
        self._new: TableKind | None = None
        self._file: FileIO | None = None
        self._written, self._syncing = trio.Event(), False
        self.warning: str | None = None  # what resuming it lost

    @classmethod
    def new(cls, kind: TableKind, table: str) -> Self:
        """The oldest tables of its kind make room for it, but only once it is written."""
        journal = cls(data_folder() / "tables" / f"{kind}-{table}.journal")
        journal._new = kind
        return journal

    @classmethod
    def resume(
        cls, kind: TableKind, port: int | None, table: str | None = None
    ) -> tuple[Self, State, Game | None]:
        """The latest table that is not running; with a `port`, by preference one that had it."""
        paths = journals_of(table, kind) if table else _saved(kind)
        if port is not None:
            paths.sort(key=lambda path: _rank_for(path, port))
        try:
            for path in paths:
                free, lock = _claim(path)
                if free:
                    journal = cls(path, lock)
                    with ExitStack() as on_failure:
                        on_failure.callback(journal.close)
                        state, game = journal._open()
                        on_failure.pop_all()
                    return journal, state, game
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

    @classmethod
    def reopen(cls, path: Path) -> tuple[Self, State, Game | None]:
        """Open a journal that nobody else can be using. Raises `OSError` or `JournalError`."""
        journal = cls(path)
        return journal, *journal._open()

    def _open(self) -> tuple[State, Game | None]:
        data = _read(self.path)
        state, game = restore(data)
        if not (damage := damage_in(data)):
            return state, game
        copy = self.path.with_suffix(f".{zlib.crc32(data):08x}.damaged")
        try:
            private.replace_private(copy, data)
        except OSError:  # a read-only folder, or a full disk: the journal must stay as it is
            copy, self.path = self.path, self.path.with_stem(f"{self.path.stem}-resumed")
        if not damage.lost:
            sentence = _("The saved table was damaged, but nothing was lost.")
        else:
            sentence = _(
                "The saved table is damaged: its latest entries are lost ({count}), "
                "and it goes back to game {game}, bout {bout}."
            ).format(count=damage.lost, game=state.game, bout=game.position.bout if game else 0)
        self.warning = f"{sentence} " + _("The damaged file is kept as {path}.").format(path=copy)
        return state, game

    def write(self, entry: Entry, snapshot: Callable[[], Snapshot]) -> None:
        """Raises OSError. The next call then tries to write the whole table afresh."""
        try:
            if self._file is None or (self._file.tell() > _REWRITE_AT and not self._syncing):
                self._rewrite(snapshot())
            else:
                private.write_all(self._file, encode_entry(entry))
        except OSError:
            self._close_file()
            raise
        self._written.set()

    async def keep_synced(self) -> None:
        """So that a power cut costs less than a second."""
        while True:
            await self._written.wait()
            self._written, self._syncing = trio.Event(), True
            with suppress(OSError):
                if self._file:  # a copy, since the file may be closed meanwhile
                    await trio.to_thread.run_sync(_sync, os.dup(self._file.fileno()))
            self._syncing = False
            await trio.sleep(_SYNC_EVERY)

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
        if kind := self._new:
            self._new = None
            _make_room(kind)
        self._lock = self._lock or private.claim(self.path)
        # What is on the disk must not give way to a file that is not there yet.
        data = HEADER + encode_entry(snapshot)
        private.replace_private(self.path, data, sync=self.path.exists())
        self._file = private.open_private(self.path, "a")

    def _close_file(self) -> None:
        if self._file:
            with suppress(OSError):
                self._file.close()
        self._file = None
