"""A clock that jumps from event to event, and connections that behave as TCP does."""

from heapq import heappop, heappush
from itertools import count

from durak_net.wire.frames import Unframer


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


class Pipe:
    """One direction of a connection: bytes arrive in order, late, in pieces, or never."""

    def __init__(self, clock, rng, most_bytes, on_value, on_end):
        self._clock, self._rng = clock, rng
        self._unframer = Unframer(most_bytes)
        self._on_value, self._on_end = on_value, on_end
        self._latency = rng.choice([0.001, 0.02, 0.15])
        self._busy_until = 0.0
        self.cut = False  # all that is on its way is lost, and nobody is told

    def stall(self, seconds):
        self._busy_until = max(self._busy_until, self._clock.now + seconds)

    def send(self, data):
        if self._rng.random() < 0.05:
            split = self._rng.randrange(len(data))
            self._later(self._arrive, data[:split])
            data = data[split:]
        self._later(self._arrive, data)

    def close(self):
        self._later(self._end)

    def _later(self, action, *arguments):
        if not self.cut:
            arrival = self._clock.now + self._latency * self._rng.random()
            self._busy_until = max(self._busy_until, arrival)
            self._clock.at(self._busy_until, action, *arguments)

    def _arrive(self, data):
        for value in self._unframer.feed(data):
            if not self.cut:
                self._on_value(value)

    def _end(self):
        if not self.cut:
            self._on_end()
