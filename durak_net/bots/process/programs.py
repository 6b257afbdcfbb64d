"""Bots in any language: a JSON line to the program for each decision, and a move line back."""

import os
import shlex
from random import Random

import msgspec

from durak_net.bots.process.child import Child, Failure
from durak_net.bots.roster import PROGRAM_PREFIX
from durak_net.engine import IllegalMove, Move, NotationError, parse_move, play
from durak_net.engine.knowledge import Knowledge, imagine
from durak_net.engine.options import OPTIONS
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.text import quote

PATIENCE = 10.0  # seconds for an answer, starting up included


def command_of(bot: str) -> list[str]:
    """The words of "exec:COMMAND". Quotes work as in a shell, but no shell is run."""
    lexer = shlex.shlex(bot.removeprefix(PROGRAM_PREFIX), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if os.sep == "\\":
        lexer.escape = ""  # on Windows a backslash is an ordinary character
    try:
        words = list(lexer)
    except ValueError:
        words = []
    if not words:
        complaint = _("'{bot}' names no command, or has an unclosed quote. Write exec:COMMAND.")
        raise Problem(complaint.format(bot=quote(bot)))
    return words


def question(knowledge: Knowledge) -> bytes:
    view = knowledge.view
    options = {key: option.value_in(view.options) for key, option in OPTIONS.items()}
    return msgspec.json.encode(
        {
            "seat": knowledge.seat,
            "hand": view.hand,
            "counts": view.counts,
            "stock": view.stock,
            "trump": view.trump,
            "shown": view.shown,
            "table": view.table,
            "attacker": view.attacker,
            "defender": view.defender,
            "taking": view.taking,
            "options": options | {"seats": len(view.counts)},
            "moves": [str(move) for move in knowledge.moves],
            "legal": [str(move) for move in view.legal],
            "discard": knowledge.discard,
            "known": knowledge.known,
            "lowest": knowledge.lowest,
            "bout": view.bout,
            "out": view.out,
            "places": view.places,
            "defending-place": view.defending_place,
            "shown-trump": view.shown_trump,
        }
    )


class Program:
    """One seat's process. It starts when first asked, and again after a failure."""

    def __init__(self, bot: str, patience: float = PATIENCE) -> None:
        self._child = Child(command_of(bot))
        self._patience = patience

    def move(self, knowledge: Knowledge) -> Move:
        """Blocks. Raises Failure unless the answer is a legal move of this seat."""
        answer = self._child.ask(question(knowledge), self._patience).decode(errors="replace")
        try:
            return _checked(answer, knowledge)
        except Failure:
            self._child.stop()  # a stray line would put every later answer out of step
            raise

    def close(self) -> None:
        self._child.close()


def _checked(answer: str, knowledge: Knowledge) -> Move:
    try:
        move = parse_move(answer, knowledge.seat)
        if move.seat != knowledge.seat:
            complaint = _("It answered '{answer}', which is a move for another seat.")
            raise Failure(complaint.format(answer=quote(answer)))
        # Whether a move is legal never depends on the hidden cards, so any deal will do.
        play(imagine(knowledge, Random(0)), move)
    except (NotationError, IllegalMove) as error:
        complaint = _("It answered '{answer}', which is not a legal move. {reason}")
        raise Failure(complaint.format(answer=quote(answer), reason=error)) from None
    return move
