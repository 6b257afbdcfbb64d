"""One seeded evening: a table, its players, and the faults that befall them."""

from collections import Counter
from random import Random

from durak_net.engine import Options
from durak_net.engine.cards import deck_of
from durak_net.engine.deal import lay_out
from durak_net.table.state import Charter, State
from durak_net.wire.room import Setup
from tests.simulation.host import Host
from tests.simulation.network import Clock
from tests.simulation.player import Player
from tests.simulation.referee import ASTRAY, STUCK, Referee, Violation, require

_TIME_TO_FINISH = 600  # fake seconds after the last fault
_TIME_TO_CATCH_UP = 90


def simulate(seed):
    """Returns counts of what happened. Raises `Violation`."""
    world = World(seed)
    world.play()
    return world.counts


class World:
    def __init__(self, seed):
        self.rng = rng = Random(seed)
        self.clock, self.counts = Clock(), Counter()
        self.referee = Referee(self.counts)
        self.games = 2 if rng.random() < 0.07 else 1
        self._faults_left = rng.randint(2, 10)
        self._last_fault = 0.0
        self._over_since = None
        self._done = False
        state = self._state()
        self.players = [
            Player(
                self,
                rng.choice(["Olga", "Ivan", "Петро"]),
                watch=number > 0 and rng.random() < 0.15,
            )
            for number in range(rng.choice([1, 2, 2, 2, 3, 3, 4]))
        ]
        self.host = Host(self, state, self._endgame(state) if rng.random() < 0.7 else None)

    def _state(self):
        rng = self.rng
        options = Options(
            variant=rng.choice(["throw-in", "transfer"]),
            deck=36 if rng.random() < 0.04 else 24,
            throwers=rng.choice(["all", "all", "neighbours"]),
        )
        setup = Setup(
            options=options,
            seats=rng.choice([2, 2, 3, 3, options.most_seats]),
            pace=rng.choice([0, 0.05, 0.2]),
            grace=rng.choice([0, 3, 30]),
            turn_time=rng.choice([0, 0, 0, 2]),
            hints=True,
            fool_leaves=rng.random() < 0.5,
        )
        charter = Charter(id="simulated", start_at=rng.choice([None, 2]))
        return State(charter=charter, setup=setup, grows=rng.random() < 0.5)

    def _endgame(self, state):
        """A short game brings the faults to deals, ends and rematches, and costs less to play."""
        state.grows, options, rng = False, state.setup.options, self.rng
        cards = rng.sample(deck_of(options.deck), options.deck)
        hands = [[cards.pop() for _ in range(rng.randint(2, 3))] for _ in range(state.setup.seats)]
        stock = cards[: rng.randint(1, 3)]
        return lay_out(options, hands, stock, trump=stock[-1].suit, shown=stock[-1], lead=None)

    def play(self):
        for player in self.players:
            self.clock.after(self.rng.choice([0, 0, 0, 0, 0.2, 3]), player.start)
        self.clock.after(4, self._inspect)
        while not self._done:
            self.clock.step()
        self.counts["games"] += self.host.table.live.state.game

    def _inspect(self):
        now, live = self.clock.now, self.host.table and self.host.table.live
        self.clock.after(1, self._inspect)
        if not live:
            return
        if live.state.phase != "over" or live.state.game < self.games:
            self._over_since = None
            require(now < self._last_fault + _TIME_TO_FINISH, STUCK, live.state)
            return
        self._faults_left, self.host.doomed = 0, False
        self._over_since = self._over_since or now
        for player in self.players:
            if difference := self.referee.difference(player, live):
                if now > self._over_since + _TIME_TO_CATCH_UP:
                    raise Violation(ASTRAY, f"{player.name} {difference}")
                return
        self._done = True

    # Faults

    def tempt_fate(self):
        """Called as something is saved or somebody connects, so that faults hit work in flight."""
        if self._faults_left and self.rng.random() < 0.2:
            self._faults_left -= 1
            self.clock.after(self.rng.choice([0, 0.01, 0.2]) * self.rng.random(), self._strike)

    def _strike(self):
        self._last_fault = self.clock.now
        run = self.rng.choice(self.players).run
        faults = [self._drop, self._drop, self._stall, self._repeat, self._take_over, self._kill]
        fault = self.rng.choice(faults)
        if run and run.connection:
            fault(run)

    def _drop(self, run):
        """Either end may notice at once, or only by its pings."""
        self.counts["drops"] += 1
        connection = run.connection
        connection.up.cut = connection.down.cut = True
        if self.rng.random() < 0.6:
            connection.host_notices()
        if self.rng.random() < 0.8:
            connection.client_notices()

    def _stall(self, run):
        self.counts["stalls"] += 1
        up, down, seconds = run.connection.up, run.connection.down, self.rng.choice([1, 1, 7, 18])
        for pipe in self.rng.choice([[up], [down], [up, down]]):
            pipe.stall(seconds)

    def _repeat(self, run):
        self.counts["repeats"] += 1
        run.repeat()

    def _take_over(self, run):
        """The same person starts another client. The old one may live on, and try to come back."""
        if not run.player.token:
            return
        self.counts["takeovers"] += 1
        fate = self.rng.randrange(3)
        if fate == 0:
            run.end()
        elif fate == 1:
            run.connection.down.cut = True
        run.player.start()

    def _kill(self, _run):
        if self.rng.random() < 0.25:
            self.host.die()
        else:
            self.host.doomed = True
