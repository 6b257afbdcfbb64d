"""Finding the table again once its host is silent or gone.

The host's address and the heir's are tried side by side, and the network is searched, so that a
dead address delays nothing. A silent connection is kept meanwhile, in case it comes back to life.
"""

import math
from collections.abc import Callable

from durak_net.client.address import Spot, is_loopback
from durak_net.client.events import LinkState, Stranded
from durak_net.node import proofs
from durak_net.node.calls import Calls, Failure, Line
from durak_net.node.effects import Agenda, Search
from durak_net.node.guest import Guest
from durak_net.wire import limits
from durak_net.wire.commands import Ask, GiveKey, Message
from durak_net.wire.host_messages import About, Copy, Serving, StandingBy
from durak_net.wire.room import Listing

PAUSE = 0.3  # It lies between two calls to one address.
_SEARCH_EVERY = 2
_EAGER_FOR, _THEN_SLOWER = 30, 6
_WITNESSES_COME_IN = 10
_WITNESS_IS_LATE = 4
_SECOND_CHANCE = 1.5


class Seeking:
    def __init__(
        self,
        agenda: Agenda,
        calls: Calls,
        guest: Guest,
        reached: Callable[[Line], None],
        unsure_until: float,
    ) -> None:
        """Until `unsure_until`, a host that cannot be reached may be this machine's own fault."""
        self._agenda, self._calls, self._guest, self._reached = agenda, calls, guest, reached
        self.began = self._witness_heard = agenda.now
        self._unsure_until = unsure_until
        self._next_call: dict[Spot, float] = {}
        self._searches = not (is_loopback(guest.address) or guest.host.public)
        self._next_search = agenda.now
        self._missed = guest.session.link is LinkState.SILENT
        self._another_table = False  # One with another id answers at the host's address.
        self._nowhere_else = not self._searches
        self._offered = False  # The heir has been asked whether to open the table alone.
        self._unproven: set[Spot] = set()

    @property
    def host_lost(self) -> bool:
        """Whether this guest would say so to another. It takes two to move a table."""
        return self._missed and not self._guest.awaits and self._agenda.due(self._unsure_until)

    def woke(self, unsure_until: float) -> None:
        self.began = self._next_search = self._agenda.now
        self._unsure_until, self._next_call = unsure_until, {}

    def believes_witness(self) -> bool:
        """Note a witness's call, and say whether the heir agrees that the host is lost.

        A witness who comes late shows that the network has just come back, perhaps with the host.
        """
        now = self._agenda.now
        if now - self._witness_heard > _WITNESS_IS_LATE:
            self._unsure_until = max(self._unsure_until, now + _SECOND_CHANCE)
            self._call(self._guest.host)
        self._witness_heard = now
        return self.host_lost

    def is_replaced(self, *, inheritable: bool) -> bool:
        """Say whether the host has opened another table, and this one is nowhere else."""
        if not (self._another_table and self._nowhere_else):
            return False
        return not inheritable or self._agenda.due(self.began + limits.GIVE_UP_AFTER)

    def step(self, copy: Copy | None) -> None:
        """Start the calls and the search whose time has come. Only an heir has a `copy`."""
        guest, due = self._guest, self._agenda.due
        for spot in (guest.host, guest.heir[0]) if guest.heir else (guest.host,):
            if not self._calls.is_calling(spot) and due(self._next_call.get(spot, -math.inf)):
                self._call(spot)
        if self._searches and self._missed and due(self._next_search):
            self._next_search = math.inf
            self._agenda.add(Search())
        wait = _WITNESSES_COME_IN if copy and copy.keys else limits.CALL_TIME
        if copy and not self._offered and self.host_lost and due(self.began + wait):
            self._offered = True
            guest.session.news.append(Stranded())

    def found(self, tables: list[tuple[Spot, Listing]]) -> None:
        self._next_search = self._after(_SEARCH_EVERY)
        mine = [spot for spot, listing in tables if listing.table == self._guest.table]
        self._nowhere_else = not mine
        for spot in mine:
            if not self._calls.is_calling(spot) and not self._guest.awaits:
                self._call(spot)

    def _after(self, pause: float) -> float:
        now = self._agenda.now
        return now + pause * (1 if now < self.began + _EAGER_FOR else _THEN_SLOWER)

    def _call(self, spot: Spot) -> None:
        guest = self._guest
        if guest.heir and guest.heir[0] == spot:
            key = guest.key.number if guest.key and self.host_lost else 0
            call = proofs.call(guest.table, guest.countersigns, key)
            self._calls.dial(spot, call, self._answered, pin=guest.heir[1])
        else:
            self._calls.dial(spot, Ask(), self._answered)

    def _answered(self, line: Line, answer: Message | Failure) -> None:
        guest = self._guest
        self._next_call[line.spot] = self._after(PAUSE)
        match answer:
            case About(listing) | Serving(listing) if listing.table != guest.table:
                self._another_table |= line.spot == guest.host
            case Failure.NO_TABLE:
                self._another_table |= line.spot == guest.host
            case About() | Serving() if line.pin == guest.pin:
                return self._reached(line)
            case About() if guest.countersigns:
                return self._calls.say(line, proofs.call(guest.table, guest.countersigns))
            case Serving() if proofs.is_proven(answer, line.pin or "", guest.countersigns):
                return self._reached(line)
            case About() | Serving():
                self._tell_of_unproven(line.spot)
            case StandingBy(wants_key=True) if key := self._key_for(line):
                return self._calls.say(line, GiveKey(key))
        self._calls.hang_up(line)
        self._missed |= line.spot == guest.host
        return None

    def _key_for(self, line: Line) -> str | None:
        """Give the key only to the heir that the host vouched for, and only if it was offered."""
        guest, offered = self._guest, getattr(line.opening, "key", 0)
        if guest.key and guest.key.number == offered and guest.heir == (line.spot, line.pin):
            return guest.key.key if self.host_lost else None
        return None

    def _tell_of_unproven(self, spot: Spot) -> None:
        if spot not in self._unproven and len(self._unproven) < limits.RIVALS_KEPT:
            self._unproven.add(spot)
            self._guest.tell_of_unproven(spot)
