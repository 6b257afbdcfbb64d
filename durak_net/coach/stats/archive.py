"""What each record in the games folder says in brief, read quickly enough for 10,000 of them.

A record that still has its checksum is known from its header. Any other is played through, which
is a hundred times slower, so what it said is remembered under a hash of its bytes.
"""

import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from durak_net.engine import Record, RecordError, read_record
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.store.files import cause_of, replace_file
from durak_net.store.folders import data_folder, games_folder
from durak_net.store.games import blame, moment, read_file, sealed_header

Progress = Callable[[int, int], None]  # how many are done, of how many

_USUAL_BYTES = 32_768
# A header just as `write_record` writes it. One that does not match is read the slow way.
_HEADER = re.compile(
    r"format: 1\n"
    r"(?:date: (?P<date>.*)\n)?"
    r"(?P<names>(?:name .*\n)*)"
    r"(?P<bots>(?:bot .*\n)*)"
    r"(?:me: (?P<me>[1-6])\n)?"
    r"(?P<result>result: (?:draw|fool (?P<fool>[1-6]))(?:, winner (?P<winner>[1-6]))?.*\n)?"
    r"(?P<extras>(?:x-.*\n)*)"
    r"variant: (?P<variant>.*)\n(?:[^h].*\n)*"
    r"(?P<hands>(?:hand .*\n)+)"
)
_ID = re.compile(r"(?m)^x-game: (.+)")


class Summary(Struct, frozen=True, array_like=True, gc=False):
    id: str | None
    time: float | None
    variant: str
    names: tuple[str, ...]  # seat 1 first; empty where the record gives none
    bots: tuple[str, ...]  # the level; empty for a person
    me: int | None
    over: bool
    winner: int | None
    fool: int | None


class Saved(Struct, frozen=True, gc=False):
    file: str
    game: Summary

    @property
    def path(self) -> Path:
        return games_folder() / self.file


class Archive(Struct, frozen=True):
    games: list[Saved]  # oldest first, each game once
    damaged: dict[str, str]  # what is wrong with each file that was skipped


def read_archive(my_name: str = "", progress: Progress | None = None) -> Archive:
    """`my_name` chooses between two players' copies of a game in one folder."""
    folder, memory = games_folder(), _Memory()
    entries = _entries(folder)
    games: dict[str, Saved] = {}
    damaged = {}
    for done, entry in enumerate(entries):
        try:
            game = memory.summary(_bytes_of(entry))
        except RecordError as error:
            damaged[entry.name] = blame(Path(entry.path), error)
        except Problem as problem:
            damaged[entry.name] = str(problem)
        else:
            rival = games.get(key := game.id or entry.path)
            if not rival or _claim(game, my_name) > _claim(rival.game, my_name):
                games[key] = Saved(entry.name, game)
        if progress and done % 250 == 0:
            progress(done, len(entries))
        if done % 1000 == 999:
            memory.keep_new()  # so that a long first reading can be interrupted
    memory.keep()
    return Archive(sorted(games.values(), key=lambda saved: saved.game.time or 0), damaged)


def summarise(record: Record) -> Summary:
    end = record.game.position
    return Summary(
        id=record.extras.get("x-game"),
        time=_time(record.date),
        variant=end.options.variant,
        names=tuple(record.names.get(seat, "") for seat in end.seats),
        bots=tuple(record.bots.get(seat, "") for seat in end.seats),
        me=record.me,
        over=end.over,
        winner=end.winner,
        fool=end.fool,
    )


class _Memory:
    """The summaries of records that had to be played through. Losing it costs only time."""

    def __init__(self) -> None:
        self._path = data_folder() / "games-1.cache"
        self._known: dict[bytes, Summary] = {}
        self._used: dict[bytes, Summary] = {}
        with suppress(OSError, ValueError, msgspec.DecodeError):
            self._known = msgspec.msgpack.decode(self._path.read_bytes(), type=dict[bytes, Summary])

    def summary(self, data: bytes) -> Summary:
        header = sealed_header(data)
        if header and (said := _HEADER.match(header.decode(errors="replace"))):
            return _from_header(said)
        key = hashlib.blake2b(data, digest_size=16).digest()
        if key not in self._used:
            self._used[key] = self._known.get(key) or summarise(read_record(data))
        return self._used[key]

    def keep_new(self) -> None:
        if not self._used.keys() <= self._known.keys():
            self._write(self._known | self._used)

    def keep(self) -> None:
        """Also forgets the files that are gone."""
        if self._used.keys() != self._known.keys():
            self._write(self._used)

    def _write(self, summaries: dict[bytes, Summary]) -> None:
        self._known = summaries
        with suppress(OSError):
            replace_file(self._path, msgspec.msgpack.encode(summaries))


def _from_header(said: re.Match[str]) -> Summary:
    seats = said["hands"].count("\n")
    game_id = _ID.search(said["extras"])
    return Summary(
        id=game_id[1] if game_id else None,
        time=_time(said["date"]),
        variant=said["variant"],
        names=_by_seat(said["names"], seats),
        bots=_by_seat(said["bots"], seats),
        me=int(said["me"]) if said["me"] else None,
        over=bool(said["result"]),
        winner=int(said["winner"]) if said["winner"] else None,
        fool=int(said["fool"]) if said["fool"] else None,
    )


@lru_cache(maxsize=1024)  # the same people play again and again
def _by_seat(lines: str, seats: int) -> tuple[str, ...]:
    given = dict(re.findall(r"(?m)^\w+ (\d): (.*)", lines))
    return tuple(given.get(str(seat), "") for seat in range(1, seats + 1))


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            entries = [e for e in listing if e.name.lower().endswith(".durak") and e.name[0] != "."]
    except FileNotFoundError:
        return []
    except OSError as error:
        sentence = _("{file} cannot be read ({cause}).")
        raise Problem(sentence.format(file=folder, cause=cause_of(error))) from None
    return sorted(entries, key=lambda entry: entry.name)


def _bytes_of(entry: os.DirEntry[str]) -> bytes:
    """`read_file` is several times slower, so it gets only the long files and the failures."""
    with suppress(OSError):
        if entry.is_file():
            descriptor = os.open(entry.path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            try:
                if len(data := os.read(descriptor, _USUAL_BYTES)) < _USUAL_BYTES:
                    return data
            finally:
                os.close(descriptor)
        elif entry.stat() and not entry.is_dir():
            return b""  # a pipe or a device, which might never answer
    return read_file(Path(entry.path))


def _time(date: str | None) -> float | None:
    played = moment(date)
    return played.timestamp() if played else None


def _claim(game: Summary, my_name: str) -> tuple[bool, bool]:
    return game.me is not None, game.me is not None and game.names[game.me - 1] == my_name
