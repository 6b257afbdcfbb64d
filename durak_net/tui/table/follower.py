"""What the player has been shown of a table so far. No I/O: updates and the time go in."""

import math
from collections import deque
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from durak_net.client.events import LinkState
from durak_net.engine.moves import Kind
from durak_net.engine.options import house_rules
from durak_net.engine.position import Bout
from durak_net.engine.view import View
from durak_net.i18n import _, pgettext
from durak_net.tui.felt.seats import bot_tag
from durak_net.wire import limits
from durak_net.wire.codes import Happening
from durak_net.wire.host_messages import BoutEnded, Dealt, Moved, Notice, Said, Update
from durak_net.wire.room import ChatLine, Seat
from durak_net.words.cards import value_name
from durak_net.words.narration import narrate, tell_standing

_HEADLINE_STAYS = 8.0  # seconds
# What changes the table itself is told where the moves are, and not only beside the chat.
_HEADLINES = (
    *(Happening.HOST_LOST, Happening.HANDED_OVER, Happening.REOPENED),
    *(Happening.UNDONE, Happening.CUT_OFF),
)


class Follower:
    def __init__(self, chat: Iterable[ChatLine] = ()) -> None:
        """`chat` is the client's own list, which gains what was said while the link was down."""
        self._chat = chat
        self.update: Update | None = None
        self.finished: Bout | None = None  # a bout that is being held in view
        self.link = LinkState.UP
        self.latest = ""  # what has just happened
        self.talk: deque[ChatLine | str] = deque(chat, maxlen=2 * limits.CHAT_KEPT)
        self.unread = 0  # lines of chat that came while the player could not see them
        self._headline, self.headline_until = "", 0.0
        self.record: str | None = None  # of the game that has just ended
        self.arrived = self.now = 0.0
        # Only this bout and the last may be looked up.
        self._bouts: deque[deque[str]] = deque([deque()], maxlen=2)

    @property
    def history(self) -> list[str]:
        return [sentence for bout in self._bouts for sentence in bout]

    @property
    def headline(self) -> str:
        return self._headline if self.now < self.headline_until else ""

    def catch_up(self) -> None:
        missed = [line for line in self._chat if line.number and line not in self.talk]
        self.talk += missed
        self.unread += len(missed)

    def hold(self, update: Update, bout: Bout, ascii_only: bool) -> None:
        """Show the update's last move with its bout still on the felt. `show` must follow."""
        self.finished = bout
        told = [e for e in update.events if isinstance(e, Moved | BoutEnded)]
        # The bout's own sentence says who picks up.
        told = [e for e in told if not (isinstance(e, Moved) and e.move.kind is Kind.TAKE)]
        self.latest = " ".join(s for event in told for s in narrate(event, update, ascii_only))
        before = self.update
        if before and before.view and before.room.game == update.room.game:
            self.update = replace(before, view=_before_drawing(before.view, update))

    def show(self, update: Update, now: float, ascii_only: bool) -> None:
        if not self.update or self.update.room.game != update.room.game:
            self._bouts = deque([deque()], maxlen=2)
            self.latest, self.record = "", None
        before = self.update.view if self.update else None
        options = update.room.setup.options
        if not self.update and update.view and (rules := house_rules(options)):
            self.talk.append(rules_text([rule.summary(options) for rule in rules]))
        self.update, self.finished = update, None
        self.arrived = self.now = now
        told: list[str] = []
        for event in update.events:
            sentences = narrate(event, update, ascii_only)
            if isinstance(event, Said):
                self.talk += [event.line] * (not event.line.number or event.line not in self.talk)
            elif isinstance(event, Notice):
                mine = (event.what, event.name) == (Happening.JOINED, update.you.name)
                self.talk += [] if mine else sentences
                if event.what in _HEADLINES:
                    earlier = (
                        self.headline if self.headline_until - now > _HEADLINE_STAYS - 1 else ""
                    )
                    self._headline = " ".join(filter(None, (earlier, *sentences)))
                    self.headline_until = now + _HEADLINE_STAYS
            elif isinstance(event, Dealt | Moved | BoutEnded):
                self._bouts[-1] += sentences
                told = told + sentences if isinstance(event, Moved) else sentences
            if isinstance(event, BoutEnded):
                self._bouts.append(deque())
        view = update.view
        if told:
            self.latest = " ".join(told)
        elif view and (not before or moment(before) != moment(view)):  # moves were missed
            self.latest = " ".join(tell_standing(view, [seat.name for seat in update.room.seats]))

    def clock(self, seconds: float) -> str:
        """A countdown that stood at `seconds` when the update arrived."""
        stopped = self.update and self.update.room.paused
        left = max(0, math.ceil(seconds - (0 if stopped else self.now - self.arrived)))
        return f"{left // 60}:{left % 60:02}"

    def tag(self, seat: Seat) -> str:
        """Who is playing the seat, unless it is simply its person."""
        if seat.status == "bot":
            return bot_tag(value_name(seat.bot))
        if seat.status == "left":
            return pgettext("seat", "left, bot")
        if seat.status == "resting":
            return pgettext("seat", "break, bot")
        if seat.status == "here":
            return ""
        if seat.stand_in:
            return pgettext("seat", "away, bot")
        away = pgettext("seat", "away")
        return away if seat.grace_left is None else f"{away} {self.clock(seat.grace_left)}"


def rules_text(rules: Sequence[str]) -> str:
    return _("House rules: {rules}.").format(rules="; ".join(rules))


def moment(view: View) -> object:
    """Changes with every move but a pass that leaves the bout open."""
    return view.bout, view.table, view.taking


def _before_drawing(view: View, update: Update) -> View:
    """The earlier view, less the cards that were played since: nobody has picked up or drawn."""
    counts, hand = list(view.counts), view.hand
    for event in update.events:
        if isinstance(event, Moved):
            counts[event.move.seat - 1] -= len(event.move.played)
            hand = tuple(card for card in hand if card not in event.move.played)
    return replace(view, counts=tuple(counts), hand=hand, legal=(), waiting=())
