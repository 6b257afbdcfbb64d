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
    if not text.startswith(header):
        complaint = _("{file} is not from this match. Give the same bots, options and seed.")
        raise Problem(complaint.format(file=path))
    *lines, torn = text.removeprefix(header).split(b"\n")
    try:
        results = [msgspec.json.decode(line, type=GameResult) for line in lines]
    except (msgspec.DecodeError, UnicodeError):
        raise Problem(_("{file} is damaged. Name another file.").format(file=path)) from None
    with path.open("r+b") as file:
        file.truncate(len(text) - len(torn))
    return list({result.game: result for result in results}.values())


def add_to_logbook(path: Path, result: GameResult) -> None:
    with path.open("ab") as file:
        file.write(msgspec.json.encode(result) + b"\n")
