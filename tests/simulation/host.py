"""A host process: the real table with its journal in memory. It can die between any two effects."""

import math
from functools import partial
from itertools import count

from durak_net.table import journal
from durak_net.table.effects import Advise, Close, Played, Send, Snapshot, Think
from durak_net.table.table import Table
from durak_net.wire import limits
from durak_net.wire.frames import client_message, frame
from tests.simulation.network import Pipe


class Connection:
    def __init__(self, host, link, run):
        clock, rng = host.world.clock, host.world.rng
        self.run = run
        self.host_notices = partial(host.drop, link)
        self.client_notices = partial(run.lost, self)
        self.up = Pipe(
            clock, rng, limits.CLIENT_FRAME, partial(host.receive, link), self.host_notices
        )
        self.down = Pipe(
            clock, rng, limits.HOST_FRAME, partial(run.receive, self), self.client_notices
        )


class Host:
    def __init__(self, world, state, first_deal):
        self.world = world
        self._first_deal = first_deal
        self.doomed = False  # it dies in the course of the next step that it saves
        self._clock, self._rng, self._referee = world.clock, world.rng, world.referee
        self._links = count(1)
        self._connections = {}
        self._boot(state, None)

    def _boot(self, state, game):
        start = None if state.game else self._first_deal
        self.table = Table(
            state, game, rng=self._rng, today=str, now=self._clock.now, first_deal=start
        )
        self._disk = journal.HEADER + journal.encode_entry(self.table.snapshot())
        self._alarm = math.inf
        self._settle()

    def accept(self, run, address):
        """None while the host is down."""
        if not self.table:
            return None
        link = next(self._links)
        connection = self._connections[link] = Connection(self, link, run)
        self.table.connect(link, address, self._clock.now)
        return connection

    def receive(self, link, value):
        if connection := self._connections.get(link):
            message, before = client_message(value), self.table.live.game
            self.table.receive(link, message, self._clock.now)
            if before and self.table.live.game is not before:
                self._referee.acted(connection.run, message, self.table.live)
            self._settle()

    def drop(self, link):
        if self._connections.pop(link, None):
            self.table.drop(link, self._clock.now)
            self._settle()

    def die(self):
        if not self.table:
            return
        self.world.counts["restarts"] += 1
        self.table, self.doomed = None, False
        vanished = self._rng.random() < 0.2  # the machine is off the network too
        for connection in self._connections.values():
            connection.up.cut = True
            connection.down.cut |= vanished
            connection.down.close()
        self._connections = {}
        self._clock.after(self._rng.choice([0.1, 0.1, 2, 20]), self._resume)

    def _resume(self):
        state, game = journal.restore(self._disk)
        self._referee.resumed(state, game)
        self._boot(state, game)

    def _settle(self):
        table, effects_left = self.table, math.inf
        for effect in table.settle(self._clock.now):
            saving = isinstance(effect, Played | Snapshot)
            if saving and self.doomed:
                effects_left = min(effects_left, self._rng.randrange(4))
            if not effects_left:
                if saving:
                    entry = journal.encode_entry(effect)
                    self._disk += entry[: self._rng.randrange(len(entry))]
                    self.world.counts["torn entries"] += 1
                break
            effects_left -= 1
            self._carry_out(effect)
        if effects_left < math.inf:
            self.die()
        elif table.deadline < self._alarm:
            self._alarm = table.deadline
            self._clock.at(self._alarm, self._wake, table, self._alarm)

    def _wake(self, table, time):
        if table is self.table and time == self._alarm:
            self._alarm = math.inf
            self._settle()

    def _carry_out(self, effect):
        match effect:
            case Send(link, message) if connection := self._connections.get(link):
                data = frame(message)
                self._referee.sent(connection.run, message, data, self.table.live)
                connection.down.send(data)
            case Close(link) if connection := self._connections.pop(link, None):
                connection.down.close()
            case Played() | Snapshot():
                self._disk += journal.encode_entry(effect)
                self.world.tempt_fate()
            case Think() | Advise():
                self._clock.after(self._rng.random() / 10, self._answer, self.table, effect)

    def _answer(self, table, job):
        if table is self.table:
            move = job.knowledge.view.legal[0]
            if isinstance(job, Think):
                table.thought(job, move)
            else:
                table.advised(job, move, "cheapest")
            self._settle()
