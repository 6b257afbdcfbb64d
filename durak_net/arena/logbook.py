"""The file behind `--resume`: the match on its first line, then a line for each finished game."""

from pathlib import Path

import msgspec

from durak_net.arena.match import GameResult, Match
from durak_net.errors import Problem
from durak_net.i18n import _


def open_logbook(path: Path, match: Match) -> list[GameResult]:
    """The games played so far. A new file is begun, and a line cut short by a crash is dropped."""
    header, text = msgspec.json.encode(match) + b"\n", path.read_bytes() if path.exists() else b""
    if header.startswith(text):
        path.write_bytes(header)
        return []
    first, newline, rest = text.partition(b"\n")
    if not newline or _match_in(first) != match:
        complaint = _("{file} is not from this match. Give the same bots, options and seed.")
        raise Problem(complaint.format(file=path))
    *lines, torn = rest.split(b"\n")
    try:
        results = [msgspec.json.decode(line, type=GameResult) for line in lines]
    except (msgspec.DecodeError, UnicodeError):
        raise Problem(_("{file} is damaged. Name another file.").format(file=path)) from None
    with path.open("r+b") as file:
        file.truncate(len(text) - len(torn))
    return list({result.game: result for result in results}.values())


def _match_in(line: bytes) -> Match | None:
    """Read rather than compared as text: an older file names fewer options."""
    try:
        return msgspec.json.decode(line, type=Match)
    except (msgspec.DecodeError, UnicodeError):
        return None


def add_to_logbook(path: Path, result: GameResult) -> None:
    with path.open("ab") as file:
        file.write(msgspec.json.encode(result) + b"\n")
