"""One way to a `Client`, whether the table is solo, hosted here, or across the network."""

import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import trio
from msgspec.structs import replace

from durak_net.client.client import Client
from durak_net.client.connection import Connection, converse, greet
from durak_net.client.events import Ended, News, Recorded, Trouble
from durak_net.client.session import Session
from durak_net.engine.record_reader import RecordError, read_record
from durak_net.errors import Problem
from durak_net.host.journal_file import saved_table
from durak_net.host.transport import Frames
from durak_net.i18n import _
from durak_net.launch.own_table import OwnTable, open_table
from durak_net.launch.pipe import pipe_pair
from durak_net.launch.plans import Hosting, Joining, Plan, Solo
from durak_net.store.games import save_game
from durak_net.text import clean
from durak_net.wire import limits
from durak_net.wire.abilities import RULES
from durak_net.wire.codes import Farewell
from durak_net.wire.commands import Hello
from durak_net.words.refusals import farewell_text

__all__ = ["saved_table", "sit_down", "unwrap_group"]


@asynccontextmanager
async def sit_down(plan: Plan) -> AsyncIterator[Client]:
    """Raises `Problem` if there is no getting to the table."""
    hello = Hello(
        version=limits.VERSION,
        name=clean(plan.name[:200]),
        session=secrets.token_hex(16),
        auto_pass=plan.auto_pass,
        understands=RULES,
    )
    sitting = _across(plan, hello) if isinstance(plan, Joining) else _at_home(plan, hello)
    with unwrap_group():
        async with sitting as client:
            yield client


@contextmanager
def unwrap_group() -> Iterator[None]:
    """Raise a lone exception as itself, not inside the groups of the nurseries it has passed."""
    try:
        yield
    except BaseExceptionGroup as group:
        error: BaseException = group
        while isinstance(error, BaseExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        raise error from error.__cause__


@asynccontextmanager
async def _across(plan: Joining, hello: Hello) -> AsyncIterator[Client]:
    from durak_net.client.remote import Remote  # solo play never loads the network code

    password = plan.password and plan.password[: limits.PASSWORD_CHARACTERS]
    client = Client(Session(replace(hello, password=password, watch=plan.watch), _keep))
    remote = Remote(client, plan.host, plan.port, plan.search)
    try:
        await remote.join(plan.ticket, plan.name_given)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(remote.stay)
            nursery.start_soon(remote.keep_ticket)
            yield client
            nursery.cancel_scope.cancel()
    finally:
        await remote.close()


def _keep(text: str) -> News:
    try:
        return Recorded(text, save_game(read_record(text)))
    except RecordError:
        return Trouble(_("The host sent a damaged record of the game, so it was not saved."))
    except Problem as problem:
        return Trouble(str(problem))


@asynccontextmanager
async def _at_home(plan: Solo | Hosting, hello: Hello) -> AsyncIterator[Client]:
    client = Client(Session(hello), solo=isinstance(plan, Solo))  # the table saves the games
    async with open_table(plan, client.warn, seated=True) as table:
        client.invitation = table.invitation
        client.session.hello = replace(hello, key=table.key)
        mine, tables = pipe_pair()
        table.nursery.start_soon(table.runner.attach, Frames(tables), None)
        connection = Connection(mine)
        if bye := await greet(connection, client.session):
            raise Problem(farewell_text(bye.reason))
        table.nursery.start_soon(_stay_at_home, connection, client, table)
        yield client


async def _stay_at_home(connection: Connection, client: Client, table: OwnTable) -> None:
    bye = await converse(connection, client, pings=False)
    await connection.stream.aclose()
    table.runner.close()
    await table.done.wait()
    if bye and bye.reason == Farewell.FINISHED:
        text = farewell_text(bye.reason)
    elif table.resumable:
        text = _("The game is saved. Go on with it from the menu, or with: {command}").format(
            command="durak play --resume" if client.solo else "durak host --resume"
        )
    else:
        text = farewell_text(Farewell.LEFT)
    client.end(Ended(text, failed=False))
