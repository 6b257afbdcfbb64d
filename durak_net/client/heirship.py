"""What a guest holds for the day that the host is lost: a copy of the table, or the pad to one.

No I/O. It never holds both, until the moment at which it takes the table over.
"""

from collections import deque
from dataclasses import dataclass

from durak_net.engine.game import Game
from durak_net.table.journal import JournalError, check_state
from durak_net.table.phases import abandon_game
from durak_net.table.sharing import open_copy, open_shared
from durak_net.table.state import State
from durak_net.wire import limits
from durak_net.wire.codes import Happening
from durak_net.wire.commands import Call, Copied, GivePad, PadKept, Receipt
from durak_net.wire.frames import WireError
from durak_net.wire.host_messages import BeHeir, Copy, CopyMove, HandOver, Pad, StandingBy


@dataclass
class Opened:
    state: State
    game: Game | None
    how: Happening


class Heirship:
    def __init__(self, *, willing: bool) -> None:
        self._willing = willing
        self.table = ""
        self.person = 0
        self.host_lost = False
        self.offer: BeHeir | None = None  # while there is one, a port should be open
        self.pad: Pad | None = None
        self.copy: Copy | None = None
        self.used: deque[int] = deque(maxlen=limits.PADS_USED)
        self.opened: Opened | None = None  # the table is this guest's to serve
        self._moves: list[CopyMove] = []
        self._characters = 0

    def forget(self) -> None:
        self.offer = self.pad = self.copy = None
        self._moves = []

    def receive(self, message: Pad | BeHeir | Copy | CopyMove | HandOver) -> Receipt | None:
        """From the host. Raises `WireError`."""
        if self.opened:
            return None
        match message:
            case Pad():
                self.forget()
                self.pad = message if message.key else None
                return PadKept(message.number, tuple(self.used))
            case BeHeir() if self._willing:
                self.forget()
                self.offer = message
            case Copy() if self.offer:
                self.copy, self._moves, self._characters = message, [], len(message.moves)
                return Copied(message.number)
            case CopyMove() if self.copy:
                self._characters += len(message.move) + 1
                if self._characters > limits.COPY_CHARACTERS:
                    raise WireError("a game without end")
                self._moves.append(message)
            case HandOver() if self.copy:
                self._open(*open_copy(self.copy, self._moves, message.key), Happening.HANDED_OVER)
        return None

    # As a witness

    def call(self) -> Call:
        return Call(self.table, self.pad.number if self.pad and self.host_lost else 0)

    def give(self, call: Call) -> GivePad | None:
        """The heir has answered that call by asking for the pad."""
        if not (self.pad and self.pad.key and call.pad and call == self.call()):
            return None
        if call.pad not in self.used:
            self.used.append(call.pad)
        return GivePad(self.pad.key)

    # As the heir

    def answer(self, call: Call) -> StandingBy:
        return StandingBy(bool(self.host_lost and self.copy and call.pad in self.copy.pads))

    def take(self, call: Call, pad: GivePad) -> None:
        """Raises `WireError` if it is not the pad, or the copy makes no sense."""
        if self.copy and not self.opened and self.answer(call).wants_pad:
            self._open(*open_copy(self.copy, self._moves, pad.key), Happening.HOST_LOST)

    def reopen(self, password: str | None) -> None:
        """With no witness, and so with no game. Raises `WireError`."""
        if not self.copy or not self.host_lost or self.opened:
            return
        state = open_shared(self.copy)
        abandon_game(state)
        state.password = password
        try:
            check_state(state, None)
        except (JournalError, ValueError):
            raise WireError("a copy that makes no sense") from None
        self._open(state, None, Happening.REOPENED)

    def _open(self, state: State, game: Game | None, how: Happening) -> None:
        assert self.copy and self.offer
        if state.charter.id != self.table or self.person not in state.people:
            raise WireError("a copy of another table")
        state.term = self.copy.term
        if how is not Happening.REOPENED:
            self.used.append(self.offer.number)
        self.opened = Opened(state, game, how)
