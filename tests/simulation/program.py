"""One run of `durak`: the shipped node and clock, with a driver for the fake network.

This is to the node what `launch/driver.py` is. It carries effects out and decides nothing, but it
shows the referee what passes, and it can die between any two effects.
"""

import math
from functools import cache
from itertools import count

from durak_net.client.address import Spot
from durak_net.client.events import Choice
from durak_net.client.session import Session
from durak_net.host.clock import Clock
from durak_net.node import effects as do
from durak_net.node.calls import Failure
from durak_net.node.machine import Node
from durak_net.score.keeper import RETRY_EVERY, Keeper
from durak_net.table import journal
from durak_net.table.effects import (
    Advise,
    Close,
    Keep,
    Played,
    Report,
    Scored,
    Send,
    Snapshot,
    Think,
)
from durak_net.wire import commands as c
from durak_net.wire import limits
from tests.simulation.network import End, Process
from tests.simulation.player import Player


class Program(Process):
    def __init__(self, machine):
        super().__init__(machine)
        self.session = self.table = self.account = self.player = None
        self.listening = self.left = False
        self.doomed = False  # It dies in the course of the next step that it saves.
        self.slept, self.woke_at = 0.0, -math.inf
        self.commands = []  # It has sent these on its latest connection, and `line` is that.
        self.line = None
        self._referee = self.world.referee
        self._links = count(1)
        self._alarm, self._retrying, self._journalled = math.inf, False, False
        self._keepers = cache(lambda table: Keeper(table, machine.shelf))
        self.keeper = self._keepers(self.world.table_id)
        if machine.name:
            self.session = Session(machine.hello(), self._keepers if machine.keeps_score else None)
            self.player = Player(self)
        self._clock = Clock(self.time.now, self.time.now)
        self.node = Node(self.session, self._keepers, rng=self.rng, today=str, now=self.time.now)

    def now(self):
        wall = self.time.now
        if self._clock.advance(wall if self.machine.counts_sleep else wall - self.slept, wall):
            self.node.woke(self._clock.now)
        return self._clock.now

    def listing(self):
        return self.table and self.table.listing()

    def exit(self):
        """What only a full disk should have held dies with the program, so the disk is freed."""
        if self.keeper.behind:
            self.machine.shelf.full = False
            self.keeper.save()
        super().exit()

    # What its owner does

    def host(self, state, game):
        self.listening = True
        self.node.host(state, game, self.machine.port)
        self.settle()

    def join(self, machine, pin):
        self.node.join(Spot(machine.address, limits.PORT), pin)
        self.settle()

    def choose(self, choice):
        self.left |= choice is Choice.LEAVE
        self.node.choose(choice, self.now())
        self.settle()

    # What the network does

    def accept(self, address):
        end = End(self, next(self._links))
        self.after(limits.GREETING_TIME, self._unless_greeted, end)
        self.node.connect(end.link, address, self.now())
        return end

    def receive(self, end, message):
        if self.machine.inbox is not None:
            self.machine.inbox.append(message)
        self._referee.received(self, end, message)
        self.node.receive(end.link, message, self.now())
        self.settle()

    def lost(self, end, failure=Failure.CLOSED):
        if end.link < 0:
            self.node.failed(end.link, failure, self.now())
        else:
            self.node.drop(end.link, self.now())
        self.settle()

    def _unless_greeted(self, end):
        if not hasattr(end, "person"):
            end.ended()

    # What the node asks

    def settle(self):
        effects_left = math.inf
        for effect in self.node.settle(self.now()):
            if self.doomed and isinstance(effect, Played | Snapshot):
                effects_left = min(effects_left, self.rng.randrange(5))
            if not effects_left:
                self._tear(effect)
                break
            effects_left -= 1
            if handler := _HANDLERS.get(type(effect)):
                handler(self, effect)
            if not self.alive:
                return
        if effects_left < math.inf:
            self.machine.crash()
            return
        if self.player:
            self.player.read_news()
        if self.keeper.behind and not self._retrying:
            self._retrying = True
            self.after(RETRY_EVERY, self._save_score, True)
        self._clock.expect(deadline := self.node.deadline)
        if deadline < self._alarm:
            self._alarm = deadline
            self.after(deadline - self._clock.now + 1e-9, self._ring, deadline)

    def _ring(self, deadline):
        if deadline == self._alarm:
            self._alarm = math.inf
            self.settle()

    def _tear(self, effect):
        if isinstance(effect, Played | Snapshot) and self._journalled:
            entry = journal.encode_entry(effect)
            self.machine.journal += entry[: self.rng.randrange(len(entry))]
            self.world.counts["torn entries"] += 1

    def _send(self, effect):
        if end := self.ends.get(effect.link):
            message = effect.message
            if isinstance(message, c.Hello):
                self.line, self.commands = end, []
                self.world.counts["connections"] += 1
                self.world.faults.tempt()
            elif isinstance(message, c.Command):
                self.commands.append(message)
            self._referee.sent(self, end, message)
            end.send(message)

    def _close(self, effect):
        if end := self.ends.get(effect.link):
            end.close()

    def _dial(self, effect):
        self._knock(End(self, effect.link), self.world.network.machines[effect.spot.host])

    def _knock(self, end, target):
        far = target.process
        if not end.open:
            return
        shut = self.time.now < target.firewall_until or (far and not far.awake)
        if shut or not self.world.network.joins(self.machine, target):
            if self.machine.fails_fast:
                self.after(0.002, self._refused, end, Failure.UNREACHABLE)
            else:
                self.after(1, self._knock, end, target)
        elif far and far.listening:
            end.connect(far.accept(self.machine.address))
            self.after(end.latency + end.far.latency, self._opened, end, target)
        else:
            self.after(0.002, self._refused, end, Failure.REFUSED)

    def _opened(self, end, target):
        self.node.opened(
            end.link, target.port.pin, target.address, self.machine.address, self.now()
        )
        self.settle()

    def _refused(self, end, failure):
        end.close()
        self.lost(end, failure)

    def _search(self, _effect):
        self.after(0.8, self._found)

    def _found(self):
        found = self.world.network.search(self.machine)
        self.node.found([(Spot(at.address, one.port), one) for at, one in found], self.now())
        self.settle()

    def _listen(self, effect):
        self.listening = True
        self.node.listening(effect, self.machine.port)

    def _stop_listening(self, _effect):
        self.listening = False
        for end in [end for end in self.ends.values() if end.link > 0]:
            end.close()

    def _serve(self, effect):
        self.table, self._journalled = effect.table, False
        self.account = self._referee.serves(self, effect.inherited)
        self.world.shorten_next_game(effect.table.live)
        if effect.inherited:
            self.world.faults.strike_a_takeover(self)

    def _stop_serving(self, effect):
        self._referee.stopped_serving(self, gave_way=effect.keep_journal)
        self.table, self.doomed = None, False
        if not effect.keep_journal:
            self.machine.journal = None

    def _forget_journals(self, _effect):
        self.machine.journal = None

    def _save(self, entry):
        machine = self.machine
        if not self._journalled:
            self._journalled, machine.journal, machine.account = True, journal.HEADER, self.account
        machine.journal += journal.encode_entry(entry)
        self._referee.saved(self)
        self.world.shorten_next_game(self.table.live)
        self.world.faults.tempt()

    def _keep(self, effect):
        self.keeper.keep(effect.record)
        self._save_score()

    def _scored(self, effect):
        self.keeper.me = effect.me
        self._save_score()

    def _save_score(self, retrying=False):
        self.keeper.save()
        if retrying:
            self._retrying = False
            self.settle()

    def _think(self, job):
        self.after(self.rng.random() / 10, self._answer, self.table, job)

    def _answer(self, table, job):
        if table is self.table:
            move = job.knowledge.view.legal[0]
            if isinstance(job, Think):
                self.node.thought(job, move)
            else:
                self.node.advised(job, move, "cheapest")
            self.settle()

    def _find_ticket(self, _effect):
        self.node.ticket_found(self.machine.ticket)

    def _save_ticket(self, effect):
        self.machine.ticket = effect.credentials

    def _finish(self, effect):
        self._referee.finished(self, effect.ending)
        if getattr(effect.ending, "detached", False):
            self.session = self.player = self.machine.name = None
        else:
            self.machine.quit(self)


_HANDLERS = {
    Send: Program._send,
    Close: Program._close,
    Played: Program._save,
    Snapshot: Program._save,
    Think: Program._think,
    Advise: Program._think,
    Report: lambda self, effect: self.world.referee.note_table(self, effect.update),
    Keep: Program._keep,
    Scored: Program._scored,
    do.Dial: Program._dial,
    do.Search: Program._search,
    do.Listen: Program._listen,
    do.StopListening: Program._stop_listening,
    do.Serve: Program._serve,
    do.StopServing: Program._stop_serving,
    do.ForgetJournals: Program._forget_journals,
    do.FindTicket: Program._find_ticket,
    do.SaveTicket: Program._save_ticket,
    do.Finish: Program._finish,
}
