"""A journal's entries to bytes and back. docs/journal.md gives the format."""

import zlib
from collections.abc import Iterator

import msgspec

from durak_net.engine.game import Game
from durak_net.engine.notation import parse_move
from durak_net.engine.record_reader import read_record
from durak_net.table.effects import Entry, Played, Snapshot
from durak_net.table.state import State

HEADER = b"durak-net journal 1\n"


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
