"""An heir's port: open while this guest is the heir, and the table's own once it takes over."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
import trio

from durak_net.client.client import Client
from durak_net.client.remote import Remote
from durak_net.errors import Problem
from durak_net.host.transport import GONE, Transport
from durak_net.i18n import _
from durak_net.launch.port import Port
from durak_net.wire import limits
from durak_net.wire.codes import Farewell
from durak_net.wire.commands import Call, GivePad, Listening, Message
from durak_net.wire.frames import WireError, client_message
from durak_net.wire.host_messages import BeHeir, Bye


class Standby:
    def __init__(self, client: Client, remote: Remote, nursery: trio.Nursery) -> None:
        """The port is served in `nursery`, which outlives this guest's becoming the host."""
        self._client, self._remote, self._nursery = client, remote, nursery
        self._heirship = client.session.heirship
        self._explained = self._opened = False
        self.port: Port | None = None

    async def until_opened(self) -> None:
        """Open and close the port as the host asks, until the table is this program's."""
        client, offer = self._client, None
        while not self._heirship.opened:
            if self._heirship.offer is not offer:
                offer = self._heirship.offer
                await self.close()
                if offer and offer is self._heirship.offer:
                    client.session.outbox.append(Listening(self._open(offer)))
                    client.wake()
            elif client.wish == "open-here":
                client.wish = None
                self._reopen()
            else:
                await client.changed()
        self._opened = True

    async def close(self) -> None:
        if port := self.port:
            self.port = None
            await port.close()

    def _open(self, offer: BeHeir) -> int:
        bind = None if offer.everywhere else self._remote.own_address
        # The host's own number is likeliest to be let through a firewall.
        for number in (offer.port if offer.port < 65536 else 0, 0):
            with suppress(Problem):
                table, search = self._heirship.table, self._remote.search
                self.port = self.port or Port(bind, number, table, search, self._client.warn)
        if not self.port:
            return 0
        self.port.server.attach = self._answer
        self._nursery.start_soon(self.port.serve)
        if not self._explained:
            self._explained = True
            sentence = _(
                "You are the heir: if the host is lost, play goes on here. Port {port} is open "
                "for that, so a firewall may ask. To decline, join with --no-heir."
            )
            self._client.warn(sentence.format(port=self.port.number))
        return self.port.number

    def _reopen(self) -> None:
        session = self._client.session
        locked = session.update and session.update.room.locked
        # Who does not know the password gets a new one, and is shown it with the controls.
        password = session.hello.password or secrets.token_hex(3)
        try:
            self._heirship.reopen(password if locked else None)
        except WireError:
            self._client.warn(_("The copy of the table is damaged, so it cannot be opened here."))

    async def _answer(
        self, transport: Transport, address: str, greeted: Callable[[], None]
    ) -> None:
        heirship, port = self._heirship, self.port
        with suppress(EOFError, WireError, *GONE):
            first = client_message(await transport.receive())
            if not (self._opened or heirship.opened):
                await self._stand_by(transport, first)
            if (self._opened or heirship.opened) and port:
                await port.taken_over.wait()
                await port.server.attach(_Again(transport, first), address, greeted)

    async def _stand_by(self, transport: Transport, call: Message) -> None:
        heirship = self._heirship
        if not isinstance(call, Call) or call.table != heirship.table:
            await transport.send(transport.encode(Bye(Farewell.TIMEOUT, limits.VERSION)))
            return

        async def unless_the_host_is_back() -> None:
            while heirship.answer(call).wants_pad:
                await self._client.changed()
            nursery.cancel_scope.cancel()

        await transport.send(transport.encode(heirship.answer(call)))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(unless_the_host_is_back)
            with suppress(EOFError, WireError, *GONE):
                if isinstance(pad := client_message(await transport.receive()), GivePad):
                    heirship.take(call, pad)
                    self._client.wake()
            nursery.cancel_scope.cancel()


class _Again:
    """A transport that gives its first message once more, for the table."""

    def __init__(self, transport: Transport, first: Message) -> None:
        self._transport, self._first = transport, [msgspec.to_builtins(first)]
        self.encode, self.send = transport.encode, transport.send

    async def receive(self) -> Any:
        return self._first.pop() if self._first else await self._transport.receive()
