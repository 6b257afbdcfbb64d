"""A real table in a program, with its journal in memory. It can die between any two effects."""

import math
from itertools import count

from durak_net.table import journal
from durak_net.table.effects import Advise, Close, Keep, Look, Played, Send, Snapshot, Think
from durak_net.table.table import Table
from durak_net.wire import limits
from durak_net.wire.commands import Call
from durak_net.wire.frames import client_message, frame, host_message


class Host:
    def __init__(self, program, state, game, account, **origin):
        self.program, self.world = program, program.world
        self.account = account  # the referee's, of this table
        self.doomed = False  # it dies in the course of the next step that it saves
        self._clock, self._rng, self._referee = program.clock, program.rng, self.world.referee
        self._numbers = count(1)
        self._links, self._ends = {}, {}
        self._alarm = math.inf
        self.table = Table(state, game, rng=self._rng, today=str, now=self._clock.now, **origin)
        self.live = self.table.live
        self._written = False
        self._runs = {}  # by link
        self.table._obey = self._obey

    @property
    def _serving(self):
        return self.program.alive and self.program.host is self

    def accept(self, end, address):
        link = next(self._numbers)
        self._links[end], self._ends[link], self._runs[link] = link, end, end.far.process
        end.on_value, end.on_end = self.receive, self._drop
        self.table.connect(link, address, self._clock.now)

    def receive(self, end, value):
        if self._serving and end in self._links:
            self.table.receive(self._links[end], client_message(value), self._clock.now)
            self.settle()

    def _obey(self, link, person, command):
        """A table may put a command off, so the referee has to watch from inside."""
        before = self.live.game
        Table._obey(self.table, link, person, command)
        self._referee.obeyed(self, self._runs[link], command, self.live.game is not before)

    def _drop(self, end):
        if self._serving and end in self._links:
            del self._ends[self._links[end]]
            self.table.drop(self._links.pop(end), self._clock.now)
            self.settle()

    def settle(self):
        effects_left = math.inf
        for effect in self.table.settle(self._clock.now):
            saving = isinstance(effect, Played | Snapshot)
            if saving and self.doomed:
                effects_left = min(effects_left, self._rng.randrange(5))
            if not effects_left:
                if saving and self._written:
                    entry = journal.encode_entry(effect)
                    self.program.machine.journal += entry[: self._rng.randrange(len(entry))]
                    self.world.counts["torn entries"] += 1
                break
            effects_left -= 1
            self._carry_out(effect)
        if effects_left < math.inf:
            self.program.machine.crash()
        elif self.table.closed:
            self.program.table_moved()
        elif self.table.deadline < self._alarm:
            self._alarm = self.table.deadline
            self.program.after(self._alarm - self._clock.now + 1e-9, self._wake, self._alarm)

    def _wake(self, time):
        if self._serving and time == self._alarm:
            self._alarm = math.inf
            self.settle()

    def _carry_out(self, effect):
        match effect:
            case Send(link, message) if end := self._ends.get(link):
                data = frame(message)
                self._referee.sent(self, end.far.process, message, data)
                end.send(data)
            case Close(link) if end := self._ends.pop(link, None):
                del self._links[end]
                end.close()
            case Played() | Snapshot():
                self._save(effect)
            case Think() | Advise():
                self.program.after(self._rng.random() / 10, self._answer, effect)
            case Keep(record):
                self._referee.recorded(record)
            case Look(places, search):
                for address, _port in places:
                    self._call(address)
                if search:
                    self.program.after(0.8, self._search)

    def _save(self, entry):
        machine = self.program.machine
        if not self._written:
            self._written, machine.journal, machine.account = True, journal.HEADER, self.account
        machine.journal += journal.encode_entry(entry)
        self.world.faults.tempt()

    def _answer(self, job):
        if self._serving:
            move = job.knowledge.view.legal[0]
            if isinstance(job, Think):
                self.table.thought(job, move)
            else:
                self.table.advised(job, move, "cheapest")
            self.settle()

    def _search(self):
        for address, listing in self.world.network.search(self.program):
            if self._serving and self.table.is_outranked_by(listing):
                self._call(address)

    def _call(self, address):
        def answered(end, value=None):
            end.close()
            if self._serving:
                answer = value and host_message(value)
                self.table.called(address, limits.PORT, answer, self._clock.now)
                self.settle()

        end = self.world.network.dial(self.program, address, answered, answered)
        end.say(Call(self.live.state.charter.id))
        self.program.after(limits.CALL_TIME, end.ended)
