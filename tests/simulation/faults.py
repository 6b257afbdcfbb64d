"""What goes wrong in an evening. Every fault heals by itself, within half a minute."""

from durak_net.client.events import LinkState
from tests.simulation.referee import SLOW, require

_PROMISED = 10  # seconds in which play goes on at the heir


class Faults:
    def __init__(self, world, only):
        """`only` names the faults to choose from, for a test that is after one kind of bug."""
        self._only = only
        self._world, self._rng, self._clock = world, world.rng, world.clock
        self.left = self._rng.randint(1, 8)
        self.last = 0.0
        self.struck = 0
        self._calm_at = 0.0

    def tempt(self):
        """Called as something is saved or somebody connects, so that faults hit work in flight."""
        if self.left and self._rng.random() < (0.12 if self._world.has_dealt else 0.02):
            self.left -= 1
            self._clock.after(self._rng.choice([0, 0.01, 0.2]) * self._rng.random(), self._strike)

    def _strike(self):
        running = [machine.process for machine in self._world.machines if machine.process]
        hosts = [program for program in running if program.host]
        guests = [program for program in running if program.end and not program.host]
        of_guests = [self._drop, self._drop, self._stall, self._repeat, self._run_again]
        of_hosts = [self._kill, self._kill, self._hand_over, self._hand_over, self._detach]
        of_any = [self._kill, self._sleep, self._pull_cable, self._split, self._one_way]
        choices = [(of_guests, guests), (of_hosts, hosts), (of_any, hosts), (of_any, running)]
        if self._only:
            wanted = [getattr(self, f"_{name}") for name in self._only]
            choices = [([f], where) for faults, where in choices[:3] for f in faults if f in wanted]
        faults, programs = self._rng.choice(choices)
        if programs and not self._world.ending:
            self.last, self.struck = self._clock.now, self.struck + 1
            self._rng.choice(faults)(self._rng.choice(programs))
            self._calm_at = max(self._calm_at, self._clock.now + 40)

    def _seconds(self):
        return self._rng.choice([1, 7, 12, 18])

    def _count(self, what):
        self._world.counts[what] += 1

    def _drop(self, guest):
        """Either end may notice at once, or only by its pings."""
        self._count("drops")
        near, far = guest.end, guest.end.far
        for end, chance in ((far, 0.6), (near, 0.8)):
            if end:
                end.cut = True
                if self._rng.random() < chance:
                    end.process.after(0, end.ended)

    def _stall(self, guest):
        self._count("stalls")
        near, far, seconds = guest.end, guest.end.far or guest.end, self._seconds()
        for end in self._rng.choice([[near], [far], [near, far]]):
            end.stall(seconds)

    def _repeat(self, guest):
        self._count("repeats")
        guest.repeat()

    def _run_again(self, guest):
        """The same person starts another client. An old tab may live on, and try to come back."""
        machine = guest.machine
        if not machine.token:
            return
        self._count("second clients")
        machine.process = None
        machine.strays += not guest.session.hello.resume or guest.session.link is LinkState.DOWN
        # A terminal's ticket is locked for as long as it runs.
        if "heir" in machine.understands or self._rng.random() < 0.3:
            guest.exit()
        elif guest.end.far and self._rng.random() < 0.5:
            guest.end.far.cut = True
        machine.start()

    def _kill(self, program):
        if program.host and self._rng.random() < 0.6:
            program.host.doomed = True
        else:
            program.machine.crash()

    def strikes_a_takeover(self, program):
        """Whether the heir dies between getting the pad and saving the table."""
        if self._world.ending or self._rng.random() > 0.05:
            return False
        self._count("deaths in a takeover")
        self.last, self.struck = self._clock.now, self.struck + 1
        program.machine.crash()
        return True

    def _hand_over(self, program):
        if program.awake and not program.host.table.still:
            program.hand_over()

    def _detach(self, program):
        others = [machine for machine in self._world.machines if machine.name and not machine.watch]
        at_home = program.session and program.session.link is LinkState.UP
        if program.awake and at_home and len(others) > 2 and not program.host.table.still:
            self._count("hosts detached")
            program.host.table.detach()
            program.host.settle()

    def _sleep(self, program):
        self._count("sleeps")
        seconds = self._seconds()
        self.loses(program.machine, seconds)
        program.wakes_at = max(program.wakes_at, self._clock.now + seconds)

    def _pull_cable(self, program):
        self._count("pulled cables")
        seconds = self._seconds()
        self.loses(program.machine, seconds)
        self.unplug(program.machine, seconds)

    def unplug(self, machine, seconds):
        self._part([machine], seconds)

    def _split(self, program):
        self._count("splits")
        side = [m for m in self._world.machines if m is program.machine or self._rng.random() < 0.3]
        self._part(side, self._seconds())

    def _part(self, side, seconds):
        others = [machine for machine in self._world.machines if machine not in side]
        ways = [(one, other) for one in side for other in others]
        self._world.network.block(ways + [way[::-1] for way in ways], seconds)

    def _one_way(self, program):
        self._count("one-way links")
        others = [m for m in self._world.machines if m is not program.machine]
        ways = [(program.machine, other) for other in others if self._rng.random() < 0.7]
        inwards = self._rng.random() < 0.5
        self._world.network.block([w[::-1] if inwards else w for w in ways], self._seconds())

    def loses(self, machine, seconds):
        """If that is the host, and all else is well, hold the heir to its promise."""
        host = machine.process.host
        if not host or seconds < _PROMISED or self._clock.now < self._calm_at:
            return
        guests = [m.process for m in self._world.machines if m.process and m.process.session]
        parts = {guest: guest.session.heirship for guest in guests if not guest.host}
        pads = {part.pad.number for part in parts.values() if part.pad}
        for guest, part in parts.items():
            if host.live.heir and part.copy and pads.intersection(part.copy.pads):
                self._clock.after(_PROMISED, self._check_promise, guest, self.struck)

    def _check_promise(self, heir, struck):
        if struck == self.struck:
            self._count("takeovers timed")
            witnesses = [m for m in self._world.machines if "witness" in m.understands]
            seated = [m.process.session.link for m in witnesses if m.process and m.process.session]
            require(heir.host and seated.count(LinkState.UP) >= 2, SLOW)
