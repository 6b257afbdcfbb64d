"""One connection to a host, and the conversation over it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import trio

from durak_net.client.checks import is_playable
from durak_net.client.client import Client
from durak_net.client.session import Session
from durak_net.wire import limits
from durak_net.wire.codes import Farewell
from durak_net.wire.commands import Message, Ping, Pong
from durak_net.wire.frames import Unframer, WireError, frame, host_message
from durak_net.wire.host_messages import Bye, Hint, HostMessage, Update, Welcome

_TICK = 0.5
_GOODBYE_TIME = 1.5


class ConnectionLost(Exception):
    """The connection has ended without a farewell."""


class Connection:
    def __init__(self, stream: trio.abc.Stream) -> None:
        self.stream = stream
        self._unframer = Unframer(limits.HOST_FRAME)
        self._values: Iterator[Any] = iter(())

    async def send(self, *messages: Message) -> None:
        try:
            await self.stream.send_all(b"".join(map(frame, messages)))
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            raise ConnectionLost from None

    async def receive(self) -> HostMessage | None:
        """None stands for a message of a later version. Raises `ConnectionLost` or `WireError`."""
        while True:
            for value in self._values:
                return host_message(value)
            try:
                data = await self.stream.receive_some()
            except (trio.BrokenResourceError, trio.ClosedResourceError):
                raise ConnectionLost from None
            if not data:
                raise ConnectionLost
            self._values = self._unframer.feed(data)

    async def expect(self, *kinds: type[Message]) -> Any:
        """One of those or a `Bye`, for the greeting's fixed order. The caller sets a time limit."""
        while (message := await self.receive()) is None or isinstance(message, Ping | Pong):
            pass
        if isinstance(message, (*kinds, Bye)):
            return message
        raise WireError("a greeting out of order")


async def greet(connection: Connection, session: Session) -> Bye | None:
    """Say hello and wait for the first update, or for the refusal."""
    session.connected(trio.current_time())
    await connection.send(session.outbox.pop())
    if isinstance(welcome := await connection.expect(Welcome), Bye):
        return welcome
    if welcome.version != limits.VERSION:
        return Bye(Farewell.VERSION, welcome.version)
    session.receive(welcome, trio.current_time())
    if isinstance(update := await connection.expect(Update), Bye):
        return update
    session.receive(update, trio.current_time())
    return None


async def converse(connection: Connection, client: Client, *, pings: bool) -> Bye | None:
    """Until the host's farewell, or None if the connection dies. Raises `WireError`."""
    session = client.session
    failure: Exception | None = None
    farewell = None

    async def write() -> None:
        with suppress(ConnectionLost):
            while True:
                if messages := session.outbox:
                    session.outbox = []
                    await connection.send(*messages)
                else:
                    await client.changed()

    async def watch() -> None:
        while True:
            if client.backed_up:  # not listening is not the host's silence
                session.receive(None, trio.current_time())
            if not session.tick(trio.current_time()):
                scope.cancel()
            client.wake()
            await trio.sleep(_TICK)

    async def part() -> None:
        # A task of its own: the writer may be stuck behind a host that does not read.
        while not client.leaving:
            await client.changed()
        scope.deadline = trio.current_time() + _GOODBYE_TIME

    async with trio.open_nursery() as nursery:
        scope = nursery.cancel_scope
        nursery.start_soon(write)
        nursery.start_soon(part)
        if pings:
            nursery.start_soon(watch)
        try:
            farewell = await _read(connection, client)
        except ConnectionLost:
            pass
        except WireError as error:
            failure = error
        scope.cancel()
    if failure:
        raise failure
    return farewell


async def _read(connection: Connection, client: Client) -> Bye:
    while True:
        client.wake()
        while client.backed_up:
            await client.changed()
        match message := await connection.receive():
            case Bye():
                return message
            case Welcome():
                raise WireError("a second welcome")
            case Hint() if not is_playable(message.move, client.session.update):
                message = None
        client.session.receive(message, trio.current_time())
