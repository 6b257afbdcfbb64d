"""How many connections may be asking for the page at once, apart from those of the players."""

from collections.abc import Iterator
from contextlib import contextmanager

import trio

CONNECTIONS = 96
CONNECTIONS_PER_ADDRESS = 48  # a browser opens six


class Budget:
    """When it is full the oldest connection goes, so idle ones cannot keep a phone out."""

    def __init__(self) -> None:
        self._addresses: dict[trio.CancelScope, str] = {}  # oldest first

    @contextmanager
    def place(self, address: str) -> Iterator[None]:
        """The block is cancelled if its place is needed."""
        alike = [scope for scope, other in self._addresses.items() if other == address]
        if len(alike) >= CONNECTIONS_PER_ADDRESS:
            self._evict(alike[0])
        elif len(self._addresses) >= CONNECTIONS:
            self._evict(next(iter(self._addresses)))
        with trio.CancelScope() as scope:
            self._addresses[scope] = address
            try:
                yield
            finally:
                self._addresses.pop(scope, None)

    def _evict(self, scope: trio.CancelScope) -> None:
        del self._addresses[scope]
        scope.cancel()
