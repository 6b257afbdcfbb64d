"""What a table does by itself between moves: pings, stand-ins, the controls and the next deal."""

import math

from durak_net.table.dealer import deal_game
from durak_net.table.effects import Send
from durak_net.table.live import Evening, Link
from durak_net.table.seats import open_lobby, seat_the_queue
from durak_net.table.state import Person
from durak_net.wire import limits
from durak_net.wire.codes import Farewell, Happening
from durak_net.wire.commands import Ping

_ROUNDS_APART = 0.5  # at the least, so that many links are looked at together
_BETWEEN_GAMES = 5  # in units of the pace


class Upkeep:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._next_round = evening.now
        self._deserted = evening.deserted

    def step(self) -> bool:
        """Do one thing whose time has come."""
        return (
            self._check_links()
            or self._call_stand_in()
            or self._clear_up()
            or self._move_evening_on()
        )

    def _check_links(self) -> bool:
        evening = self._evening
        if not any(link.address for link in evening.links.values()):
            return False
        if not evening.due(self._next_round):
            return False
        soonest = evening.now + limits.PING_EVERY
        for number, link in list(evening.links.items()):
            if link.address and link.person:
                soonest = min(soonest, self._check_link(number, link, link.person))
        self._next_round = max(soonest, evening.now + _ROUNDS_APART)
        return True

    def _check_link(self, number: int, link: Link, person: Person) -> float:
        """Returns when to look at it again."""
        evening, now = self._evening, self._evening.now
        silent, dead = link.heard + limits.SILENT_AFTER, link.heard + limits.GIVE_UP_AFTER
        if now >= silent:
            evening.mark_away(person)
        if now >= dead:
            evening.hang_up(number, Farewell.TIMEOUT)
            return math.inf
        if now >= link.pinged + limits.PING_EVERY:
            link.pinged = now
            evening.replies.append(Send(number, Ping()))
        return min(link.pinged + limits.PING_EVERY, silent if now < silent else dead)

    def _call_stand_in(self) -> bool:
        evening = self._evening
        if self._deserted != evening.deserted:
            # Time alone can end a desertion, and the bots' clocks only start with an update.
            self._deserted, evening.changed = not self._deserted, True
            return True
        for person in [] if self._deserted else evening.state.seated():
            presence = evening.presence[person.id]
            if not presence.stand_in and evening.due(presence.grace_ends):
                presence.stand_in = evening.changed = True
                if evening.state.phase == "playing":
                    evening.notice(Happening.STAND_IN, person)
                return True
        return False

    def _clear_up(self) -> bool:
        """A party that has gone must not leave an unattended table paused or locked."""
        evening, state = self._evening, self._evening.state
        if not state.paused and state.guests_password is None:
            return False
        holder = state.people.get(state.controls or 0)
        party = state.seated() + ([holder] if holder else [])
        if state.charter.key or not all(map(evening.long_away, party)):
            return False
        state.paused, state.guests_password = False, None
        evening.amend()
        return True

    def pass_controls(self) -> None:
        evening, state = self._evening, self._evening.state
        holder = state.people.get(state.controls or 0)
        if holder and (holder.owner or self._keeps_controls(holder)):
            return
        if state.charter.key:
            heirs = [person for person in state.people.values() if person.owner]
        else:
            heirs = sorted(filter(evening.here, state.seated()), key=lambda person: person.id)
            heirs += evening.queue()
        if not heirs:
            return
        state.controls = heirs[0].id
        if not heirs[0].owner:
            evening.notice(Happening.CONTROLS, heirs[0])
        for presence in evening.presence.values():
            # "Keep waiting" was the last holder's wish.
            if presence.away_since is not None and presence.grace_ends == math.inf:
                presence.grace_ends = evening.now + state.setup.grace
        evening.amend()

    def _keeps_controls(self, holder: Person) -> bool:
        since = self._evening.presence[holder.id].away_since
        return since is None or not self._evening.due(since + self._evening.state.setup.grace)

    def _move_evening_on(self) -> bool:
        evening, state = self._evening, self._evening.state
        if state.phase == "lobby":
            self._fill_lobby()
        elif state.phase == "over":
            self._follow_game()
        return evening.changed or evening.closed

    def _fill_lobby(self) -> None:
        evening, state = self._evening, self._evening.state
        for person in seat_the_queue(evening):
            evening.notice(Happening.SEATED, person)
        if not state.seated() and not state.starts_itself:
            state.starts_itself = True
            evening.amend()
        wanted = state.charter.start_at
        if state.starts_itself and wanted and sum(map(evening.here, state.seated())) >= wanted:
            deal_game(evening)

    def _follow_game(self) -> None:
        evening, state = self._evening, self._evening.state
        games = state.charter.games
        abandoned = all(map(evening.long_away, state.seated()))
        if not (games or abandoned):
            return
        if not evening.due(evening.moved_at + _BETWEEN_GAMES * state.setup.pace):
            return
        if not games:
            state.starts_itself = True  # for the next party
            open_lobby(evening)
        elif state.played_out:
            evening.close(Farewell.FINISHED)
        else:
            deal_game(evening)
