"""A table that is served here, with succession around it. The table itself knows none of that."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial

from durak_net.client.address import Spot
from durak_net.client.events import Choice
from durak_net.i18n import _
from durak_net.node import proofs
from durak_net.node.calls import Calls
from durak_net.node.effects import Agenda
from durak_net.node.guest import Guest
from durak_net.node.naming import Naming, place_of
from durak_net.node.rivals import Rivals
from durak_net.node.takeover import Inheritance, Tidings
from durak_net.table.effects import HOME, Close, Effect, Entry, Played, Send, Snapshot
from durak_net.table.table import Table
from durak_net.wire.codes import Farewell
from durak_net.wire.commands import Call, GiveKey, Hello, Message, Ping, Pong, Receipt
from durak_net.wire.frames import as_received
from durak_net.wire.host_messages import About, Bye

FIRST_LOOK = 1.5  # A table that is resumed, or wakes, waits this long to hear of another.
_HANDING_OVER = 4


class Hosting:
    def __init__(
        self,
        agenda: Agenda,
        calls: Calls,
        table: Table,
        guest: Guest | None,
        inheritance: Inheritance | None,
    ) -> None:
        """`guest` is the hosting player, a client like any other but with no connection."""
        self._agenda, self.table, self._live, self.guest = agenda, table, table.live, guest
        self._tidings = Tidings(table.live, inheritance)
        self._naming = Naming(agenda, calls, table.live)
        self.rivals = Rivals(agenda, calls, table.live)
        self.inherited = inheritance is not None
        self.departure: Choice | None = None  # The player has chosen to go in this way.
        self._heir_awaited_until: float | None = None
        self.handing_over = self.heir_has_score = False
        self.farewell: str | None = None  # The hosting player has been given this one.
        self.moved: tuple[Spot, str] | None = None  # The table goes on there, behind that pin.
        # Until then nothing happens at this table, since it may be happening at another.
        self._still_until: float | None = None
        self._put_off: deque[Callable[[float], None]] = deque()
        self._replies: list[Send] = []  # They wait until the table has been saved.
        self._lost_at = self._naming.lost_at
        self._told_of_stranger = False
        if inheritance:
            self._naming.draw_secret()
        else:
            self.woke()
        if guest:
            table.connect(HOME, None, agenda.now)
            guest.sit_at_home(table.live.state.charter)
            self._hear_player(guest)

    def woke(self) -> None:
        """Hold the table still while it finds out whether it has gone on elsewhere."""
        if (self.rivals.may_exist or self._live.state.heir) and not self.handing_over:
            self._still_until = self._agenda.now + FIRST_LOOK
            self.rivals.look_now()

    def receive(self, link: int, message: Message, now: float) -> None:
        live = self._live
        # A second witness may have sent the key before it heard that the table is open.
        if not (sender := live.links.get(link)) or isinstance(message, GiveKey):
            return
        if isinstance(message, Call) and not sender.person:
            if message.table == live.state.charter.id:
                serving = proofs.answer(live.state, self.table.listing(), message)
                self._replies.append(
                    Send(link, serving if message.asks else About(serving.listing))
                )
            else:
                self.table.drop(link, now)
        elif self._still_until is None:
            self._obey(link, message, now)
        elif isinstance(message, Ping):
            self._replies.append(Send(link, Pong()))
        else:
            self._put_off.append(partial(self._obey, link, message))

    def drop(self, link: int, now: float, farewell: Farewell) -> None:
        if self._still_until is None:
            self.table.drop(link, now, farewell)
        else:
            self._put_off.append(partial(self.table.drop, link, farewell=farewell))

    def leave(self, choice: Choice) -> None:
        if choice is Choice.LEAVE:  # Somebody who only joined does not mean to end others' game.
            choice = Choice.HAND_OVER_OR_CLOSE if self.inherited else Choice.CLOSE
        if choice is Choice.CLOSE and not self.handing_over:
            self.departure = choice
            self.table.close()
        elif choice is not Choice.OPEN_HERE:
            if not self.departure:
                self._heir_awaited_until = self._agenda.now + _HANDING_OVER
            self.departure = choice

    def settle(self) -> Iterator[Effect]:
        """Save each step, copy it to the heir, and only then tell anybody else."""
        naming, table, now = self._naming, self.table, self._agenda.now
        while True:
            if self._still_until is None or table.closed:
                for effect in table.settle(now):
                    if isinstance(effect, Snapshot | Played):
                        yield from self._save(effect)
                    elif not isinstance(effect, Send | Close) or effect.link != HOME:
                        yield effect
                    elif isinstance(effect, Send):
                        self._tell_player(effect.message)
                if copy := naming.copy(None):
                    yield copy
            while self._replies:
                yield self._replies.pop(0)
            if not self._step():
                break
        if self._still_until is None:
            self._agenda.deadline = min(self._agenda.deadline, table.deadline)

    def _save(self, entry: Entry) -> Iterator[Effect]:
        if isinstance(entry, Snapshot):
            self._naming.give_keys()  # A key that has left must not seal a new deal.
        yield entry
        if copy := self._naming.copy(entry):
            yield copy

    def _tell_player(self, message: Message) -> None:
        if self.guest and isinstance(message, Bye):
            self.farewell = message.reason
        elif self.guest:
            self.guest.hear(message)

    def _hear_player(self, guest: Guest) -> None:
        self.receive(HOME, as_received(guest.session.outbox.pop(0)), self._agenda.now)

    def _step(self) -> bool:
        """Do what is due, and say whether the table has to settle again."""
        live, rivals = self._live, self.rivals
        live.now = self._agenda.now
        if live.closed:
            if not live.state.heir or self.moved:
                return False
            self._naming.lose_heir()  # It has been told, so resuming need not wait for it.
            return True
        if line := rivals.winner:
            address, port, pin = line.address, line.spot.port, line.pin or ""
            self.moved = Spot(address, port), pin
            place = None if "%" in address else place_of(live, address, port, pin)
            live.close(Farewell.TIMEOUT, place)
            return True
        if self.farewell:  # The hosting player has lost their place.
            self.table.close()
            return True
        if self.guest and self.guest.session.outbox:
            self._hear_player(self.guest)
            return True
        if self.departure and not self.handing_over and self._depart():
            return True
        if self._still_until is not None:
            return self._hold_still(self._still_until)
        if self._put_off:
            self._put_off.popleft()(live.now)
            return True
        self._naming.step()
        if self._lost_at != self._naming.lost_at:
            self._lost_at = self._naming.lost_at
            rivals.look_now()
        if self.guest and rivals.stranger and not self._told_of_stranger:
            self._told_of_stranger = True
            self.guest.tell_of_unproven(rivals.stranger)
        rivals.step(unsure=False)
        rivals.wait_for_missing(self._lost_at)
        return bool(live.step.replies or live.step.changed or live.step.events)

    def _depart(self) -> bool:
        """Try to hand over once, as soon as there is an heir. Say whether anything was done."""
        until, still = self._heir_awaited_until, self._still_until is not None
        if until is not None and not still and (key := self._naming.hand_over()):
            self._replies.append(key)
            self.heir_has_score = self.table.has_shared_score(key.link)
            self.handing_over, self._still_until = True, self._agenda.now + _HANDING_OVER
            self.rivals.look_now(self._live.state.heir)
        elif until is not None and not self._agenda.due(until) and (still or self._heir_may_come):
            return False
        elif self.departure is not Choice.HAND_OVER:
            self.table.close()
        else:
            self.departure = None
            if self.guest:
                self.guest.tell(_("No heir has taken the table over, so you are still its host."))
        self._heir_awaited_until = None
        return True

    @property
    def _heir_may_come(self) -> bool:
        """Whether one is being asked, or guests are still on their way from the last host."""
        expected = any(presence.expected for presence in self._live.presence.values())
        return expected or self._naming.has_candidates

    def _hold_still(self, until: float) -> bool:
        if not self._agenda.due(until):
            self.rivals.step(unsure=True)
            return False
        if self.handing_over:  # The heir has the key, and has not begun to serve.
            self._naming.lose_heir()
            self.rivals.look_now()
        self._still_until, self.handing_over = None, False
        return True

    def _obey(self, link: int, message: Message, now: float) -> None:
        live = self._live
        if not (sender := live.links.get(link)):
            return
        self.table.receive(link, message, now)
        if isinstance(message, Receipt) and sender.person:
            self._naming.receive(link, sender.person, message)
        elif isinstance(message, Hello) and sender.person and link in live.links:
            self._tidings.tell(sender.person, message.seen)
