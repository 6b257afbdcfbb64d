"""Makes the calls and searches that a table asks for: to its heir, and for its rivals."""

from contextlib import suppress

import trio

from durak_net.client.connection import Connection
from durak_net.client.remote import NO_ANSWER
from durak_net.client.search import find_tables
from durak_net.errors import Problem
from durak_net.host.runner import Runner
from durak_net.table.effects import Look
from durak_net.wire import limits
from durak_net.wire.commands import Call
from durak_net.wire.host_messages import About, StandingBy


async def look(runner: Runner, search: tuple[str, ...], job: Look) -> None:
    async with trio.open_nursery() as nursery:
        for address, port in job.places:
            nursery.start_soon(_call, runner, address, port)
        with suppress(OSError, Problem):
            for found in await find_tables(search) if job.search else []:
                if runner.table.is_outranked_by(found.listing):
                    nursery.start_soon(_call, runner, found.address, found.port)


async def _call(runner: Runner, address: str, port: int) -> None:
    answer = None
    with suppress(*NO_ANSWER), trio.fail_after(limits.CALL_TIME):
        async with await trio.open_tcp_stream(address, port) as stream:
            connection = Connection(stream)
            await connection.send(Call(runner.table.live.state.charter.id))
            answer = await connection.expect(About, StandingBy)
    runner.table.called(address, port, answer, trio.current_time())
    runner.settle()
