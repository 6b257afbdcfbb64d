"""One run of `durak`. The session, the seeking and the heirship are the real ones.

This is what `client/remote.py` and `launch/` are to them: it only carries messages and keeps time.
"""

from functools import partial

from msgspec.structs import replace

from durak_net.client import seeking
from durak_net.client.events import LinkState
from durak_net.client.seeking import Seeker, Spot, Verdict
from durak_net.client.session import Session
from durak_net.table import journal
from durak_net.wire import commands as c
from durak_net.wire import limits
from durak_net.wire.codes import Farewell
from durak_net.wire.frames import client_message, host_message
from durak_net.wire.host_messages import Bye, Welcome
from tests.simulation.host import Host
from tests.simulation.network import End, Process
from tests.simulation.player import Player


class Program(Process):
    def __init__(self, machine):
        super().__init__(machine)
        self.host = self.session = self.end = None
        self.handing_over = False
        self._spot = self._moved = self._seeker = self._offer = None
        self._calls, self._callers, self._commands = {}, {}, []
        self._greeting = False
        if machine.name:
            hello = c.Hello(
                version=1,
                name=machine.name,
                session=self.rng.randbytes(8).hex(),
                token=machine.token,
                password=self.world.password,
                watch=machine.watch,
                auto_pass=machine.auto_pass,
                understands=machine.understands,
            )
            self.session = Session(hello)
            self.session.heirship.used += machine.used
            self._player = Player(self)
            self.after(0.5, self._tick)

    @property
    def listening(self):
        return bool(self.host or self._offer)

    # As the host

    def serve(self, state, game, account, **origin):
        key = self.rng.randbytes(8).hex() if self.session else None
        state.charter = replace(state.charter, key=key, port=limits.PORT)
        self.host = Host(self, state, game, account, **origin)
        if self.session:
            self.session.hello = replace(self.session.hello, key=key)
            end = End(self)
            self.host.accept(end.connect(self), None)
            self._greet(end, None)
        self.host.settle()

    def resume(self):
        state, game = journal.restore(self.machine.journal)
        self.world.referee.resumed(self.machine.account, state, game)
        first_deal = None if state.game or state.term else self.world.first_deal
        self.serve(state, game, self.machine.account, first_deal=first_deal)

    def table_moved(self):
        live, self.host, self.machine.journal = self.host.live, None, None
        self.world.counts["handovers" if self.handing_over else "hosts that gave way"] += 1
        if self.handing_over or not self.session:
            self.machine.stop(self.rng.choice([0.5, 5]))
            return
        self._hang_up()
        owner = next((person for person in live.state.people.values() if person.owner), None)
        self.session.hello = replace(self.session.hello, key=None, token=owner and owner.token)
        self.session.heirship.table = live.state.charter.id
        self.session.moved()
        self._spot, self._moved = Spot(*live.moved), None
        self._attend()

    def hand_over(self):
        self.handing_over = self.host.table.hand_over(self.clock.now)
        self.host.settle()

    # As the heir

    def accept(self, end, address):
        if self.host:
            self.host.accept(end, address)
        else:
            end.on_value, end.on_end = partial(self._stand_by, address), lambda end: None

    def _stand_by(self, address, end, value):
        if end in self._callers:
            _address, call, opening = self._callers.pop(end)
            if not self.host:
                pad = client_message(value)
                self.session.heirship.take(call, pad)
                self.world.referee.given(self, pad.key)
                self._attend()
            value = opening
        if not self.alive:
            return
        if self.host:
            self.host.accept(end, address)
            self.host.receive(end, value)
        elif self._offer and isinstance(call := client_message(value), c.Call):
            end.say(self.session.heirship.answer(call))
            self._callers[end] = address, call, value
            self._attend()
        else:
            end.close()

    def open_here(self):
        if not self.host:
            self.session.heirship.reopen(self.world.password)
            self._attend()

    def _take_over(self):
        self._stop_seeking()
        link = self.session.link
        self._hang_up()
        self.machine.used, self._offer = list(self.session.heirship.used), None
        inheritance = self.session.inherit(self._spot)
        account = self.world.referee.took_over(self, inheritance, link)
        self.world.counts[f"takeovers: {inheritance.how}"] += 1
        if self.world.faults.strikes_a_takeover(self):
            return
        self.serve(inheritance.state, inheritance.game, account, inheritance=inheritance)

    # As a guest

    def join(self, address):
        self._spot = Spot(address, limits.PORT)
        self._greet(self.world.network.dial(self, address, None, None), self._spot)

    def _greet(self, end, spot):
        self._hang_up()
        self.end, self._greeting, self._commands = end, True, []
        end.on_value, end.on_end = partial(self._receive, spot), partial(self._lost, spot)
        self.world.counts["connections"] += 1
        self.world.faults.tempt()
        self.session.connected(self.clock.now)
        self.flush()
        if spot:
            self.after(limits.GREETING_TIME, self._unless_greeted, end)

    def _unless_greeted(self, end):
        if self._greeting and end is self.end:
            end.ended()

    def _receive(self, spot, end, value):
        message, session = host_message(value), self.session
        if isinstance(message, Bye):
            self._dismissed(spot, message)
            return
        session.receive(message, self.clock.now)
        self.world.referee.received(self, end.far.process, message)
        if isinstance(message, Welcome):
            self._greeting, self._spot, self._moved = False, spot, None
            self.machine.token = session.hello.token
        if not self.machine.understands:
            session.heir_place = None  # as the first release, which only searches
        self._attend()

    def _dismissed(self, spot, bye):
        if bye.reason == Farewell.LEFT and self.host:  # it has detached
            self._hang_up()
            self.session = self.machine.name = None
        elif bye.reason != Farewell.TIMEOUT:
            self.world.referee.dismissed(self, bye.reason)
            self.machine.restart(self)
        else:
            if bye.moved and self.machine.understands:
                self._spot, self._moved = spot, bye.moved
                self.session.moved()
                self._stop_seeking()
            self.end.ended()

    def _lost(self, spot, _end):
        greeting = self._greeting
        self._hang_up()
        if not self.session.heirship.table:
            self.machine.restart(self)  # the program does not repeat a first greeting
            return
        if greeting and self._seeker:
            self._seeker.ended(spot, self.clock.now)
        self._attend()

    def _hang_up(self):
        if self.end:
            self.end.close()
        self.end, self._greeting = None, False
        self.session.disconnected()

    def _tick(self):
        if not self.session:
            return
        self.after(seeking.PAUSE if self._seeker else 0.5, self._tick)
        if self.end and not self.host and not self.session.tick(self.clock.now):
            self.end.ended()
        else:
            self._attend()

    def flush(self):
        for message in self.session.outbox:
            self.end.say(message)
            if isinstance(message, c.Command):
                self._commands.append(message)
        self.session.outbox = []

    def repeat(self):
        """Send recent commands again, answered or not."""
        if self.session.link is not LinkState.DOWN:
            for command in self._commands[-self.rng.randint(1, 6) :]:
                self.end.say(command)

    def _attend(self):
        """Whatever has just happened, do what it calls for."""
        session, heirship = self.session, self.session.heirship
        if heirship.opened:
            self._take_over()
            return
        if heirship.offer is not self._offer:
            self._offer = heirship.offer
            if self._offer:
                session.outbox.append(c.Listening(limits.PORT))
        for end, (_address, call, _value) in list(self._callers.items()):
            if not heirship.answer(call).wants_pad:
                del self._callers[end]
                end.close()
        if self.end and session.outbox:
            self.flush()
        if session.link is LinkState.UP or self.host:
            self._stop_seeking()
        elif heirship.table:
            self._seek()
        self._player.read_news()

    # Finding the table again

    def _seek(self):
        now = self.clock.now
        if not self._seeker:
            self._seeker = Seeker(self.session, self._spot, now, moved=self._moved, searches=True)
        seeker = self._seeker
        for spot, opening in seeker.calls(now):
            answered, ended = partial(self._answered, spot), partial(self._call_ended, spot)
            end = self.world.network.dial(self, spot.host, answered, ended)
            end.say(opening)
            self._calls[end] = True
            self.after(limits.CALL_TIME, self._call_ended, spot, end)
        if seeker.wants_search(now):
            self.after(0.8, self._search, seeker)

    def _search(self, seeker):
        found = self.world.network.search(self)
        seeker.found([(Spot(at, one.port), one) for at, one in found], self.clock.now)

    def _answered(self, spot, end, value):
        reply = self._seeker.answered(spot, host_message(value), self.clock.now)
        if isinstance(reply, c.GivePad):
            self.world.referee.gives(self)
            end.say(reply)
        elif reply is Verdict.SIT_DOWN and not self._greeting:
            del self._calls[end]
            self._greet(end, spot)
        else:
            self._call_ended(spot, end)

    def _call_ended(self, spot, end):
        if self._calls.pop(end, None):
            end.close()
            self._seeker.ended(spot, self.clock.now)

    def _stop_seeking(self):
        for end in self._calls:
            end.close()
        self._seeker, self._calls = None, {}
