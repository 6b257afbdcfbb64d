"""A clock that jumps from event to event, and machines whose connections behave as TCP does."""

from collections import deque
from heapq import heappop, heappush
from itertools import count

from durak_net.wire import limits
from durak_net.wire.frames import Unframer, frame


class Clock:
    def __init__(self):
        self.now = 0.0
        self._events = []
        self._order = count()

    def at(self, time, action, *arguments):
        heappush(self._events, (max(time, self.now), next(self._order), action, arguments))

    def after(self, delay, action, *arguments):
        self.at(self.now + delay, action, *arguments)

    def step(self):
        self.now, _order, action, arguments = heappop(self._events)
        action(*arguments)


class Network:
    def __init__(self, clock, rng):
        self.clock, self.rng = clock, rng
        self.machines = {}  # by address
        self._blocked = {}  # by the way from one machine to another: until when

    def block(self, ways, seconds):
        for way in ways:
            self._blocked[way] = max(self._blocked.get(way, 0), self.clock.now + seconds)

    def opens_at(self, source, target):
        return self._blocked.get((source, target), 0)

    def joins(self, one, other):
        return max(self.opens_at(one, other), self.opens_at(other, one)) <= self.clock.now

    def dial(self, process, address, on_value, on_end):
        """The caller's end. It hears nothing if there is no way through, and ends if refused."""
        target = self.machines[address]
        near = End(process, on_value, on_end)
        if not self.joins(process.machine, target):
            return near
        if target.process and target.process.listening:
            target.process.accept(near.connect(target.process), process.machine.address)
        else:
            process.after(0.002, near.ended)
        return near

    def search(self, process):
        return [
            (machine.address, machine.process.host.table.listing())
            for machine in self.machines.values()
            if machine.process and machine.process.host and machine.process.awake
            if self.joins(process.machine, machine)
        ]


class Process:
    """What any running program has: timers and connections, which die or sleep with it."""

    def __init__(self, machine):
        self.machine, self.world = machine, machine.world
        self.clock, self.rng = self.world.clock, self.world.rng
        self.alive = True
        self.wakes_at = 0.0
        self.ends = {}

    @property
    def awake(self):
        return self.wakes_at <= self.clock.now

    def after(self, delay, action, *arguments):
        self.clock.after(delay, self._run, action, arguments)

    def _run(self, action, arguments):
        if self.alive and self.awake:
            action(*arguments)
        elif self.alive:
            self.clock.at(self.wakes_at, self._run, action, arguments)

    def exit(self):
        self.alive = False
        for end in list(self.ends):
            end.close()


class End:
    """One end of a connection. What it sends arrives in order: late, in pieces, or never."""

    def __init__(self, process, on_value=None, on_end=None, most_bytes=limits.HOST_FRAME):
        self.process, self.on_value, self.on_end = process, on_value, on_end
        self.far = None
        self.open = process.ends[self] = True
        self.cut = False  # all that it sends is lost, and nobody is told
        self._unframer = Unframer(most_bytes)
        self._flying = deque()
        self._latency = self._stalled_until = 0.0

    def connect(self, process):
        self.far = End(process, most_bytes=limits.CLIENT_FRAME)
        self.far.far = self
        if process is not self.process:
            self._latency, self.far._latency = process.rng.choices([0.001, 0.02, 0.15], k=2)
        return self.far

    def stall(self, seconds):
        self._stalled_until = self.process.clock.now + seconds

    def say(self, message):
        self.send(frame(message))

    def send(self, data):
        if self.process.rng.random() < 0.02:
            split = self.process.rng.randrange(1, len(data))
            self._fly(data[:split])
            data = data[split:]
        self._fly(data)

    def close(self):
        if self.open:
            self._fly(b"")
            self.open = False
            del self.process.ends[self]

    def ended(self):
        if self.open:
            self.close()
            self.on_end(self)

    def _fly(self, data):
        if self.open and self.far and not self.cut:
            self._flying.append(data)
            if len(self._flying) == 1:
                self.process.clock.after(self._latency * self.process.rng.random(), self._land)

    def _land(self):
        process, far = self.process, self.far
        way = process.world.network.opens_at(process.machine, far.process.machine)
        clear_at = max(way, self._stalled_until, far.process.wakes_at)
        if clear_at > process.clock.now:
            # A machine that has died sends nothing again.
            if process.alive or not way:
                process.clock.at(clear_at, self._land)
            return
        # Now and then only a part, so that a fault can come between two messages.
        for _piece in range(1 if process.rng.random() < 0.1 else len(self._flying)):
            if not self.cut and far.open:
                far._arrive(self._flying[0])
            self._flying.popleft()
        if self._flying:
            process.clock.after(self._latency * process.rng.random(), self._land)

    def _arrive(self, data):
        if not data:
            self.ended()
        for value in self._unframer.feed(data):
            if self.open:
                self.on_value(self, value)
