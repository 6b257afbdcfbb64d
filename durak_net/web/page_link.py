"""A page's connection to the table, with the page's own messages answered on the way."""

from contextlib import suppress
from typing import Any, get_args

import msgspec
import trio

from durak_net.host.transport import GONE
from durak_net.score.score import Score
from durak_net.web.messages import AskScore, FromPage, Pack, Packed, Speak, Unpack, Unpacked
from durak_net.web.parcels import Parcels
from durak_net.web.presenting import Presenting
from durak_net.web.scoring import PageScore
from durak_net.web.visitors import Visitor
from durak_net.web.websocket import WebSocket
from durak_net.web.wording import page_json
from durak_net.wire.commands import Message, Pong
from durak_net.wire.frames import WireError
from durak_net.wire.host_messages import GameRecord, Update, Welcome

MOVING_TIME = 4  # a page that has packed is not called away while its next one loads
_OWN_TYPES = [kind.__struct_config__.tag for kind in get_args(FromPage)]


class PageLink:
    """A `Transport`."""

    def __init__(
        self,
        socket: WebSocket,
        visitor: Visitor,
        parcels: Parcels,
        nursery: trio.Nursery,
    ) -> None:
        """The caller cancels the nursery when the connection ends."""
        self._socket, self._parcels, self._nursery = socket, parcels, nursery
        self.person = visitor.person
        self._presenting = Presenting()
        self.token: str | None = None  # of its place, once it has been welcomed
        self.password: str | None = None  # said for a person who need not type it
        self._code: str | None = None
        self._score: PageScore | None = None

    def show_score(self, score: Score) -> None:
        self._score = PageScore(score)

    async def receive(self) -> Any:
        try:
            value = await self._socket.receive()
        except (EOFError, *GONE):
            await trio.sleep(MOVING_TIME if self._code else 0)
            raise
        # Our own page asks after every silent second, and does not mind what its answer overtakes.
        if self.token and self._presenting.language and value == {"type": "ping"}:
            if rest := self.send_nowait(self._socket.encode(Pong())):
                await self.send(rest)
            return {"type": "pong"}
        if isinstance(value, dict) and value.get("type") == "hello":
            if self.person.games.exists():
                strength = await trio.to_thread.run_sync(self.person.strength)
                value["rating"] = msgspec.to_builtins(strength)
            return value | {"password": self.password or value.get("password")}
        if not isinstance(value, dict) or value.get("type") not in _OWN_TYPES:
            return value
        try:
            await self._answer(msgspec.convert(value, FromPage))
        except msgspec.ValidationError as error:
            raise WireError(str(error)) from None
        # The table counts either against the rate, and as a sign of life. Its answer to a ping
        # brings the words in a new language with it, in their right place among the updates.
        return {"type": "ping" if value["type"] == "speak" and self.token else "pong"}

    def encode(self, message: Message) -> bytes:
        if isinstance(message, Welcome):
            self.token = message.token
        elif isinstance(message, GameRecord):
            self._nursery.start_soon(self._keep, message.text)
        beside: list[Message | None] = [self._presenting.after(message)]
        # Only our own page says its language, and only it knows these messages.
        if isinstance(message, Update) and self._score and (language := self._presenting.language):
            beside.append(self._score.after(message, language))
        return self._socket.encode(message) + b"".join(self._framed(one) for one in beside if one)

    def send_nowait(self, data: bytes) -> bytes:
        if not self._socket.send_nowait(data):
            return data
        if self._socket.unsent:
            self._nursery.start_soon(self._finish_sending)
        return b""

    async def send(self, data: bytes) -> None:
        try:
            await self._socket.send(data)
        except GONE:
            if not self._code:
                raise

    async def _finish_sending(self) -> None:
        with suppress(*GONE):  # The reader meets the same failure, and ends the connection.
            await self._socket.send(b"")

    async def _keep(self, record: str) -> None:
        with trio.CancelScope(shield=True):  # The last game's record comes just before the end.
            await trio.to_thread.run_sync(self.person.keep_game, record)

    async def _answer(self, message: FromPage) -> None:
        match message:
            case Speak(language):
                self._presenting.speak(language)
            case AskScore() if self.token and self._score:
                await self._tell(self._score.shown(self.token, self._presenting.language or "en"))
            case Pack(parcel) if self.token and not self._code:
                self._code = self._parcels.keep(parcel)
                await self._tell(Packed(self._code))
            case Unpack(code):
                await self._tell(Unpacked(self._parcels.take(code)))

    async def _tell(self, message: Message) -> None:
        await self.send(self._framed(message))

    def _framed(self, message: Message) -> bytes:
        return self._socket.frame(page_json(message, self._presenting.language or "en"))
