"""The journal from which a table is resumed. docs/reliability.md gives the format.

Entries are handed to the operating system before anybody hears of them, which survives the death
of the process. They are not forced to the disk, which would cost every move several milliseconds.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import Literal, Self

import msgspec

from durak_net.engine.game import Game
from durak_net.engine.notation import parse_move
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.store import private
from durak_net.store.folders import data_folder
from durak_net.table.effects import Entry, Played, Snapshot
from durak_net.table.state import State

HEADER = b"durak-net journal 1\n"
_REWRITE_AT = 256 * 1024
_MOST_BYTES = 16 << 20
_TABLES_KEPT = 5

TableKind = Literal["solo", "host", "web"]


class JournalError(Exception):
    """Nothing in the journal can be used."""


def encode_entry(entry: Entry) -> bytes:
    body = msgspec.json.encode(entry)
    return b"%08x %s\n" % (zlib.crc32(body), body)


def restore(data: bytes) -> tuple[State, Game | None]:
    """The table as of the last whole entry."""
    if not data.startswith(HEADER):
        raise JournalError
    moves: list[Played] = []
    try:
        for body in reversed(list(_whole_entries(data[len(HEADER) :]))):
            entry = msgspec.json.decode(body, type=Entry)
            if isinstance(entry, Snapshot):
                return _replay(entry, moves[::-1])
            moves.append(entry)
    except (msgspec.DecodeError, ValueError, RecursionError):
        # Whole but senseless is not torn: skipping it would silently take back a move.
        raise JournalError from None
    raise JournalError


def _whole_entries(data: bytes) -> Iterator[bytes]:
    for line in data.split(b"\n")[:-1]:
        if line[:9] != b"%08x " % zlib.crc32(line[9:]):
            return
        yield line[9:]


def _replay(snapshot: Snapshot, moves: list[Played]) -> tuple[State, Game | None]:
    from durak_net.engine.record_reader import read_record

    state = snapshot.state
    game = read_record(snapshot.record).game if snapshot.record else None
    _check(state, game)
    for played in moves:
        if game is None:
            raise JournalError
        move = parse_move(played.move)
        game = game.play(move)
        if played.command and (person := state.person_in(move.seat)):
            person.remember(played.command, None)
    if state.phase != ("lobby" if game is None else "over" if game.position.over else "playing"):
        raise JournalError
    return state, game


def _check(state: State, game: Game | None) -> None:
    """What the table takes for granted, and the types alone do not say."""
    seats = len(game.start.hands) if game else state.setup.seats
    state.setup.options.check_seats(seats)
    seated = [chair.person for chair in state.chairs if chair.person is not None]
    if not (
        len(state.chairs) == seats == state.setup.seats
        and len(seated) == len(state.people.keys() & seated)
        and all(0 < key == person.id <= state.people_ever for key, person in state.people.items())
    ):
        raise JournalError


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
