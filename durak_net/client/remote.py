"""A client of a table across the network: connects, explains failures, and comes back."""

import errno
import socket
from contextlib import suppress

import trio
from msgspec.structs import replace

from durak_net.client.address import is_loopback, spell_address
from durak_net.client.client import Client
from durak_net.client.connection import Connection, ConnectionLost, converse, greet
from durak_net.client.events import Ended
from durak_net.client.search import find_tables
from durak_net.client.tickets import Ticket, remember_address
from durak_net.errors import PasswordNeeded, Problem
from durak_net.i18n import _
from durak_net.wire import limits
from durak_net.wire.codes import Farewell
from durak_net.wire.commands import Ask
from durak_net.wire.frames import WireError
from durak_net.wire.host_messages import About, Bye
from durak_net.words.refusals import farewell_text

_FIRST_DIAL = 8
_REDIAL = 3
_REDIAL_PAUSE = 0.5
_FOR_GOOD = (Farewell.REMOVED, Farewell.FINISHED)


class Remote:
    def __init__(self, client: Client, host: str, port: int, search: tuple[str, ...]) -> None:
        self._client = client
        self._host, self._port, self._search = host, port, search
        self._loopback = is_loopback(host)
        self._table = ""
        self._connection: Connection | None = None
        self._ticket: Ticket | None = None

    async def join(self, choice: str | None, name_given: bool) -> None:
        """The first connection. Raises `Problem`."""
        session, address = self._client.session, spell_address(self._host, self._port)
        try:
            with trio.fail_after(_FIRST_DIAL):
                connection = await self._dial()
        except (OSError, UnicodeError, trio.TooSlowError) as error:
            raise Problem(_why_unreachable(error).format(address=address)) from None
        try:
            with trio.fail_after(limits.GREETING_TIME):
                about = await _ask(connection)
            if isinstance(about, Bye):
                raise self._refused(about)
            self._table = about.listing.table
            name, watch = session.hello.name, session.hello.watch
            self._ticket = Ticket(self._table, name, watch, choice=choice, name_given=name_given)
            session.hello = replace(session.hello, token=self._ticket.token)
            with trio.fail_after(limits.GIVE_UP_AFTER):
                bye = await greet(connection, session)
        except (ConnectionLost, WireError, trio.TooSlowError):
            sentence = _(
                "Something answers at {address}, but it is not a working Durak table. "
                "Check the address and the port with the host."
            )
            raise Problem(sentence.format(address=address)) from None
        if bye:
            raise self._refused(bye)
        remember_address(address)
        self._keep_token()

    async def stay(self) -> None:
        """Talk to the host, reconnecting whenever the link dies, until the client has ended."""
        client = self._client
        try:
            while not client.ended:
                assert self._connection
                bye = await converse(self._connection, client, pings=True)
                if client.leaving:  # the ticket is kept, for coming back to the same name and tally
                    client.end(Ended(farewell_text(Farewell.LEFT), failed=False))
                elif bye and bye.reason != Farewell.TIMEOUT:
                    self._part(bye)
                else:
                    client.session.disconnected()
                    client.wake()
                    await self._come_back()
        except WireError:
            sentence = _(
                "The host sent something that makes no sense. Update both, and join again."
            )
            client.end(Ended(sentence, failed=True))

    async def keep_ticket(self) -> None:
        """A ticket names its seat and its owner as the table does, and both can change."""
        while True:
            self._keep_token()
            await self._client.changed()

    async def close(self) -> None:
        if self._ticket:
            self._ticket.release()
        await self._hang_up()

    async def _hang_up(self) -> None:
        if self._connection:
            await trio.aclose_forcefully(self._connection.stream)

    async def _dial(self) -> Connection:
        await self._hang_up()
        stream = await trio.open_tcp_stream(self._host, self._port)
        self._connection = Connection(stream)
        self._loopback = is_loopback(stream.socket.getpeername()[0])
        return self._connection

    async def _come_back(self) -> None:
        client = self._client

        async def unless_leaving() -> None:
            while not client.leaving:
                await client.changed()
            client.end(Ended(farewell_text(Farewell.LEFT), failed=False))
            nursery.cancel_scope.cancel()

        with trio.move_on_after(limits.RECONNECT_FOR) as patience:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(unless_leaving)
                await trio.sleep(_REDIAL_PAUSE / 5)
                while not await self._try_again():
                    client.session.disconnected()
                    await trio.sleep(_REDIAL_PAUSE)
                nursery.cancel_scope.cancel()
        if patience.cancelled_caught:
            sentence = _("The host has been gone for half an hour. Join again when it is back.")
            client.end(Ended(sentence, failed=True))

    async def _try_again(self) -> bool:
        """Whether the matter is settled: the client is back, or has ended."""
        table = None
        with suppress(OSError, ConnectionLost, WireError, trio.TooSlowError):
            with trio.fail_after(_REDIAL):
                connection = await self._dial()
                about = await _ask(connection)
            table = about.listing.table if isinstance(about, About) else None
            if table == self._table:
                with trio.fail_after(limits.GIVE_UP_AFTER):
                    bye = await greet(connection, self._client.session)
                if bye is None:
                    self._keep_token()
                elif bye.reason != Farewell.TIMEOUT:
                    self._part(bye)
                return bye is None or bool(self._client.ended)
        if table == self._table or await self._follow_table() or table is None:
            return False
        sentence = _("The host has opened a new table. Join again to sit down at it.")
        self._client.end(Ended(sentence, failed=True))
        return True

    async def _follow_table(self) -> bool:
        """Look for the table at another address."""
        with suppress(OSError, Problem):
            for found in [] if self._loopback else await find_tables(self._search):
                if found.listing.table == self._table:
                    self._host, self._port = found.address, found.port
                    return True
        return False

    def _keep_token(self) -> None:
        token, update = self._client.session.hello.token, self._client.session.update
        try:
            if self._ticket and token and update and not self._client.ended:
                self._ticket.keep(token, update.you.name, update.you.seat)
        except OSError as error:
            sentence = _(
                "Your seat cannot be remembered ({error}), so closing this window will lose it. "
                "Set DURAK_HOME to a folder you can write."
            )
            self._client.warn(sentence.format(error=error.strerror))

    def _refused(self, bye: Bye) -> Problem:
        if bye.reason == Farewell.VERSION:
            sentence = (
                _("The host has a newer durak-net: update yours, then join again.")
                if bye.version > limits.VERSION
                else _("The host has an older durak-net: ask them to update it.")
            )
            return Problem(sentence)
        if bye.reason != Farewell.PASSWORD:
            if self._ticket and bye.reason in _FOR_GOOD:
                self._ticket.tear_up()
            return Problem(farewell_text(bye.reason))
        if self._client.session.hello.password is None:
            return PasswordNeeded(_("This table is locked. Ask the host for its password."))
        return PasswordNeeded(farewell_text(bye.reason))

    def _part(self, bye: Bye) -> None:
        update = self._client.session.update
        at_rest = bye.reason == Farewell.CLOSED and update and update.room.phase != "playing"
        fine = at_rest or bye.reason in (Farewell.LEFT, Farewell.FINISHED)
        self._client.end(Ended(str(self._refused(bye)), failed=not fine))


async def _ask(connection: Connection) -> About | Bye:
    await connection.send(Ask())
    return await connection.expect(About)


def _why_unreachable(error: Exception) -> str:
    if isinstance(error, socket.gaierror | UnicodeError):
        return _("No machine is called {address}. Try the numbers on the host's screen instead.")
    causes = getattr(error.__cause__, "exceptions", [error.__cause__])
    if any(getattr(cause, "errno", None) == errno.ECONNREFUSED for cause in causes):
        return _("Nobody is hosting at {address}. Check the address, and that the table is open.")
    return _(
        "{address} does not answer. Check that both of you are on the same network, that it is "
        "not guest Wi-Fi, and that the host's firewall lets durak in."
    )
