"""Carries a page's token and preferences to the origin of a table's new host.

A browser can hand another origin nothing but a URL, which its history keeps. So the URL holds only
a code that works once, and not for long.
"""

import secrets

import trio

PARCEL_TIME = 60
MOST_PARCELS = 64


class Parcels:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[float, str]] = {}  # oldest first

    def keep(self, parcel: str) -> str:
        if len(self._kept) >= MOST_PARCELS:
            del self._kept[next(iter(self._kept))]
        code = secrets.token_urlsafe(16)
        self._kept[code] = trio.current_time() + PARCEL_TIME, parcel
        return code

    def take(self, code: str) -> str | None:
        expiry, parcel = self._kept.pop(code, (0, None))
        return parcel if trio.current_time() < expiry else None
