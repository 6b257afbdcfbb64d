"""The person at a program: reads its news, and plays."""

from durak_net.client.events import Answered, Choice, LinkState, Recorded, Stranded, Trouble
from durak_net.client.session import play_command
from durak_net.wire import commands as c
from durak_net.wire.codes import Happening
from durak_net.wire.host_messages import Notice, Update


class Player:
    def __init__(self, program):
        self._program, self._session = program, program.session
        self._world, self._rng = program.world, program.rng
        self._thinking = False
        self._patient_until = 0  # Only then is a game resumed that the table itself has paused.

    def read_news(self):
        program, session, referee = self._program, self._session, self._world.referee
        if not session.news:
            return
        if program.machine.news is not None:
            program.machine.news += session.news
        for news in session.news:
            if isinstance(news, Update):
                referee.shown(program, news)
                if any(isinstance(e, Notice) and e.what == Happening.CUT_OFF for e in news.events):
                    self._patient_until = program.time.now + self._rng.choice([0, 25, 25])
            elif isinstance(news, Answered):
                referee.answered(program, news)
            elif isinstance(news, Recorded):
                program.machine.records.add(news.text)
            elif not program.machine.plays:
                pass
            elif isinstance(news, Stranded) and self._rng.random() < 0.4:
                program.after(self._rng.random(), program.choose, Choice.OPEN_HERE)
            elif isinstance(news, Trouble) and "durak join" in news.text:
                program.after(self._rng.choice([2, 30]), self._join_by_hand)
        session.news.clear()
        self.think()

    def _join_by_hand(self):
        """They were told of a table that cannot prove itself, and no other has turned up."""
        hosts = [m for m in self._world.machines if m.process and m.process.table]
        apart = hosts[1:] if self._program.table else self._session.link is LinkState.DOWN
        if apart and self._program.session:
            self._world.counts["joined an unproven table by hand"] += 1
            self._program.choose(Choice.LEAVE)
        elif self._session.link is LinkState.SILENT:
            self._program.after(100, self._join_by_hand)

    def think(self):
        session = self._session
        idle = self._program.machine.plays and not self._thinking and not session.pending
        if idle and session.update and (command := self._choose(session.update)):
            # It is chosen now and sent later, so the table may have changed by then.
            self._thinking = True
            patience = self._patient_until - self._program.time.now
            wait = patience if command == c.Pause(False) else 0
            self._program.after(max(wait, self._rng.random() / 5), self._send, command)

    def _send(self, command):
        self._thinking = False
        if self._session.link is not LinkState.DOWN and self._program.session:
            if self._rng.random() < 0.05:
                self._session.send(c.Say(f"line {self._rng.getrandbits(48)}"))
            self._session.send(command)
            self._program.settle()

    def _choose(self, update):
        room, you, view, rng = update.room, update.you, update.view, self._rng
        in_charge = room.controls == you.person
        if room.phase != "playing":
            more = room.game < self._world.games or room.phase == "lobby"
            deals = in_charge or you.can_deal
            return c.Start() if deals and more and self._world.is_ready(room) else None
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
