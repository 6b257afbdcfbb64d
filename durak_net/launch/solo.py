"""Solo play: a table and its one player in this process, with no port and no succession."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio
from msgspec.structs import replace

from durak_net.bots.process.thinker import open_thinker
from durak_net.client.client import Client
from durak_net.client.events import Choice
from durak_net.host.journal_file import Journal
from durak_net.host.runner import Runner
from durak_net.launch.own_table import closed_here, prepare, today
from durak_net.launch.plans import Solo
from durak_net.score.keeper import Keepers
from durak_net.store.scores import forget_score
from durak_net.table.effects import HOME, Entry, Played, Send
from durak_net.table.table import Table
from durak_net.wire.codes import Farewell
from durak_net.wire.frames import as_received
from durak_net.wire.host_messages import Bye

_DEAL_DRAWN = 0.1  # seconds


class _SoloRunner(Runner):
    """Passes messages between the table and the player's session, with no connection between."""

    client: Client
    farewell: str | None = None
    saving = False

    async def _tend(self, journal: Journal | None) -> None:
        """A new journal is slow to open, so it waits for a move, or until the deal is drawn."""
        if not self.saving:
            try:
                await trio.sleep(_DEAL_DRAWN)
            finally:
                self.saving = True
                self._save(self.machine.snapshot())
        await super()._tend(journal)

    def _save(self, entry: Entry) -> None:
        self.saving |= isinstance(entry, Played)
        if self.saving:
            super()._save(entry)

    def act(self, choice: Choice | None) -> None:
        if choice is Choice.LEAVE:
            self.machine.close()
        self._alarm.cancel()

    def settle(self) -> None:
        session = self.client.session
        super().settle()
        while session.outbox:
            self.machine.receive(HOME, as_received(session.outbox.pop(0)), self.now())
            super().settle()
        self.client.announce()

    def _carry_out(self, effect: object) -> None:
        if not isinstance(effect, Send):
            super()._carry_out(effect)
        elif isinstance(effect.message, Bye):
            self.farewell = effect.message.reason
            self.machine.close()
        else:
            self.client.session.receive(effect.message, self._clock.now)


@asynccontextmanager
async def play_alone(plan: Solo, client: Client, keepers: Keepers) -> AsyncIterator[None]:
    """The client has its first update by the time that this yields."""
    journal, state, game = prepare(plan, keepers, seated=True)
    state.charter = replace(state.charter, key=secrets.token_hex(16))
    keeper, session, now = keepers(state.charter.id), client.session, trio.current_time()
    rng, score = secrets.SystemRandom(), keeper.score
    table = Table(state, game, rng=rng, today=today, now=now, score=score, first_deal=plan.start)

    async def run() -> None:
        await runner.run()
        if journal and not table.worth_keeping:
            journal.delete()
            if not (score.name or keeper.behind):
                forget_score(state.charter.id)  # The records say all that it does.
        finished = runner.farewell == Farewell.FINISHED
        resumable = runner.saved and table.worth_keeping
        client.end(closed_here(finished=finished, resumable=resumable, solo=True))

    try:
        async with open_thinker(client.warn) as thinker, trio.open_nursery() as nursery:
            runner = _SoloRunner(table, journal, thinker, nursery, client.warn, keeper)
            runner.client, runner.saving, client.act = client, plan.resume, runner.act
            table.connect(HOME, None, now)
            session.hello = replace(session.hello, key=state.charter.key)
            session.connected(now)
            runner.settle()
            nursery.start_soon(run)
            yield
            nursery.cancel_scope.cancel()
    finally:
        if journal:
            journal.close()
