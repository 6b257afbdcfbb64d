"""Runs reviews for one table's phones. The table's own process only passes the lines on.

Each review has a worker to itself, so a bot's move never waits behind one.
"""

import subprocess
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import msgspec
import trio

from durak_net.bots.process.worker import worker_command
from durak_net.host.transport import GONE
from durak_net.table.throttle import Throttle
from durak_net.wire.host_messages import GameRecord

REVIEW_BURST = 3  # from one address; then one every
REVIEW_EVERY = 10
MOST_WORKERS = 6  # of which one at a time weighs
REVIEW_TIME = 300

Forward = Callable[[bytes], Awaitable[None]]


class Reviewer:
    def __init__(self) -> None:
        self._rates: dict[str, Throttle] = {}
        self._workers = trio.Semaphore(MOST_WORKERS)
        self._weighing = trio.Lock()

    def allows(self, address: str) -> bool:
        now = trio.current_time()
        self._rates = {other: rate for other, rate in self._rates.items() if not rate.rested(now)}
        return self._rates.setdefault(address, Throttle(REVIEW_EVERY, REVIEW_BURST)).allows(now)

    async def review(self, record: GameRecord, forward: Forward) -> bool:
        """Gives each message to `forward`, as JSON. Returns whether it got to the end."""
        with trio.move_on_after(REVIEW_TIME), suppress(*GONE):
            async with self._workers, _worker() as (process, questions, answers):
                await questions.send_all(msgspec.json.encode(record) + b"\n")
                await _forward_lines(answers, forward, only_one=True)
                async with self._weighing:
                    await questions.send_all(b"\n")
                    await _forward_lines(answers, forward, only_one=False)
                return await process.wait() == 0
        return False


async def _forward_lines(answers: trio.abc.ReceiveStream, forward: Forward, only_one: bool) -> None:
    rest = b""
    async for chunk in answers:
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            await forward(line)
        if lines and only_one:
            return


@asynccontextmanager
async def _worker() -> AsyncIterator[
    tuple[trio.Process, trio.abc.SendStream, trio.abc.ReceiveStream]
]:
    command, environment = worker_command("durak_net.web.review.worker")
    process = await trio.lowlevel.open_process(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=environment,
    )
    assert process.stdin and process.stdout
    try:
        async with process.stdin, process.stdout:
            yield process, process.stdin, process.stdout
    finally:
        process.kill()
        with trio.CancelScope(shield=True):
            await process.wait()
