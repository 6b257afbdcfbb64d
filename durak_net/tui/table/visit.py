"""One player's stay at a table: what its panels and menus read, and how they reach the host."""

from collections.abc import AsyncIterator, Iterable, Sequence
from functools import partial
from typing import Protocol

import trio

from durak_net.client.client import Invitation
from durak_net.client.events import LinkState, News
from durak_net.engine.moves import Move
from durak_net.i18n import _, ngettext
from durak_net.tui.kit.canvas import Styled
from durak_net.tui.kit.shell import Screen, Shell
from durak_net.tui.kit.theme import Theme
from durak_net.tui.table.follower import Follower
from durak_net.wire.codes import Refusal
from durak_net.wire.commands import Command
from durak_net.wire.host_messages import Update
from durak_net.wire.room import ChatLine
from durak_net.words.refusals import refusal_text

_MISHAP_STAYS = 3.0  # seconds


class TableClient(Protocol):
    """As much of `client.Client` as a table needs. A `play` must be followed by an `Answered`."""

    solo: bool
    invitation: Invitation | None

    def send(self, command: Command) -> None: ...
    def play(self, move: Move, seen: Update) -> None: ...
    def leave(self) -> None: ...
    def __aiter__(self) -> AsyncIterator[News]: ...


class Visit:
    def __init__(self, screen: Screen, client: TableClient, chat: Iterable[ChatLine]) -> None:
        self.screen = screen
        self.client = client
        self.follower = Follower(chat)
        self.title = ""
        self.coaching: Sequence[Styled] = ()
        self.resumable = False  # a game that is left is saved
        self.told: tuple[str, bool] | None = None
        self.pause = trio.CancelScope()  # while a finished bout is held in view

    @property
    def shell(self) -> Shell:
        return self.screen.shell

    @property
    def update(self) -> Update:
        assert self.follower.update, "there is no panel before the first update"
        return self.follower.update

    @property
    def in_control(self) -> bool:
        return self.update.room.controls == self.update.you.person

    def send(self, command: Command) -> None:
        self.told = None
        self.client.send(command)

    def play(self, move: Move) -> None:
        self.told = None
        self.client.play(move, self.update)

    def tell(self, text: str, *, good: bool = False) -> None:
        """Show a sentence until the next move."""
        self.told = text, good

    def refuse(self, refusal: str) -> None:
        self.tell(refusal_text(refusal))
        if refusal in (Refusal.TABLE_CHANGED, Refusal.TOO_LATE):
            self.screen.spawn(partial(self._fade, self.told))  # it hides what can be done now

    async def _fade(self, told: tuple[str, bool] | None) -> None:
        await trio.sleep(_MISHAP_STAYS)
        if self.told is told:
            self.told = None

    def skip_pause(self) -> None:
        self.pause.cancel()

    def alert(self, theme: Theme) -> Styled | None:
        if self.follower.link is not LinkState.UP:
            lost = _("The connection is lost. Reconnecting…")
            silent = _("The host is not answering. Waiting…")
            trouble = lost if self.follower.link is LinkState.DOWN else silent
            return Styled(f" {trouble} ", theme.urgent)
        if self.told:
            return Styled(self.told[0], theme.good if self.told[1] else theme.bad)
        return None

    def aside(self) -> str:
        room = self.update.room
        watching = ngettext("{count} watching", "{count} watching", len(room.watchers))
        parts = [
            watching.format(count=len(room.watchers)) if room.watchers else "",
            _("game {number}").format(number=room.game) * (room.game > 0 and not self.coaching),
            _("? help"),
        ]
        return " · ".join(filter(None, parts))

    def open_guide(self) -> None:
        self.shell.push(self.shell.opener.guide(self.update.room.setup.options))

    def leave(self) -> None:
        self.client.leave()
        self.skip_pause()
