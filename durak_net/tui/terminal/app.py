"""Puts a shell on a real terminal. The only module that knows prompt-toolkit or asyncio.

prompt-toolkit runs on asyncio, so trio runs as a guest on its loop: one thread and no locks. Keys
cross to trio through a channel. When either side ends, the other is ended and waited for.
"""

import asyncio
import contextlib
import functools
import math
import os
import signal
import sys
from collections.abc import Callable
from typing import Any

import trio
from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, WritePosition
from prompt_toolkit.layout.screen import Screen as Cells
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from durak_net.tui.kit.canvas import Size
from durak_net.tui.kit.shell import Screen, Shell

_PLAIN_KEYS = "left right up down escape tab backspace delete home end pageup pagedown enter"
_KEYS = {key: key for key in _PLAIN_KEYS.split()} | {
    "c-j": "enter",
    "s-tab": "backtab",
    "c-u": "clear",
    "f1": "f1",
    "c-c": "interrupt",
    "<sigint>": "interrupt",
    "<scroll-up>": "wheelup",
    "<scroll-down>": "wheeldown",
}
_WHEEL = {MouseEventType.SCROLL_UP: "wheelup", MouseEventType.SCROLL_DOWN: "wheeldown"}
_char = functools.lru_cache(maxsize=4096)(Char)


class Terminal(Window):
    """The one window of the application, which copies the shell's canvas cell by cell."""

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._send, self._receive = trio.open_memory_channel[Callable[[], None]](math.inf)
        self._app: Application[None] = Application(
            Layout(self),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            # The theme honours NO_COLOR; a QR code needs its black and white all the same.
            color_depth=ColorDepth.DEPTH_8_BIT if os.environ.get("NO_COLOR") else None,
            include_default_pygments_style=False,
        )
        self._app.ttimeoutlen = 0.05  # or Esc takes half a second
        self._failure: BaseException | None = None
        self._app.after_render += self._after_render
        shell.first_frame = trio.Event()
        shell.redraw = self._app.invalidate
        shell.bell = self._app.output.bell

    def run(self, first: Callable[[], Screen]) -> int:
        asyncio.run(self._run_both(first))
        failure = self._failure
        while isinstance(failure, BaseExceptionGroup) and len(failure.exceptions) == 1:
            failure = failure.exceptions[0]
        if failure:
            raise failure
        return self._shell.status

    async def _run_both(self, first: Callable[[], Screen]) -> None:
        loop = asyncio.get_running_loop()
        trio_done = asyncio.Event()

        def done(outcome: Any) -> None:
            try:
                outcome.unwrap()
            except BaseException as error:
                self._failure = self._failure or error
            trio_done.set()
            self._close_app()

        def start_trio() -> None:
            trio.lowlevel.start_guest_run(
                self._serve,
                first,
                run_sync_soon_threadsafe=loop.call_soon_threadsafe,
                run_sync_soon_not_threadsafe=loop.call_soon,
                done_callback=done,
                host_uses_signal_set_wakeup_fd=sys.platform != "win32",
            )
            started.set()

        started = asyncio.Event()
        loop.set_exception_handler(self._on_loop_error)
        if sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
                loop.add_signal_handler(number, self._in_trio, self._shell.exit, 128 + number)
        try:
            await self._app.run_async(pre_run=start_trio, set_exception_handler=False)
        except (EOFError, OSError):  # the terminal has been closed
            self._shell.status = self._shell.status or 1
        except Exception as error:
            self._failure = error
        self._send.close()
        if started.is_set():
            await trio_done.wait()

    async def _serve(self, first: Callable[[], Screen]) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._take_input)
            await self._shell.serve(first())
            nursery.cancel_scope.cancel()

    async def _take_input(self) -> None:
        async for handle in self._receive:
            handle()
            await trio.lowlevel.checkpoint()  # a screen that has just been pushed starts to live
        self._shell.exit(self._shell.status)

    def _in_trio(self, handle: Callable[..., None], *args: object) -> Any:
        with contextlib.suppress(trio.ClosedResourceError):
            self._send.send_nowait(functools.partial(handle, *args))
        return NotImplemented  # tells prompt-toolkit that there is nothing to redraw yet

    def _after_render(self, _app: object) -> None:
        if self._shell.screens and not self._shell.first_frame.is_set():
            self._in_trio(self._shell.first_frame.set)

    def _close_app(self) -> None:
        if self._app.future and not self._app.future.done():
            self._app.exit()

    def _on_loop_error(self, _loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if not isinstance(error, OSError):  # which only says that the terminal has gone
            self._failure = self._failure or error
        self._close_app()

    def _bindings(self) -> KeyBindings:
        bindings, shell = KeyBindings(), self._shell

        def press(name: str) -> Callable[[KeyPressEvent], Any]:
            return lambda _event: self._in_trio(shell.press, name)

        for key, name in _KEYS.items():
            bindings.add(key, eager=True)(press(name))

        @bindings.add(Keys.Any)
        def character(event: KeyPressEvent) -> Any:
            typed = len(event.data) == 1 and event.data.isprintable()
            return self._in_trio(shell.press, event.data) if typed else NotImplemented

        @bindings.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> Any:
            return self._in_trio(shell.paste, event.data)

        return bindings

    def _on_mouse(self, event: MouseEvent) -> Any:
        if event.event_type in _WHEEL:
            return self._in_trio(self._shell.press, _WHEEL[event.event_type])
        if event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            return self._in_trio(self._shell.click, *event.position)
        return NotImplemented

    def write_to_screen(
        self,
        screen: Cells,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        canvas = self._shell.render(Size(width, height))
        for y, (chars, styles) in enumerate(zip(canvas.chars, canvas.styles, strict=True)):
            screen.data_buffer[y].update(enumerate(map(_char, chars, styles)))
        screen.height = height
        screen.show_cursor = canvas.caret is not None
        screen.set_cursor_position(self, Point(*canvas.caret or (0, 0)))
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._on_mouse)
