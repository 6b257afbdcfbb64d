"""One program at one table: a guest, the heir, the host, or a seeker who has lost the host.

                   named                        host lost
      GUEST  ---------------->  HEIR  ---------------------------->  SEEKING_HEIR
       ^ |   <----------------    |   <----------------------------       |
       | |       dismissed        |             host heard                | a witness brings the
       | | host lost              | handed over                           | key, or the player
       | v                        v                                       | opens the table
      SEEKER  <---------------  HOST  <-----------------------------------+
           meets a table that has got further

`TRANSITIONS` is the whole of it, and only this file fires one. There is no I/O: a driver reports
what happens through the public methods, and then carries out, in order, what `settle` yields. A
node shares nothing with another, so a process can run any number of them.
"""

import math
from collections.abc import Callable, Iterator
from enum import Enum, auto
from random import Random
from typing import Any

from msgspec.structs import replace

from durak_net.client.address import Spot
from durak_net.client.events import Choice, Ended, LinkState
from durak_net.client.session import Session
from durak_net.engine.game import Game
from durak_net.engine.moves import Move
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.node import effects as do
from durak_net.node import endings
from durak_net.node.calls import Calls, Failure, Line
from durak_net.node.guest import Guest
from durak_net.node.heir import Heir
from durak_net.node.hosting import Hosting
from durak_net.node.joining import FirstContact
from durak_net.node.seeking import Seeking
from durak_net.node.takeover import Inheritance
from durak_net.score.keeper import Keepers
from durak_net.table.effects import Advise, Close, Send, Snapshot, Think
from durak_net.table.state import State
from durak_net.table.table import Table
from durak_net.wire import limits
from durak_net.wire.codes import Farewell, Happening
from durak_net.wire.commands import Call, Copied, GiveKey, Listening, Message
from durak_net.wire.frames import WireError
from durak_net.wire.host_messages import BeHeir, Bye, Copy, CopyMove, HandOver, Key, Update, Welcome
from durak_net.wire.room import Listing


class Role(Enum):
    SEEKER = auto()
    GUEST = auto()
    HEIR = auto()
    SEEKING_HEIR = auto()
    HOST = auto()
    ENDED = auto()


class Event(Enum):
    WELCOMED = auto()
    NAMED = auto()
    DISMISSED = auto()
    HOST_LOST = auto()  # It has gone silent, or its connection has ended.
    HOST_HEARD = auto()  # The silent connection has come back to life.
    MOVED = auto()  # The table goes on elsewhere, on the word of its host, who may be this node.
    OPENED = auto()  # The table is new here, resumed, or opened from the copy.
    ENDED = auto()


TRANSITIONS = {
    Role.SEEKER: {
        Event.WELCOMED: Role.GUEST,
        Event.HOST_HEARD: Role.GUEST,
        Event.HOST_LOST: Role.SEEKER,
        Event.MOVED: Role.SEEKER,
        Event.OPENED: Role.HOST,
    },
    Role.GUEST: {Event.NAMED: Role.HEIR, Event.HOST_LOST: Role.SEEKER, Event.MOVED: Role.SEEKER},
    Role.HEIR: {
        Event.DISMISSED: Role.GUEST,
        Event.HOST_LOST: Role.SEEKING_HEIR,
        Event.MOVED: Role.SEEKER,
        Event.OPENED: Role.HOST,
    },
    Role.SEEKING_HEIR: {
        Event.WELCOMED: Role.GUEST,
        Event.HOST_HEARD: Role.HEIR,
        Event.HOST_LOST: Role.SEEKING_HEIR,
        Event.DISMISSED: Role.SEEKER,
        Event.MOVED: Role.SEEKER,
        Event.OPENED: Role.HOST,
    },
    Role.HOST: {Event.MOVED: Role.SEEKER},
}  # Every role can also end.

_SEEKING = (Role.SEEKER, Role.SEEKING_HEIR)
_WITH_PORT = (Role.HEIR, Role.SEEKING_HEIR, Role.HOST)

_WAYS_OUT = (Choice.LEAVE, Choice.CLOSE)

_WAKING = 10  # Wi-Fi is back within this time of a wake.


class Node:
    def __init__(
        self,
        session: Session | None,
        keepers: Keepers,
        *,
        rng: Random,
        today: Callable[[], str],
        now: float,
    ) -> None:
        """Start it with `join` or `host`. Without a session it has no player."""
        self.role = Role.SEEKER
        self._keepers, self._rng, self._today = keepers, rng, today
        self._agenda = do.Agenda(now)
        self._calls = Calls(self._agenda)
        self._guest = Guest(self._agenda, session) if session else None
        # Each of these exists only in the roles that need it.
        self._contact: FirstContact | None = None
        self._seeking: Seeking | None = None
        self._heir: Heir | None = None
        self._hosting: Hosting | None = None
        self._unsure_until = -math.inf
        self._told_of_part = False

    def _fire(self, event: Event) -> None:
        """Change the role, drop what only the old one needed, and start what the new one does."""
        old = self.role
        self.role = new = Role.ENDED if event is Event.ENDED else TRANSITIONS[old][event]
        if old in _WITH_PORT and new not in _WITH_PORT:
            if self._heir:
                self._heir.hang_up_all()
            self._agenda.add(do.StopListening())
            self._heir = self._hosting = None
        if event is Event.MOVED or (old in _SEEKING) != (new in _SEEKING) or new is Role.ENDED:
            self._calls.hang_up_all()
            self._seeking = None
        if new in _SEEKING and self._guest and not self._seeking:
            self._seeking = Seeking(
                self._agenda, self._calls, self._guest, self._greet, self._unsure_until
            )

    # What the driver reports

    def join(self, spot: Spot, pin: str | None) -> None:
        assert self._guest
        self._contact = FirstContact(self._agenda, self._calls, self._guest, self._greet, self._end)
        self._contact.dial(spot, pin)

    def host(self, state: State, game: Game | None, port: do.OpenPort) -> None:
        self._serve(state, game, port, None)

    def choose(self, choice: Choice, now: float) -> None:
        self._agenda.now = now
        if self._hosting and choice is not Choice.DETACH:
            self._hosting.leave(choice)
        elif self._hosting and self._guest and not self._hosting.departure:
            self._hosting.table.detach()
            self._hosting.guest = self._guest = None
            self._agenda.add(do.Finish(endings.detached()))
        elif choice is Choice.OPEN_HERE:
            self._open_without_key()
        elif choice in _WAYS_OUT and self._guest and not self.closed:
            self._leave_as_guest(self._guest)

    def woke(self, now: float) -> None:
        """Trust no timer and no connection, since the machine has been asleep."""
        self._agenda.now, self._unsure_until = now, now + _WAKING
        if self._hosting:
            self._hosting.woke()
        elif self._seeking:
            self._seeking.woke(self._unsure_until)
        elif self._guest and self.role in (Role.GUEST, Role.HEIR):
            self._guest.session.doubt_link()
            self._fire(Event.HOST_LOST)

    def close(self) -> None:
        self.choose(Choice.CLOSE, self._agenda.now)

    def connect(self, link: int, address: str | None, now: float) -> None:
        if self._hosting:
            self._hosting.table.connect(link, address, now)
        elif self._heir:
            self._heir.callers[link] = str(address)
        else:
            self._agenda.add(Send(link, Bye(Farewell.TIMEOUT, limits.VERSION)))
            self._agenda.add(Close(link))

    def receive(self, link: int, message: Message | None, now: float) -> None:
        """Take a message from any link. None stands for one of a later version."""
        self._agenda.now = now
        if self._hosting and link > 0 and message:
            self._hosting.receive(link, message, now)
        elif link in self._calls.lines:
            self._calls.receive(link, message)
        elif self._guest and self._guest.is_on(link):
            self._hear_host(self._guest, message)
        elif self._heir and link in self._heir.callers:
            self._hear_caller(self._heir, link, message)

    def drop(self, link: int, now: float, farewell: Farewell = Farewell.TIMEOUT) -> None:
        """Note that a connection which came in has ended, or has to."""
        if self._hosting:
            self._hosting.drop(link, now, farewell)
        elif self._heir:
            self._heir.hang_up(link)

    def opened(self, link: int, pin: str, address: str, own_address: str, now: float) -> None:
        self._agenda.now = now
        self._calls.opened(link, pin, address, own_address)

    def failed(self, link: int, failure: Failure, now: float) -> None:
        """Note that a dialled connection has ended."""
        self._agenda.now = now
        if link in self._calls.lines:
            self._calls.fail(link, failure)
        elif self._guest and self._guest.is_on(link):
            self._lose_line(self._guest, failure)

    def found(self, tables: list[tuple[Spot, Listing]], now: float) -> None:
        self._agenda.now = now
        if looking := self._hosting.rivals if self._hosting else self._seeking:
            looking.found(tables)

    def listening(self, asked: do.Listen, port: do.OpenPort | None) -> None:
        assert self._guest and self._heir and self.wants_port(asked)
        self._heir.port = port
        self._guest.say(Listening(port.number, port.pin) if port else Listening(0))

    def ticket_found(self, ticket: do.Credentials | Problem) -> None:
        if isinstance(ticket, Problem):
            self._end(ticket)
        elif self._contact:
            self._contact.ticket_found(ticket)

    def thought(self, job: Think, move: Move) -> None:
        if self._hosting:
            self._hosting.table.thought(job, move)

    def advised(self, job: Advise, move: Move, reason: str, *departure: Any) -> None:
        if self._hosting:
            self._hosting.table.advised(job, move, reason, *departure)

    # What the driver asks

    @property
    def deadline(self) -> float:
        """When to call `settle` again, if nothing is reported first."""
        return self._agenda.deadline

    @property
    def closed(self) -> bool:
        return self.role is Role.ENDED

    @property
    def passing_on(self) -> bool:
        """Whether the hosting player has chosen to go, and that has not failed."""
        on_errand = self._guest and self._guest.errand
        return bool(on_errand or (self._hosting and self._hosting.departure)) or self.closed

    @property
    def inherited(self) -> bool:
        return bool(self._hosting and self._hosting.inherited)

    @property
    def can_open(self) -> bool:
        return bool(self._heir and self._heir.copy and self._seeking and self._seeking.host_lost)

    def wants_port(self, asked: do.Listen) -> bool:
        """Say whether that request still stands, since opening a port can take a moment."""
        return bool(self._heir and self._heir.listen is asked and not self._heir.port)

    def snapshot(self) -> Snapshot:
        assert self._hosting
        return self._hosting.table.snapshot()

    def settle(self, now: float) -> Iterator[do.Effect]:
        agenda = self._agenda
        agenda.now = now
        while True:
            agenda.deadline = math.inf
            while agenda.effects:
                yield agenda.effects.popleft()
            if self._hosting:
                yield from self._hosting.settle()
            if not (self._calls.step() or self._step() or agenda.effects):
                return

    def _step(self) -> bool:
        """Do what is due, and say whether there may be more to do."""
        role = self.role
        if self._hosting and self._hosting.table.closed:
            self._stop_serving(self._hosting)
        elif self._guest and role not in (Role.HOST, Role.ENDED):
            self._step_as_guest(self._guest)
        return self.role is not role

    def _end(self, ending: Ended | Problem | do.Closed) -> None:
        if not self.closed:
            self._fire(Event.ENDED)
            if self._guest:
                self._guest.close_line()
                ending = self._guest.errand or ending
            self._agenda.add(do.Finish(ending))

    # As a guest or a seeker

    def _step_as_guest(self, guest: Guest) -> None:
        due, seeking = self._agenda.due, self._seeking
        if due(guest.give_up_at):
            self._end(endings.left() if guest.leaving else endings.moved(guest.host, failed=True))
        elif guest.errand and guest.session.score_joined and not guest.leaving:
            self._agenda.add(do.ForgetJournals(guest.table))
            self._leave_as_guest(guest)
            due(guest.give_up_at)
        elif not guest.keep_alive():
            self._lose_line(guest, Failure.CLOSED)
        elif guest.session.link is LinkState.SILENT and not seeking:
            self._fire(Event.HOST_LOST)
        elif seeking and not guest.awaits and not guest.leaving:
            if due(seeking.began + limits.RECONNECT_FOR):
                self._end(endings.gone_too_long())
            elif seeking.is_replaced(inheritable=bool(guest.heir or self._heir)):
                self._end(endings.replaced(guest.host))
            else:
                seeking.step(self._heir.copy if self._heir else None)
        guest.flush()

    def _greet(self, line: Line) -> None:
        assert self._guest
        self._calls.keep(line)
        self._calls.hang_up_all()
        self._guest.greet(line)

    def _hear_host(self, guest: Guest, message: Message | None) -> None:
        if isinstance(message, Welcome) and message.version != limits.VERSION:
            message = Bye(Farewell.VERSION, message.version)
        if isinstance(message, Bye):
            return self._hear_farewell(guest, message)
        try:
            guest.hear(message)
            if isinstance(message, Welcome):
                self._fire(Event.WELCOMED)
                if self._contact.trusted if self._contact else guest.has_moved:
                    guest.has_moved = False
                    self._agenda.add(do.ForgetJournals(guest.table))
            elif self.role in _SEEKING and guest.session.link is LinkState.UP:
                self._fire(Event.HOST_HEARD)
            if guest.session.update:
                self._contact = None
                self._take_part(guest, message)
        except WireError:
            self._lose_line(guest, Failure.NONSENSE)
        return None

    def _hear_farewell(self, guest: Guest, bye: Bye) -> None:
        if bye.reason == Farewell.REMOVED:
            self._agenda.add(do.TearUpTicket())
        if guest.leaving:  # The ticket is kept, for coming back to the same name and score.
            self._end(endings.left())
        elif bye.reason == Farewell.TIMEOUT and bye.moved and not self._contact:
            guest.follow(guest.resolve(bye.moved), bye.moved.pin)
            self._fire(Event.MOVED)
        elif bye.reason == Farewell.TIMEOUT and not self._contact:
            self._lose_line(guest, Failure.CLOSED)
        elif guest.session.update:
            self._end(endings.sent_away(bye, guest.session))
        else:
            self._end(endings.refused(bye, guest.session))

    def _lose_line(self, guest: Guest, failure: Failure) -> None:
        if guest.leaving:
            self._end(endings.left())
        elif self._contact:
            self._end(endings.not_reached(guest.host, failure))
        elif failure is Failure.NONSENSE and not guest.awaits:
            self._end(endings.nonsense())
        else:
            guest.hang_up()
            self._fire(Event.HOST_LOST)

    def _leave_as_guest(self, guest: Guest) -> None:
        if self._heir:
            self._fire(Event.DISMISSED)
        if guest.session.link is LinkState.DOWN:
            self._end(endings.left())
        else:
            guest.leave()

    # As the heir

    def _take_part(self, guest: Guest, message: Message | None) -> None:
        """Obey what the host says of succession. Raises `WireError` if that makes no sense."""
        heir = self._heir
        if heir and isinstance(message, Key | BeHeir):
            self._fire(Event.DISMISSED)
        match message:
            case BeHeir() if guest.line and guest.would_inherit and not guest.leaving:
                self._fire(Event.NAMED)
                guest.key, self._heir = None, Heir(self._agenda, message, guest.line.own_address)
            case CopyMove() if heir:
                heir.keep(message)
            case Copy() if heir and heir.port:
                heir.keep(message)
                guest.say(Copied(message.number))
            case Update() if heir and heir.copy and not self._told_of_part:
                self._told_of_part = True  # The host sends a copy only to a port that it reached.
                guest.tell(_("If the host's computer is lost, play will go on at yours."))
            case HandOver(key) if heir and heir.copy:
                self._take_over(key, Happening.HANDED_OVER)

    def _hear_caller(self, heir: Heir, link: int, message: Message | None) -> None:
        assert self._guest
        seeking = self._seeking
        match message:
            case Call() if message.table == self._guest.table and link not in heir.asked:
                agreed = bool(seeking and heir.is_witness(message) and seeking.believes_witness())
                heir.stand_by(link, message, wants_key=agreed)
            case GiveKey(key) if link in heir.asked and self.can_open:
                try:
                    self._take_over(key, Happening.HOST_LOST)
                except WireError:
                    heir.hang_up(link)
            case _:
                heir.hang_up(link)

    def _open_without_key(self) -> None:
        try:
            if self.can_open:
                self._take_over(None, Happening.REOPENED)
        except WireError:
            assert self._guest
            self._guest.tell(_("The copy of the table is damaged, so it cannot be opened here."))

    def _take_over(self, key: str | None, how: Happening) -> None:
        """Raises `WireError`, and changes nothing, if the copy does not open."""
        guest, heir = self._guest, self._heir
        assert guest and heir and heir.port
        state, game, inheritance = heir.open(guest, key, how, self._rng)
        guest.hang_up()
        self._heir = None
        hosting = self._serve(state, game, heir.port, inheritance)
        for link, address in heir.callers.items():
            hosting.table.connect(link, address, self._agenda.now)
            if call := heir.asked.get(link):
                hosting.receive(link, call, self._agenda.now)

    # As the host

    def _serve(
        self, state: State, game: Game | None, port: do.OpenPort, inheritance: Inheritance | None
    ) -> Hosting:
        key = self._rng.randbytes(16).hex() if self._guest else None
        place = {"bind": port.bind, "port": port.number, "pin": port.pin}
        state.charter = replace(state.charter, key=key, **place)
        score, now = self._keepers(state.charter.id).score, self._agenda.now
        table = Table(state, game, rng=self._rng, today=self._today, now=now, score=score)
        table.live.addresses = set(port.addresses)
        self._fire(Event.OPENED)
        self._agenda.add(do.Serve(table, inherited=inheritance is not None))
        self._hosting = Hosting(self._agenda, self._calls, table, self._guest, inheritance)
        return self._hosting

    def _stop_serving(self, hosting: Hosting) -> None:
        state, seated = hosting.table.live.state, self._guest is not None
        if not hosting.moved:
            self._agenda.add(do.StopServing(keep_journal=hosting.table.worth_keeping))
            self._end(do.Closed(finished=hosting.farewell == Farewell.FINISHED))
            return
        spot, pin = hosting.moved
        # After giving way the journal stays until the other table is reached, which may fail.
        self._agenda.add(do.StopServing(keep_journal=not hosting.handing_over))
        gone = endings.moved(spot, failed=False)
        ending = endings.handed_over(spot) if seated and hosting.handing_over else gone
        if hosting.handing_over and hosting.heir_has_score:
            self._end(ending)
            return
        if not self._guest or hosting.departure:
            self._guest = Guest.on_errand(self._agenda, state, self._keepers, self._rng)
            self._guest.errand = ending
        self._guest.follow_own_table(state, spot, pin)
        self._fire(Event.MOVED)
