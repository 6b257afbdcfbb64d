"""What a client keeps between runs: the token of each seat it has, and recent addresses.

A running client locks its ticket, so that a second player on the same machine gets a seat of their
own. The lock dies with the process, so the same command after a crash gets the seat back.
"""

import os
import secrets
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from durak_net.store import private
from durak_net.store.folders import data_folder
from durak_net.text import clean
from durak_net.wire.room import Secret

_TICKETS_KEPT = 50
_ADDRESSES_KEPT = 5
_MOST_BYTES = 4096

_Stored = TypeVar("_Stored")


class _Stub(msgspec.Struct):
    format: Literal[1]
    token: Secret
    name: str
    watch: bool
    shell: int  # tells apart two players who both use the default name


class _Recent(msgspec.Struct):
    format: Literal[1]
    addresses: list[str]


class Ticket:
    def __init__(self, table: str, name: str, watch: bool) -> None:
        self.token: str | None = None
        self._name, self._watch = name, watch
        self._path = _folder() / f"{table}-{secrets.token_hex(4)}.ticket"
        self._lock: FileIO | None = None
        mine = [
            (path, stub)
            for path in private.newest_first(_folder(), f"{table}-*.ticket")
            if (stub := _read(path, _Stub)) and (stub.name, stub.watch) == (name, watch)
        ]
        for path, stub in sorted(mine, key=lambda pair: pair[1].shell != os.getppid()):
            with suppress(OSError):
                if lock := private.claim(path):
                    self.token, self._path, self._lock = stub.token, path, lock
                    break

    def keep(self, token: str) -> None:
        """Raises OSError."""
        self.token = token
        self._lock = self._lock or private.claim(self._path)
        stub = _Stub(1, token, self._name, self._watch, os.getppid())
        private.replace_private(self._path, msgspec.json.encode(stub))
        for old in private.newest_first(_folder(), "*.ticket")[_TICKETS_KEPT:]:
            if lock := private.claim(old):
                private.discard(old, lock)

    def tear_up(self) -> None:
        with suppress(OSError):
            private.discard(self._path, self._lock)

    def release(self) -> None:
        if self._lock:
            self._lock.close()


def has_ticket(table: str) -> bool:
    return bool(private.newest_first(_folder(), f"{table}-*.ticket"))


def recent_addresses() -> list[str]:
    recent = _read(_folder() / "recent.json", _Recent)
    return [clean(address) for address in recent.addresses] if recent else []


def remember_address(address: str) -> None:
    addresses = list(dict.fromkeys([address, *recent_addresses()]))[:_ADDRESSES_KEPT]
    with suppress(OSError):
        data = msgspec.json.encode(_Recent(1, addresses))
        private.replace_private(_folder() / "recent.json", data)


def _folder() -> Path:
    return data_folder() / "tickets"


def _read(path: Path, kind: type[_Stored]) -> _Stored | None:
    try:
        with path.open("rb") as file:
            return msgspec.json.decode(file.read(_MOST_BYTES), type=kind)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
