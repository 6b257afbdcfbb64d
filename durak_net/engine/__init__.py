"""The rules of Durak as frozen values and pure functions: no I/O, clock or global randomness.

Seats are numbered from 1, clockwise. The names in `__all__` are public; the modules behind them
are private.
"""

from durak_net.engine.cards import Card, Suit
from durak_net.engine.deal import deal
from durak_net.engine.game import Game
from durak_net.engine.moves import Kind, Move
from durak_net.engine.notation import NotationError, parse_card, parse_move
from durak_net.engine.options import Options, OptionsError
from durak_net.engine.outcome import Outcome
from durak_net.engine.position import Position
from durak_net.engine.reasons import IllegalMove, Reason
from durak_net.engine.records.reader import RecordError, read_record
from durak_net.engine.records.record import Record, write_record
from durak_net.engine.rules import legal_moves, play, waiting_for
from durak_net.engine.view import View, view_of

__all__ = [
    "Card",
    "Game",
    "IllegalMove",
    "Kind",
    "Move",
    "NotationError",
    "Options",
    "OptionsError",
    "Outcome",
    "Position",
    "Reason",
    "Record",
    "RecordError",
    "Suit",
    "View",
    "deal",
    "legal_moves",
    "parse_card",
    "parse_move",
    "play",
    "read_record",
    "view_of",
    "waiting_for",
    "write_record",
]
