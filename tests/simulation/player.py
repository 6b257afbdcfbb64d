"""The person at a program: reads its news, and plays."""

from durak_net.client.events import Answered, LinkState, Recorded, Stranded
from durak_net.client.session import play_command
from durak_net.wire import commands as c
from durak_net.wire.codes import Happening
from durak_net.wire.host_messages import Notice, Update


class Player:
    def __init__(self, program):
        self._program, self._session = program, program.session
        self._world, self._rng = program.world, program.rng
        self._thinking = False
        self._patience = 0  # before resuming a game that the table itself has paused

    def read_news(self):
        program, session, referee = self._program, self._session, self._world.referee
        if not session.news:
            return
        for news in session.news:
            if isinstance(news, Update):
                referee.shown(program, news)
                if any(isinstance(e, Notice) and e.what == Happening.CUT_OFF for e in news.events):
                    self._patience = self._rng.choice([0, 25, 25])
            elif isinstance(news, Answered):
                referee.answered(program, news)
            elif isinstance(news, Recorded):
                program.machine.records.add(news.text)
            elif isinstance(news, Stranded) and self._rng.random() < 0.4:
                program.after(self._rng.random(), program.open_here)
        session.news.clear()
        self._think()

    def _think(self):
        session = self._session
        idle = not self._thinking and not session.pending
        if idle and session.update and (command := self._choose(session.update)):
            # Chosen now and sent later, so the table may have changed by then.
            self._thinking = True
            self._program.after(self._rng.random() / 5, self._send, command)

    def _send(self, command):
        self._thinking = False
        if command == c.Pause(False) and self._patience > 0:
            self._patience -= 1
            self._program.after(1, self._think)
        elif self._session.link is not LinkState.DOWN:
            if self._rng.random() < 0.05:
                self._session.send(c.Say(f"line {self._rng.getrandbits(48)}"))
            self._session.send(command)
            self._program.flush()
            self.read_news()

    def _choose(self, update):
        room, you, view, rng = update.room, update.you, update.view, self._rng
        in_charge = room.controls == you.person
        if room.phase != "playing":
            more = room.game < self._world.games or room.phase == "lobby"
            return c.Start() if in_charge and more and self._world.is_ready(room) else None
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
