"""The terminal's own thread: prompt-toolkit writes finished canvases there, and reads keys.

A write can block for as long as a link stalls or text is selected in a Windows console. So this
thread touches no screen, and nothing that plays the game ever waits for it.
"""

import asyncio
import functools
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from prompt_toolkit.application import Application, application, run_in_terminal
from prompt_toolkit.data_structures import Point
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent, merge_key_bindings
from prompt_toolkit.key_binding.bindings.cpr import load_cpr_bindings
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, WritePosition
from prompt_toolkit.layout.screen import Screen as Cells
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth

from durak_net.tui.kit.canvas import Canvas, Size
from durak_net.tui.kit.shell import Shell
from durak_net.tui.terminal.keyboard import Keyboard
from durak_net.tui.terminal.windows import use_last_column

_WINDOWS = sys.platform == "win32"
_WHEEL = {MouseEventType.SCROLL_UP: "wheelup", MouseEventType.SCROLL_DOWN: "wheeldown"}
_FROZEN = 3.0  # seconds for one frame, after which the keys that piled up were pressed blind
_PILE_READ = 0.1  # seconds to read them
_char = functools.lru_cache(maxsize=4096)(Char)
# An application builds some 600 emacs and vi keys, slowly, for buffers that we never give focus.
vars(application)["load_key_bindings"] = lambda: merge_key_bindings(
    [load_mouse_bindings(), load_cpr_bindings()]
)


class Post(Protocol):
    """Has a call made in the shell's thread."""

    def __call__(self, call: Callable[..., object], *args: object) -> None: ...


class Display(Window):
    """The application's one window. Its public methods are for the shell's thread."""

    def __init__(self, shell: Shell, post: Post) -> None:
        super().__init__()
        self.failure: BaseException | None = None
        self._shell, self._post = shell, post
        self._keyboard = Keyboard()
        self._frame: tuple[Canvas, Callable[[], None]] | None = None
        self._writing: tuple[Canvas, Callable[[], None]] | None = None
        self._writing_since = self._deaf_until = 0.0
        # The usual loop of Windows would take the signal wakeup that trio needs.
        self._loop = asyncio.SelectorEventLoop()
        self._loop.set_exception_handler(lambda _loop, news: self._fail(news.get("exception")))
        self._app: Application[None] = Application(
            Layout(self),
            key_bindings=self._bindings(),
            full_screen=True,
            mouse_support=True,
            # The theme honours NO_COLOR; a QR code needs its black and white all the same.
            color_depth=ColorDepth.DEPTH_8_BIT if os.environ.get("NO_COLOR") else None,
            include_default_pygments_style=False,
            max_render_postpone_time=None,
            terminal_size_polling_interval=0.5 if _WINDOWS else None,  # elsewhere, SIGWINCH
            after_render=self._written,
        )
        self._app.ttimeoutlen = 0.05  # or Esc takes half a second
        self._unused_columns = use_last_column(self._app.output)
        rows, columns = self._app.output.get_size()
        shell.size = self._size = Size(columns + self._unused_columns, rows)
        running = self._loop.create_task(self._run())
        self._thread = threading.Thread(
            target=self._loop.run_until_complete, args=[running], daemon=True
        )

    def start(self) -> None:
        self._thread.start()

    def show(self, canvas: Canvas, shown: Callable[[], None]) -> None:
        self._frame = canvas, shown
        self.refresh()

    def refresh(self) -> None:
        self._app.invalidate()

    def bell(self) -> None:
        self._loop.call_soon_threadsafe(self._app.output.bell)

    def step_aside(self, meanwhile: Callable[[], object]) -> None:
        """Give the terminal back to the user's shell while this runs in the display's thread."""
        context = self._app.context
        self._loop.call_soon_threadsafe(run_in_terminal, meanwhile, context=context)

    def stop(self, patience: float | None) -> bool:
        """Restore the terminal. False means that it stayed blocked for so many seconds."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._fail, None)
            self._thread.join(patience)
        if not self._thread.is_alive():
            self._loop.close()
        return self._loop.is_closed()

    async def _run(self) -> None:
        try:
            await self._app.run_async(set_exception_handler=False, handle_sigint=False)
        except Exception as error:
            self._fail(error)
        self._post(self._shell.wind_up, 1)

    def _fail(self, error: BaseException | None) -> None:
        if not isinstance(error, OSError | EOFError):  # which only say that the terminal has gone
            self.failure = self.failure or error
        if self._app.future and not self._app.future.done():
            self._app.exit()

    def _bindings(self) -> KeyBindings:
        bindings, now = KeyBindings(), self._loop.time
        (mouse,) = load_mouse_bindings().get_bindings_for_keys((Keys.Vt100MouseEvent,))

        def press(keys: list[str]) -> None:
            for key in keys:
                self._hear(self._shell.press, key)

        # NotImplemented tells prompt-toolkit that there is nothing to redraw yet.
        @bindings.add(Keys.Any)
        @bindings.add(Keys.Escape, eager=True)
        def key(event: KeyPressEvent) -> Any:
            press(self._keyboard.feed(event.data, now()))
            self._loop.call_soon(lambda: press(self._keyboard.pause(now())))
            return NotImplemented

        @bindings.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> Any:
            return self._hear(self._shell.paste, event.data)

        @bindings.add(Keys.Vt100MouseEvent)
        def report(event: KeyPressEvent) -> Any:
            with suppress(KeyError, ValueError):  # it only looked like the mouse
                mouse.handler(event)
            return NotImplemented

        return bindings

    def _on_mouse(self, event: MouseEvent) -> Any:
        if event.event_type in _WHEEL:
            return self._hear(self._shell.press, _WHEEL[event.event_type])
        if event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT:
            return self._hear(self._shell.click, *event.position)
        return NotImplemented

    def _hear(self, handle: Callable[..., object], *args: object) -> Any:
        if self._loop.time() >= self._deaf_until or args == ("interrupt",):
            self._post(handle, *args)
        return NotImplemented

    def _written(self, _app: object) -> None:
        if self._writing:
            self._post(self._writing[1])
            if self._loop.time() - self._writing_since > _FROZEN:
                self._deaf_until = self._loop.time() + _PILE_READ

    def write_to_screen(
        self,
        screen: Cells,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, screen.height = write_position.width + self._unused_columns, write_position.height
        if (size := Size(width, screen.height)) != self._size:
            self._size = size
            self._post(self._shell.resize, size)
        self._writing, self._writing_since = self._frame, self._loop.time()
        canvas = self._writing[0] if self._writing else None
        caret = None
        if canvas and (canvas.width, canvas.height) == size:
            for y, (chars, styles) in enumerate(zip(canvas.chars, canvas.styles, strict=True)):
                screen.data_buffer[y].update(_cells(tuple(chars), tuple(styles)))
            caret = canvas.caret
        screen.show_cursor = caret is not None
        screen.set_cursor_position(self, Point(*caret or (0, 0)))
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, screen.height, self._on_mouse)


@functools.lru_cache(maxsize=256)
def _cells(chars: tuple[str, ...], styles: tuple[str, ...]) -> dict[int, Char]:
    """A row by column. Most rows are as in the last frame, and blanks would only slow the diff."""
    cells = enumerate(zip(chars, styles, strict=True))
    return {x: _char(*cell) for x, cell in cells if cell != (" ", "")}
