"""A place at a table, as a front end uses it. `launch.sit_down` makes one."""

from typing import Literal, Self

import trio
from msgspec import Struct
from msgspec.structs import replace

from durak_net.client.events import Answered, Ended, LinkState, News, Trouble
from durak_net.client.session import Session, play_command
from durak_net.engine.moves import Move
from durak_net.text import clean
from durak_net.wire.codes import Refusal
from durak_net.wire.commands import Command, Leave, Say
from durak_net.wire.frames import fits
from durak_net.wire.host_messages import Update
from durak_net.wire.room import MOST_COUNT

_MOST_UNREAD = 64


class Invitation(Struct, frozen=True):
    """How friends reach a table that this program hosts."""

    addresses: tuple[str, ...]  # what follows `durak join`, the likeliest first
    link: str | None  # for a browser


class Client:
    """Read it with `async for news in client`; the first is an `Update` and the last `Ended`.

    The methods that are not async never block, so key handlers may call them.
    """

    def __init__(self, session: Session, *, solo: bool = False) -> None:
        self.session = session  # has the latest `update`, the `chat` and the `link`
        self.solo = solo
        self.invitation: Invitation | None = None  # while this program is the host
        self.wish: Literal["hand-over", "detach", "open-here"] | None = None
        self.leaving = False
        self.ended: Ended | None = None
        self._changed = trio.lowlevel.ParkingLot()

    def send(self, command: Command) -> None:
        """One `Answered` follows in the news."""
        if isinstance(command, Say):
            command = Say(clean(command.text))
        if fits(replace(command, id=MOST_COUNT)):
            self.session.send(command)
        else:
            self.session.news.append(Answered(command, Refusal.BAD_COMMAND))
        self.wake()

    def play(self, move: Move, seen: Update) -> None:
        """`seen` is the update that was on the screen when the player chose."""
        self.send(play_command(move, seen))

    def leave(self) -> None:
        """Give the seat up; if this program is the host, close the table. `Ended` follows.

        Leaving `sit_down` without this counts as a dropped connection, and the seat is kept.
        """
        self.leaving = True
        self.session.heirship.forget()
        if self.session.link is not LinkState.DOWN:
            self.session.send(Leave())
        self.wake()

    @property
    def heir(self) -> str | None:
        """The name of the guest who would take the table over."""
        return self.session.update.room.heir_name if self.session.update else None

    def hand_over(self) -> None:
        """As the host, leave the table to the heir. `Ended` follows, or `Trouble` if it fails."""
        self.wish = "hand-over"
        self.wake()

    def detach(self) -> None:
        """As the host, give the seat up and go on serving. `Ended` follows, with `detached`."""
        self.wish = "detach"
        self.wake()

    def open_here(self) -> None:
        """After `Stranded`: serve the table here, with the tally kept and a new deal."""
        self.wish = "open-here"
        self.wake()

    def warn(self, text: str) -> None:
        self.session.news.append(Trouble(text))
        self.wake()

    def end(self, ended: Ended) -> None:
        if not self.ended:
            self.ended = ended
            self.session.news.append(ended)
            self.wake()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> News:
        await trio.lowlevel.checkpoint_if_cancelled()
        while not self.session.news:
            if self.ended:
                raise StopAsyncIteration
            await self.changed()
        if self.backed_up:
            self.wake()  # the reader runs after the line below has made room
        return self.session.news.popleft()

    @property
    def backed_up(self) -> bool:
        """The front end is behind, so nothing more is read from the host for now."""
        return len(self.session.news) >= _MOST_UNREAD

    def wake(self) -> None:
        self._changed.unpark_all()

    async def changed(self) -> None:
        await self._changed.park()
