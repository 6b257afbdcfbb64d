"""A byte stream within this process, so that the host's own player needs no port."""

import trio

_CHUNKS = 16


class Pipe(trio.abc.Stream):
    def __init__(
        self, outgoing: trio.MemorySendChannel[bytes], incoming: trio.MemoryReceiveChannel[bytes]
    ) -> None:
        self._outgoing = outgoing
        self._incoming = incoming
        self._rest = b""

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self._outgoing.send(bytes(data))

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        data = self._rest or await anext(self._incoming, b"")
        size = max_bytes or len(data)
        self._rest = data[size:]
        return data[:size]

    async def aclose(self) -> None:
        self._outgoing.close()
        await self._incoming.aclose()


def pipe_pair() -> tuple[Pipe, Pipe]:
    send_left, receive_left = trio.open_memory_channel[bytes](_CHUNKS)
    send_right, receive_right = trio.open_memory_channel[bytes](_CHUNKS)
    return Pipe(send_right, receive_left), Pipe(send_left, receive_right)
