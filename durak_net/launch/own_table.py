"""Opens a table in this process, new or resumed, with its port if it has one."""

import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from ipaddress import ip_address

import trio
from msgspec.structs import replace

from durak_net.bots.process.thinker import open_thinker
from durak_net.client.address import spell_address, with_port
from durak_net.client.client import Invitation
from durak_net.engine.game import Game
from durak_net.host.journal_file import Journal, TableKind
from durak_net.host.runner import Runner
from durak_net.host.transport import BrowserHandler
from durak_net.launch.plans import Hosting, Solo
from durak_net.table.state import Charter, State
from durak_net.table.table import Table
from durak_net.wire import limits
from durak_net.wire.room import clean_name


@dataclass
class OwnTable:
    runner: Runner
    nursery: trio.Nursery
    key: str | None
    invitation: Invitation | None
    done: trio.Event  # the table has closed, and everybody has been told

    @property
    def resumable(self) -> bool:
        return self.runner.saved and self.runner.table.worth_keeping


@asynccontextmanager
async def open_table(
    plan: Solo | Hosting, warn: Callable[[str], None], *, seated: bool
) -> AsyncIterator[OwnTable]:
    """`seated` says that this process has a player, who then holds the controls."""
    async with AsyncExitStack() as stack:
        journal, state, game = _load_or_create(plan)
        if journal:
            stack.callback(journal.close)
        _hand_over(state, seated)
        listening = None
        if isinstance(plan, Hosting):
            listening = stack.enter_context(_listen(plan, state))
        table = Table(
            state,
            game,
            rng=secrets.SystemRandom(),
            today=lambda: datetime.now().astimezone().isoformat(timespec="seconds"),
            now=trio.current_time(),
            first_deal=plan.start if isinstance(plan, Solo) else None,
        )
        thinker = await stack.enter_async_context(open_thinker(warn))
        nursery = await stack.enter_async_context(trio.open_nursery())
        stack.callback(nursery.cancel_scope.cancel)
        runner, done = Runner(table, journal, thinker, nursery, warn), trio.Event()

        async def run() -> None:
            await runner.run()
            if journal and not table.worth_keeping:
                journal.delete()
            done.set()

        nursery.start_soon(run)
        invitation = _serve(runner, listening, nursery, warn) if listening else None
        yield OwnTable(runner, nursery, state.charter.key, invitation, done)


def _load_or_create(plan: Solo | Hosting) -> tuple[Journal | None, State, Game | None]:
    kind: TableKind = "solo" if isinstance(plan, Solo) else "web" if plan.solo else "host"
    if plan.resume:
        journal, state, game = Journal.resume(kind, getattr(plan, "port", None))
        if plan.games:
            state.charter = replace(state.charter, games=plan.games)
        state.setup = replace(state.setup, **plan.overrides)
        if isinstance(plan, Hosting) and plan.password:
            state.password, state.guests_password = plan.password, None
        return journal, state, game
    charter = Charter(id=secrets.token_hex(8), bots=plan.bots, games=plan.games, seed=plan.seed)
    if isinstance(plan, Hosting):
        charter = replace(
            charter,
            name=clean_name(plan.name),
            solo=plan.solo,
            port=limits.PORT,
            web=True,
            start_at=plan.start_at,
        )
        state = State(charter=charter, setup=plan.setup, grows=plan.grows, password=plan.password)
        return Journal.new(kind, charter.id), state, None
    setup = plan.setup
    if plan.start:
        setup = replace(setup, options=plan.start.options, seats=len(plan.start.hands))
    state = State(
        charter=replace(charter, solo=True, start_at=1, first_seat=plan.seat), setup=setup
    )
    return Journal.new(kind, charter.id) if plan.keep else None, state, None


def _hand_over(state: State, seated: bool) -> None:
    """A table may be resumed with a seated host or without one, however it began."""
    state.charter = replace(state.charter, key=secrets.token_hex(16) if seated else None)
    if not seated:
        for person in state.people.values():
            person.owner = False
    elif not any(person.owner for person in state.people.values()):
        state.controls = None


def _listen(plan: Hosting, state: State) -> socket.socket:
    from durak_net.host.server import listen  # solo play never loads the network code

    charter = state.charter
    bind = plan.bind or charter.bind
    listening = listen(bind, charter.port if plan.port is None else plan.port)
    state.charter = replace(
        charter,
        bind=bind,
        port=listening.getsockname()[1],
        hidden=charter.hidden or plan.hidden,
        web=charter.web and plan.web,
    )
    return listening


def _browser_handler() -> BrowserHandler:
    from durak_net.web.server import browser_handler

    return browser_handler()


def _serve(
    runner: Runner, listening: socket.socket, nursery: trio.Nursery, warn: Callable[[str], None]
) -> Invitation:
    from durak_net.host.beacon import answer_searches
    from durak_net.host.server import Server
    from durak_net.interfaces import lan_addresses

    charter, (bound, port, *_rest) = runner.table.live.state.charter, listening.getsockname()
    browsers = cache(_browser_handler) if charter.web else None
    nursery.start_soon(Server(runner, browsers, warn).serve, listening)
    if not charter.hidden:
        nursery.start_soon(answer_searches, bound, runner.table.listing)
    hosts = (lan_addresses() or ["127.0.0.1"]) if ip_address(bound).is_unspecified else [bound]
    return Invitation(
        addresses=tuple(spell_address(host, port) for host in hosts),
        link=f"http://{with_port(hosts[0], port)}/" if charter.web else None,
    )
