"""Finding the table again once the host is silent or gone. No I/O: the caller makes the calls.

The host's address and the heir's are tried side by side, and the network is searched, so that a
dead address delays nothing. A silent connection is kept meanwhile, in case it comes back to life.
"""

import math
from enum import Enum, auto
from typing import NamedTuple

from durak_net.client.events import LinkState, Stranded
from durak_net.client.session import Session
from durak_net.wire import limits
from durak_net.wire.commands import Ask, Call, GivePad
from durak_net.wire.host_messages import About, HostMessage, StandingBy
from durak_net.wire.room import Listing, Place

PAUSE = 0.3  # between two calls to one address
_SEARCH_EVERY = 2
_WITNESSES_COME_IN = 10
_LOWER_TERM_AFTER = 60  # by then the later table has gone, and an earlier one is better than none


class Spot(NamedTuple):
    """What to dial."""

    host: str
    port: int

    def resolve(self, place: Place) -> "Spot":
        """A place that the table at this spot has named."""
        return Spot(place.address or self.host, place.port)


class Verdict(Enum):
    SIT_DOWN = auto()  # greet on this connection
    HANG_UP = auto()


class Seeker:
    def __init__(
        self, session: Session, host: Spot, now: float, *, moved: Place | None, searches: bool
    ) -> None:
        self._session, self._heirship = session, session.heirship
        self._host, self._began, self._searches = host, now, searches
        self._term = session.update.moment.term if session.update else 0
        place = moved or session.heir_place
        self._heir = host.resolve(place) if place else None
        self._due = {spot: now for spot in (host, self._heir) if spot}  # infinite during a call
        self._calls: dict[Spot, Ask | Call] = {}
        self._next_search = math.inf
        self._searched = not searches
        self._replaced = self._offered = False
        if session.link is LinkState.SILENT:
            self._lose_host(now)

    def calls(self, now: float) -> list[tuple[Spot, Ask | Call]]:
        """Those to start now. Bring each answer to `answered`, and each call's end to `ended`."""
        due = [spot for spot, time in self._due.items() if time <= now]
        for spot in due:
            self._due[spot] = math.inf
            to_heir = spot == self._heir and spot != self._host
            self._calls[spot] = self._heirship.call() if to_heir else Ask()
        self._offer_to_reopen(now)
        return [(spot, self._calls[spot]) for spot in due]

    def answered(self, spot: Spot, answer: HostMessage, now: float) -> GivePad | Verdict:
        call = self._calls[spot]
        if isinstance(answer, StandingBy) and answer.wants_pad and isinstance(call, Call):
            return self._heirship.give(call) or Verdict.HANG_UP
        if isinstance(answer, About):
            if self._is_mine(answer.listing, now):
                return Verdict.SIT_DOWN
            if spot == self._host:
                self._replaced = answer.listing.table != self._heirship.table
        return Verdict.HANG_UP

    def ended(self, spot: Spot, now: float) -> None:
        if spot in (self._host, self._heir):
            self._due[spot] = now + PAUSE
        else:
            del self._due[spot]
        if spot == self._host and self._session.link is not LinkState.UP:
            self._lose_host(now)

    def wants_search(self, now: float) -> bool:
        """If so, bring what it finds to `found`."""
        if now < self._next_search:
            return False
        self._next_search, self._searches = math.inf, False
        return True

    def found(self, tables: list[tuple[Spot, Listing]], now: float) -> None:
        self._next_search = now + _SEARCH_EVERY
        mine = [(listing.term, spot) for spot, listing in tables if self._is_mine(listing, now)]
        self._searched = not mine
        if mine:
            self._due.setdefault(max(mine)[1], now)

    def is_replaced(self, now: float) -> bool:
        """Another table is at the host's address, and this one is nowhere else."""
        inheritable = self._heir or self._heirship.copy
        waited = not inheritable or now >= self._began + limits.GIVE_UP_AFTER
        return self._replaced and self._searched and waited

    def _is_mine(self, listing: Listing, now: float) -> bool:
        recent = listing.term >= self._term or now >= self._began + _LOWER_TERM_AFTER
        return listing.table == self._heirship.table and recent

    def _lose_host(self, now: float) -> None:
        self._heirship.host_lost = True
        if self._searches:
            self._next_search = min(self._next_search, now)

    def _offer_to_reopen(self, now: float) -> None:
        copy = self._heirship.copy
        wait = _WITNESSES_COME_IN if copy and copy.pads else limits.CALL_TIME
        if copy and self._heirship.host_lost and not self._offered and now >= self._began + wait:
            self._offered = True
            self._session.news.append(Stranded())
