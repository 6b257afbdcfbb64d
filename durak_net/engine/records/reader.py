"""Reads a record as people save and type it. Whatever is wrong is reported with its line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

from durak_net.engine.cards import Card, deck_of
from durak_net.engine.deal import lay_out
from durak_net.engine.game import Game
from durak_net.engine.moves import Move
from durak_net.engine.notation import (
    NotationError,
    latin,
    parse_card,
    parse_cards,
    parse_move,
    parse_suit,
    plain,
)
from durak_net.engine.options import OPTIONS, Options, OptionsError
from durak_net.engine.position import Position
from durak_net.engine.reasons import IllegalMove
from durak_net.engine.records.record import FORMAT, Record
from durak_net.engine.rules import play
from durak_net.i18n import _
from durak_net.text import clean, quote

MOST_BYTES = 1_000_000

_KEYS = ("format", *OPTIONS, "trump", "shown", "stock", "lead", "me", "date", "result")
_SEAT_KEY = re.compile(r"(hand|name|bot) ?0*([0-9]{1,3})")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u202a-\u202e\u2066-\u2069]")
_parse_move = lru_cache(maxsize=4096)(parse_move)  # the same lines recur in every game
_NOTES = ("name ", "bot ", "me", "date", "result", "x-")


class RecordError(ValueError):
    """The record cannot be read, or holds a position or a move that cannot be."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(line, reason)
        self.line = line
        self.reason = reason

    def __str__(self) -> str:
        return _("line {line}: {reason}").format(line=self.line, reason=self.reason)


class _Line(NamedTuple):
    number: int
    text: str


_Header = dict[str, _Line]
_Moves = list[_Line | RecordError]  # a bad line waits its turn, so the moves before it are played


def read_record(data: bytes | str) -> Record:
    header, lines = _split(data)
    start = position = _start_before(lines, header)
    moves = []
    for move, position in _replay(start, lines):  # noqa: B007
        moves.append(move)
    notes = {key: clean(line.text) for key, line in header.items()}
    return Record(
        Game(start, tuple(moves), position),
        names={seat: name for seat in start.seats if (name := notes.get(f"name {seat}"))},
        bots={seat: level for seat in start.seats if (level := notes.get(f"bot {seat}"))},
        me=_seat(header.get("me"), len(start.hands)),
        date=notes.get("date"),
        extras={key: text for key, text in notes.items() if key.startswith("x-")},
    )


def read_positions(data: bytes | str) -> Iterator[Position]:
    """The start and the position after each move, as far as the first bad move."""
    header, lines = _split(data)
    start = _start_before(lines, header)
    yield start
    for _move, position in _replay(start, lines):
        yield position


@contextmanager
def _blame(line: _Line) -> Iterator[None]:
    try:
        yield
    except (NotationError, OptionsError) as error:
        raise RecordError(line.number, str(error)) from None


def _replay(position: Position, lines: _Moves) -> Iterator[tuple[Move, Position]]:
    for line in lines:
        if isinstance(line, RecordError):
            raise line
        try:
            move = _parse_move(line.text)
            position = play(position, move)
        except (NotationError, IllegalMove) as error:
            raise RecordError(line.number, f"{quote(line.text)}: {error}") from None
        yield move, position


def decode(data: bytes) -> str:
    """UTF-8, or the UTF-16 that Notepad and PowerShell write."""
    from json import detect_encoding  # Every launch loads the engine, and few read a record.

    try:
        return data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise RecordError(line, _("This is not UTF-8 text: save the file as UTF-8.")) from None


def _split(data: bytes | str) -> tuple[_Header, _Moves]:
    if len(data) > MOST_BYTES:
        raise RecordError(1, _("This is over 1 MB, too large to be a game record."))
    text = data if isinstance(data, str) else decode(data)
    header: _Header = {}
    moves: _Moves = []
    for number, raw in enumerate(re.split(r"\r{0,2}\n|\r", text), 1):
        line = _Line(number, raw.replace("\ufeff", "").strip().strip("\u200b\x1a").strip())
        if not line.text or line.text.startswith("#"):
            continue
        try:
            _check_visible(line)
            if header and not moves and _continues(key := next(reversed(header)), line):
                header[key] = _Line(header[key].number, f"{header[key].text} {line.text}")
            elif ":" not in line.text and (moves or line.text[0].isdigit()):
                moves.append(line)
            else:
                _add_key(header, line, after_moves=bool(moves))
        except RecordError as fault:
            if not moves:
                raise
            return header, [*moves, fault]
    if not header and not moves:
        raise RecordError(1, _("This is empty: a record needs at least two hands."))
    return header, moves


def _continues(key: str, line: _Line) -> bool:
    """Mail and messengers wrap a long row of cards. No move is made of cards alone."""
    if key != "stock" and not key.startswith("hand "):
        return False
    try:
        return bool(parse_cards(line.text))
    except NotationError:
        return False


def _check_visible(line: _Line) -> None:
    """Any other message would quote the line without the character that is at fault."""
    found = _CONTROL.search(line.text)
    if found and not line.text.lower().startswith(_NOTES):
        reason = _("This line holds an invisible character, {code}: type the line again.")
        raise RecordError(line.number, reason.format(code=f"U+{ord(found[0]):04X}"))


def _add_key(header: _Header, line: _Line, *, after_moves: bool) -> None:
    spelling, colon, value = line.text.partition(":")
    if not colon:
        raise _stray(line)
    key = _key(_Line(line.number, spelling))
    if key in header and not key.startswith("x-"):
        reason = _("'{key}' is already given on line {line}.")
        raise RecordError(line.number, reason.format(key=key, line=header[key].number))
    if after_moves and not key.startswith(_NOTES):
        raise RecordError(line.number, _("'{key}' belongs before the first move.").format(key=key))
    if key == "format" and plain(value).strip() != str(FORMAT):
        reason = _("This version reads format 1, not '{text}': update durak-net.")
        raise RecordError(line.number, reason.format(text=quote(value)))
    header[key] = _Line(line.number, value.strip())


def _stray(line: _Line) -> RecordError:
    reason = _("'{text}' is neither 'key: value' nor a move: correct it, or put # before it.")
    return RecordError(line.number, reason.format(text=quote(line.text)))


def _key(line: _Line) -> str:
    key = " ".join(plain(line.text).lower().split())
    if key.startswith("x-"):
        return clean(key)
    if latin(key) in _KEYS:
        return latin(key)
    if match := _SEAT_KEY.fullmatch(latin(key)):
        return f"{match[1]} {match[2]}"
    from difflib import get_close_matches  # late, since every launch loads this module

    reason = _("'{key}' is not a key of a record.").format(key=quote(line.text))
    if close := get_close_matches(key[:40], [*_KEYS, "hand 1", "name 1", "bot 1"], 1):
        reason += " " + _("Did you mean '{word}'?").format(word=close[0])
    raise RecordError(line.number, reason)


def _start_before(moves: _Moves, header: _Header) -> Position:
    """If something is missing because a line cut the header short, that line is to blame."""
    try:
        return _start(header)
    except RecordError:
        if moves and isinstance(first := moves[0], _Line):
            try:
                parse_move(first.text)
            except NotationError:
                raise _stray(first) from None
        if moves and isinstance(fault := moves[-1], RecordError):
            raise fault from None
        raise


def _start(header: _Header) -> Position:
    options = _options(header)
    hand_lines = _hand_lines(header, options)
    stock_line = header.get("stock", _Line(0, ""))
    placed: dict[Card, int] = {}
    piles = {line: _cards(line, options, placed) for line in sorted([*hand_lines, stock_line])}
    hands, stock = [piles[line] for line in hand_lines], piles[stock_line]
    if sum(map(bool, hands)) < 2:
        raise RecordError(hand_lines[-1].number, _("A bout needs two seats that hold cards."))
    if options.teams == "on" and not (any(hands[0::2]) and any(hands[1::2])):
        raise RecordError(hand_lines[-1].number, _("A bout needs cards in both teams' hands."))

    shown = _shown(header, options, stock)
    if line := header.get("trump"):
        with _blame(line):
            trump = parse_suit(line.text)
        if shown and "shown" in header and shown.suit is not trump:
            raise RecordError(line.number, _("Trumps must be the suit of the shown card."))
    elif shown:
        trump = shown.suit
    else:
        reason = _("Nothing says what trumps are: add a line such as 'trump: H'.")
        raise RecordError(hand_lines[-1].number, reason)

    _seat(header.get("me"), len(hands))
    lead = _seat(header.get("lead"), len(hands))
    if lead and not hands[lead - 1] and options.teams == "off":
        raise RecordError(header["lead"].number, _("An empty hand is out, and cannot lead."))
    return lay_out(options, hands, stock, trump=trump, shown=shown, lead=lead)


def _options(header: _Header) -> Options:
    chosen: dict[str, Any] = {}
    for key, option in OPTIONS.items():
        if line := header.get(key):
            word = latin(plain(line.text).strip())
            chosen[option.field] = next(
                (value for value in option.values if str(value) == word), word
            )
            with _blame(line):
                Options(**chosen)
    return Options(**chosen)


def _hand_lines(header: _Header, options: Options) -> list[_Line]:
    lines: list[_Line] = []
    while line := header.get(f"hand {len(lines) + 1}"):
        lines.append(line)
    missing = _("Seat {seat} is missing: add a line 'hand {seat}:'.").format(seat=len(lines) + 1)
    for key, line in header.items():
        if match := _SEAT_KEY.fullmatch(key):
            if int(match[2]) == 0:
                raise RecordError(line.number, _("Seats are numbered from 1."))
            if int(match[2]) > len(lines):
                raise RecordError(line.number, missing)
    if len(lines) < 2:
        raise RecordError(lines[0].number if lines else 1, missing)
    with _blame(lines[-1]):
        options.check_seats(len(lines))
    return lines


def _cards(line: _Line, options: Options, placed: dict[Card, int]) -> tuple[Card, ...]:
    with _blame(line):
        cards = parse_cards(line.text)
    for card in cards:
        _check_in_deck(card, line, options)
        if card in placed:
            reason = _("{card} is named twice, first on line {line}.")
            raise RecordError(line.number, reason.format(card=card, line=placed[card]))
        placed[card] = line.number
    return cards


def _check_in_deck(card: Card, line: _Line, options: Options) -> None:
    if card not in deck_of(options.deck):
        reason = _("{card} is not in a deck of {deck}: change the card or the 'deck' line.")
        raise RecordError(line.number, reason.format(card=card, deck=options.deck))


def _shown(header: _Header, options: Options, stock: tuple[Card, ...]) -> Card | None:
    if not (line := header.get("shown")):
        return stock[-1] if stock else None
    with _blame(line):
        shown = parse_card(line.text)
    _check_in_deck(shown, line, options)
    if stock and shown is not stock[-1]:
        raise RecordError(line.number, _("The shown card must be the last card of the stock."))
    return shown


def _seat(line: _Line | None, seats: int) -> int | None:
    if line is None:
        return None
    word = plain(line.text).strip()
    if word not in map(str, range(1, seats + 1)):
        reason = _("'{text}' is not a seat: write a number from 1 to {seats}.")
        raise RecordError(line.number, reason.format(text=quote(line.text), seats=seats))
    return int(word)
