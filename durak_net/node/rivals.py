"""Looks for this table on other machines, and decides which of two goes on.

The one that has got further does: more games finished, then more moves of the game in hand, then
the later term. Each compares the other's last word with its own present, and neither goes
backwards, so two tables never both give way. Finished games are not at stake: those who give way
bring theirs along.
"""

import math

from msgspec.structs import replace

from durak_net.client.address import Spot
from durak_net.node import proofs
from durak_net.node.calls import Calls, Failure, Line
from durak_net.node.effects import Agenda, Search
from durak_net.table.live import LiveTable
from durak_net.table.state import Rival
from durak_net.wire.codes import Happening
from durak_net.wire.commands import Message
from durak_net.wire.host_messages import Serving
from durak_net.wire.room import Listing

_SOONEST, _LATEST = 3, 30  # The pause between two looks grows with the time spent looking.
_HURRIED = 0.1
_PAUSE_AFTER = 1  # The witnesses who are here have answered by then.


class Rivals:
    def __init__(self, agenda: Agenda, calls: Calls, live: LiveTable) -> None:
        self._agenda, self._calls, self._live = agenda, calls, live
        self._next_look = self._since = agenda.now
        self._awaited: Rival | None = None  # The heir has been given the key.
        self._last_game: int | None = None  # This table gives way once that game is over.
        self.winner: Line | None = None
        self.stranger: Spot | None = None  # Neither can prove itself, so only a person can choose.

    @property
    def may_exist(self) -> bool:
        """Whether there may be another. One that was inherited can never be sure of its past."""
        state = self._live.state
        return bool(state.rivals or state.term)

    def look_now(self, heir: Rival | None = None) -> None:
        """Look eagerly again; or, during a handover, only at that heir."""
        self._next_look = self._since = self._agenda.now
        self._awaited = heir

    def step(self, *, unsure: bool) -> None:
        """Look, if it is time to. A table that is `unsure` suspects its present heir too."""
        agenda, state = self._agenda, self._live.state
        heir = [state.heir] if unsure and state.heir else []
        if not (self.may_exist or heir) or not agenda.due(self._next_look):
            return
        if self._awaited:
            self._next_look = math.inf
            self._call(Spot(self._awaited.address, self._awaited.port))
            return
        pause = min(max((agenda.now - self._since) / 20, _SOONEST), _LATEST)
        self._next_look = agenda.now + pause
        agenda.due(self._next_look)
        agenda.add(Search())
        for rival in state.rivals + heir:
            self._call(Spot(rival.address, rival.port))

    def found(self, tables: list[tuple[Spot, Listing]]) -> None:
        for spot, listing in tables:
            if self._is_rival(listing):
                self._call(spot)

    def _call(self, spot: Spot) -> None:
        state = self._live.state
        if self._awaited or not self._calls.is_calling(spot):
            call = proofs.call(state.charter.id, state.countersigns)
            self._calls.dial(spot, call, self._answered)

    def _answered(self, line: Line, answer: Message | Failure) -> None:
        self._calls.hang_up(line)
        if self._awaited:
            self._next_look = min(self._next_look, self._agenda.now + _HURRIED)
        state = self._live.state
        if not isinstance(answer, Serving) or not self._is_rival(answer.listing):
            return
        if proofs.is_proven(answer, line.pin or "", state.countersigns):
            if self._gives_way_to(answer):
                self.winner = self.winner or line
        elif state.reopened and not proofs.can_convince(state, answer):
            self.stranger = self.stranger or line.spot

    def _is_rival(self, listing: Listing) -> bool:
        state = self._live.state
        return listing.table == state.charter.id and listing.term != state.term

    def _gives_way_to(self, other: Serving) -> bool:
        live, state, theirs = self._live, self._live.state, other.listing
        if proofs.can_convince(state, other):
            return (theirs.progress, theirs.term) > (live.progress, state.term)
        # The other will never give way to this one, so this one does, once that costs no game.
        if theirs.progress >= live.progress or state.phase != "playing":
            return True
        if self._last_game is None:
            self._last_game = state.game
            live.notice(Happening.LAST_GAME_HERE, None)
        self._since = self._agenda.now
        played = live.progress[1] and any(map(live.here, state.seated()))  # Or it may never end.
        return state.game > self._last_game or not played

    def wait_for_missing(self, lost_at: float) -> None:
        """Pause the game while a lost heir and a witness may be playing it elsewhere."""
        live, state = self._live, self._live.state
        missing = next((rival for rival in state.rivals if rival.witnesses), None)
        if state.waiting:
            if missing and state.paused:
                return
            if state.paused:
                live.set_paused(False)
                live.notice(Happening.GOES_ON, None)
            state.waiting, live.step.changed = False, True
        elif not missing or not self._agenda.due(lost_at + _PAUSE_AFTER):
            return
        elif state.phase == "playing":
            live.notice(Happening.CUT_OFF, state.people.get(missing.person or 0))
            if not state.paused:
                live.set_paused(True)
                state.waiting = True
                return
        state.rivals = [replace(rival, witnesses=()) for rival in state.rivals]
        live.step.changed = True
