"""A listening socket and its server, which may be opened before there is a table behind them."""

from collections.abc import Callable
from functools import cache, partial
from ipaddress import ip_address

import trio

from durak_net.client.address import spell_address, with_port
from durak_net.client.client import Invitation
from durak_net.host.beacon import answer_searches
from durak_net.host.runner import Runner
from durak_net.host.server import Server, listen
from durak_net.host.transport import BrowserHandler
from durak_net.interfaces import lan_addresses
from durak_net.launch.lookout import look


class Port:
    def __init__(
        self,
        bind: str | None,
        number: int,
        table: str,
        search: tuple[str, ...],
        warn: Callable[[str], None],
    ) -> None:
        """Raises `Problem`. `search` is where its table is to look for rivals."""
        listening = listen(bind, number)
        self.bind, self._search = bind, search
        self._bound: str = listening.getsockname()[0]
        self.number: int = listening.getsockname()[1]
        self.server = Server(cache(partial(_browser_handler, table)), warn)
        self.taken_over = trio.Event()  # a table is behind it
        self._listening = listening
        self._life, self._closed = trio.CancelScope(), trio.Event()

    async def serve(self) -> None:
        try:
            with self._listening, self._life:
                await self.server.serve(self._listening)
        finally:
            self._closed.set()

    async def close(self) -> None:
        """Once `serve` has been started. It ends every connection, and frees the number."""
        self._life.cancel()
        with trio.CancelScope(shield=True):
            await self._closed.wait()

    def put_behind(self, runner: Runner, nursery: trio.Nursery) -> Invitation:
        live = runner.table.live
        charter, bound = live.state.charter, ip_address(self._bound)
        self.server.attach = runner.attach
        if not charter.web:
            self.server.browsers = None
        runner.look = partial(look, runner, ("127.0.0.1",) if bound.is_loopback else self._search)
        if not charter.hidden:
            nursery.start_soon(answer_searches, self._bound, runner.table.listing)
        self.taken_over.set()
        hosts = (lan_addresses() or ["127.0.0.1"]) if bound.is_unspecified else [self._bound]
        live.addresses = set(hosts)
        return Invitation(
            addresses=tuple(spell_address(host, self.number) for host in hosts),
            link=f"http://{with_port(hosts[0], self.number)}/" if charter.web else None,
        )


def _browser_handler(table: str) -> BrowserHandler:
    from durak_net.web.server import browser_handler

    return browser_handler(table)
