"""A player's tie to their table: the line to its host, and whom they trust if that line fails."""

import math
from random import Random
from typing import Self

from msgspec.structs import replace

from durak_net.client.address import Spot
from durak_net.client.events import Ended, Trouble
from durak_net.client.session import Session
from durak_net.i18n import _
from durak_net.node.calls import Line
from durak_net.node.effects import Agenda, Credentials, SaveTicket
from durak_net.score.keeper import Keepers
from durak_net.table.effects import Close, Send
from durak_net.table.state import Charter, State, is_digest
from durak_net.wire import limits
from durak_net.wire.abilities import HEIR
from durak_net.wire.commands import Hello, KeyKept, Leave, Message, Ping, Pong
from durak_net.wire.frames import WireError
from durak_net.wire.host_messages import Countersigns, Key, Update, Welcome
from durak_net.wire.room import Countersign, Place

_GOODBYE_TIME = 1.5
_ARRIVAL_TIME = 20  # A former host with no screen yet has this long to reach the other table.


class Guest:
    def __init__(self, agenda: Agenda, session: Session) -> None:
        self._agenda, self.session = agenda, session
        self.table = ""
        self.host = Spot("", 0)
        self.address = ""  # The host's, in numbers.
        self.pin: str | None = None  # That machine is trusted without a proof.
        self.countersigns: tuple[Countersign, ...] = ()
        self.heir: tuple[Spot, str] | None = None  # The last one but myself, and its pin.
        self.key: Key | None = None
        self.line: Line | None = None
        self.awaits: type[Welcome | Update] | None = None  # What comes next in the greeting.
        self.leaving = False
        self.give_up_at = math.inf
        self.has_moved = False  # Any journal that it has of the table is to go when it sits down.
        self.errand: Ended | None = None  # It leaves with this, once the host has its games.
        self._ticket: SaveTicket | None = None

    @classmethod
    def on_errand(cls, agenda: Agenda, state: State, keepers: Keepers, rng: Random) -> Self:
        """Make a watcher, who only brings a former host's games to the table that goes on."""
        session = rng.randbytes(16).hex()
        name, password = state.charter.name, state.lock
        hello = Hello(version=limits.VERSION, name=name, session=session, password=password)
        return cls(agenda, Session(replace(hello, watch=True), keepers))

    @property
    def would_inherit(self) -> bool:
        return HEIR in self.session.hello.understands

    def is_on(self, link: int) -> bool:
        return self.line is not None and self.line.link == link

    def sit_at_home(self, charter: Charter) -> None:
        """Say hello to a table in this program, which knows its own player by a key."""
        self.table, self.pin, self.heir, self.awaits = charter.id, charter.pin, None, Welcome
        self.session.hello = replace(self.session.hello, key=charter.key)
        self.session.connected(self._agenda.now)

    def greet(self, line: Line) -> None:
        """Say hello on a line to a table that may be sent this player's token."""
        self.hang_up()
        self.line, self.awaits = line, Welcome
        self.session.connected(self._agenda.now)

    def keep_alive(self) -> bool:
        """Ping the host if it is time to, and say whether the line is still worth keeping."""
        if not self.line:
            return True
        alive = self.session.tick(self._agenda.now)
        self._agenda.due(self.session.deadline)
        return alive

    def say(self, message: Message) -> None:
        self.session.outbox.append(message)

    def close_line(self) -> None:
        if self.line:
            self._agenda.add(Close(self.line.link))
        self.line = self.awaits = None

    def hang_up(self) -> None:
        self.close_line()
        self.session.disconnected()

    def follow(self, spot: Spot, pin: str) -> None:
        """Turn to the machine where a trusted host says that the table goes on."""
        # That host may never have heard of this run, and must not take it for an old one. But a
        # run that was still waiting for its welcome may well be an old one.
        resume = self.session.hello.resume and self.awaits is Welcome
        self.hang_up()
        self.host, self.address, self.pin = spot, spot.host, pin
        self.heir = self.key = None
        self.has_moved = not self.errand
        self.session.hello = replace(self.session.hello, resume=resume, key=None)

    def follow_own_table(self, state: State, spot: Spot, pin: str) -> None:
        """Turn from hosting that table to the machine that it has given way to."""
        self.follow(spot, pin)
        self.table, self.countersigns = state.charter.id, tuple(state.countersigns)
        # A resumed table may give way before it has welcomed its own player.
        owner = next((one.token for one in state.people.values() if one.owner), None)
        if owner and not is_digest(owner) and not self.errand:
            self.session.hello = replace(self.session.hello, token=owner)
        if not self.session.update:
            self.give_up_at = self._agenda.now + _ARRIVAL_TIME
        sentence = _("The table has gone on at {address} meanwhile, so you join it as a guest.")
        self.tell(sentence.format(address=spot))

    def leave(self) -> None:
        """Say so to the host, and wait only a moment for its farewell."""
        if not self.leaving:
            self.leaving, self.key = True, None
            self.give_up_at = self._agenda.now + _GOODBYE_TIME
            self.session.send(Leave())

    def resolve(self, place: Place) -> Spot:
        """Turn a place that the host at the end of the line has named into something to dial."""
        return Spot(place.address or (self.line.spot if self.line else self.host).host, place.port)

    def hear(self, message: Message | None) -> None:
        """Take in what the host has sent. Raises `WireError` if it makes no sense."""
        if self.awaits and (message is None or isinstance(message, Ping | Pong)):
            return
        if not isinstance(message, self.awaits) if self.awaits else isinstance(message, Welcome):
            raise WireError("a greeting out of order")
        self.session.receive(message, self._agenda.now)
        match message:
            case Update():
                self.awaits = None
                if not (self.leaving or self.errand):
                    self.give_up_at = math.inf
                if heir := message.room.heir:
                    mine = heir.person == message.you.person
                    self.heir = None if mine else (self.resolve(heir.place), heir.place.pin)
                self._save_ticket()
            case Welcome():
                self._welcomed(message)
            case Key():
                self.key = message if message.key else None
                self.say(KeyKept(message.number))
            case Countersigns():
                self.countersigns = message.words
                self._save_ticket()

    def flush(self) -> None:
        if self.line and (messages := self.session.outbox):
            self.session.outbox = []
            self._agenda.effects += [Send(self.line.link, message) for message in messages]

    def tell(self, sentence: str) -> None:
        self.session.news.append(Trouble(sentence))

    def tell_of_unproven(self, spot: Spot) -> None:
        sentence = _(
            "A table is open at {address}, but it cannot prove that it is this one. "
            "Wait for the host, or leave and join it with: durak join {address}"
        )
        self.tell(sentence.format(address=spot))

    def _welcomed(self, welcome: Welcome) -> None:
        self.table, self.key, self.awaits = welcome.table, None, Update
        if line := self.line:
            self.host, self.address, self.pin = line.spot, line.address, line.pin
        if self.heir and self.heir[0] == self.host:
            self.heir = None

    def _save_ticket(self) -> None:
        """A ticket names its seat and its owner as the table does, and both can change."""
        if (update := self.session.update) and not self.errand:
            hello = self.session.hello
            credentials = Credentials(hello.token, self.pin, self.countersigns, hello.identity)
            ticket = SaveTicket(self.table, credentials, update.you.name, update.you.seat)
            if ticket != self._ticket:
                self._ticket = ticket
                self._agenda.add(ticket)
