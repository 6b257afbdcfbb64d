"""A person, and each run of their client: the real session, reconnecting as the program does."""

from durak_net.client.events import Answered, LinkState, Recorded
from durak_net.client.session import Session, play_command
from durak_net.wire import commands as c
from durak_net.wire.codes import Farewell
from durak_net.wire.frames import frame, host_message
from durak_net.wire.host_messages import Bye, Update


class Player:
    def __init__(self, world, name, *, watch):
        self.world, self.name, self.watch = world, name, watch
        self.auto_pass = world.rng.random() < 0.7
        self.token = None  # the ticket, which outlives a run
        self.run = None
        self.records = set()
        self.stray_greetings = 0  # from runs that ended unwelcomed; each may yet reach the host

    def start(self):
        if self.run and not self.run.session.hello.resume:
            self.stray_greetings += 1
        self.run = Run(self)
        self.run.dial()


class Run:
    def __init__(self, player):
        self.player, self.world = player, player.world
        self._clock, self._rng = self.world.clock, self.world.rng
        hello = c.Hello(
            version=1,
            name=player.name,
            session=self._rng.randbytes(8).hex(),
            token=player.token,
            watch=player.watch,
            auto_pass=player.auto_pass,
        )
        self.session = Session(hello)
        self.connection = None
        self.ended = False
        self._commands = []
        self._thinking = False

    # The connection

    def dial(self):
        if self.ended:
            return
        self.connection = self.world.host.accept(self, f"10.0.0.{self._rng.randrange(1, 9)}")
        if not self.connection:
            self._clock.after(0.5, self.dial)
            return
        self.world.counts["connections"] += 1
        self.world.tempt_fate()
        self.session.connected(self._clock.now)
        self._flush()
        self._clock.after(1, self._tick, self.connection)

    def lost(self, connection):
        if connection is not self.connection:
            return
        self._hang_up()
        hello = self.session.hello
        if hello.token and not hello.resume:
            # The program does not repeat a first greeting: its user runs it again.
            self.ended = True
            if self is self.player.run:
                self.player.start()
        else:
            self._clock.after(self._rng.choice([0.1, 0.1, 0.5, 4]), self.dial)

    def end(self):
        self.ended = True
        if self.connection:
            self._hang_up()

    def repeat(self):
        """Send recent commands again, answered or not."""
        if self.session.link is not LinkState.DOWN:
            for command in self._commands[-self._rng.randint(1, 6) :]:
                self.connection.up.send(frame(command))

    def _hang_up(self):
        self.connection.up.close()
        self.connection = None
        self.session.disconnected()

    def _tick(self, connection):
        if connection is not self.connection:
            return
        if self.session.tick(self._clock.now):
            self._flush()
            self._clock.after(1, self._tick, connection)
        else:
            self.lost(connection)

    def _flush(self):
        for message in self.session.outbox:
            self.connection.up.send(frame(message))
            if isinstance(message, c.Command):
                self._commands.append(message)
        self.session.outbox = []

    def receive(self, connection, value):
        if connection is not self.connection:
            return
        message = host_message(value)
        if isinstance(message, Bye):
            self._dismissed(message.reason)
            return
        self.session.receive(message, self._clock.now)
        if self is self.player.run:
            self.player.token = self.session.hello.token
        self._flush()
        self._read_news()

    def _dismissed(self, reason):
        if reason == Farewell.TIMEOUT:
            self.lost(self.connection)
            return
        self.end()
        if self is self.player.run:
            self.world.referee.dismissed(self.player, reason)
            self.player.start()

    # The person

    def _read_news(self):
        session, referee = self.session, self.world.referee
        if not session.news:
            return
        for news in session.news:
            if isinstance(news, Update):
                referee.shown(self, news)
            elif isinstance(news, Answered):
                referee.answered(self, news)
            elif isinstance(news, Recorded):
                self.player.records.add(news.text)
        session.news.clear()
        idle = not self._thinking and not session.pending
        if idle and session.update and (command := self._choose(session.update)):
            # Chosen now and sent later, so the table may have changed by then.
            self._thinking = True
            self._clock.after(self._rng.random() / 5, self._send, command)

    def _send(self, command):
        self._thinking = False
        if self.session.link is not LinkState.DOWN:
            if self._rng.random() < 0.05:
                self.session.send(c.Say(f"line {self._rng.getrandbits(48)}"))
            self.session.send(command)
            self._flush()
            self._read_news()

    def _choose(self, update):
        room, you, view, rng = update.room, update.you, update.view, self._rng
        in_charge = room.controls == you.person
        if room.phase != "playing":
            return c.Start() if in_charge and room.game < self.world.games else None
        if room.paused:
            return c.Pause(False) if in_charge else None
        if not view.legal or you.will_pass:
            return None
        if room.seat(you.seat).status == "resting":
            return c.Rest(False)
        if you.seat not in view.waiting and rng.random() < 0.5:
            return None
        if rng.random() < 0.05:
            passing = c.PassBout(game=room.game, bout=view.bout)
            return rng.choice([c.AskHint(), c.Rest(True), c.Pause(True), passing])
        return play_command(view.legal[0] if rng.random() < 0.9 else rng.choice(view.legal), update)
