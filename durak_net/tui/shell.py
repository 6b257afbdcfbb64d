"""The stack of screens, their trio tasks, and the keys that reach them.

    class Counter(Screen):
        count = 0

        def draw(self, canvas):                     # changes nothing but the canvas
            draw_title(canvas, _("Counter"))
            canvas.centre(10, str(self.count), canvas.theme.accent)
            canvas.on_click(0, 10, canvas.width, 1, self.add)

        def actions(self):                          # also makes the hint bar
            return [Action("enter space", _("add"), self.add), self.back()]

        def add(self):
            self.count += 1                         # a redraw follows every key and click

        async def live(self):                       # cancelled when the screen closes
            while True:
                await trio.sleep(1)
                self.count += 1
                self.shell.redraw()

    status = run(Counter(), settings)

A screen opens another with `self.shell.push(other)` and leaves with `self.close()`; the program
ends when none is left. Everything but `draw` runs in trio. An exception, a `Problem` too, ends
the program and comes out of `run` once the terminal is restored.

Tests need no terminal: start `Shell(settings).serve(screen)` in a nursery, call `press` and read
`str(shell.render())`. For one picture, `screen.render([screen], size, theme)` is enough.
"""

import math
from collections.abc import Awaitable, Callable

import trio

from durak_net.store.settings import Settings
from durak_net.tui.canvas import Canvas, Size
from durak_net.tui.dialogs import Notice
from durak_net.tui.screen import SMALLEST, Screen, render
from durak_net.tui.theme import Theme

# The Latin letter on the same key, under Russian and Ukrainian layouts.
_SAME_KEY = str.maketrans(
    "йцукенгшщзхъїфыівапролджэєячсмитьбю", "qwertyuiop[]]assdfghjkl;''zxcvbnm,."
)


class Shell:
    _nursery: trio.Nursery

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.screens: list[Screen] = []
        self.size = SMALLEST
        self.status = 0
        self.touched_at = -math.inf  # when the last key came
        # A terminal puts its own here.
        self.redraw: Callable[[], None] = lambda: None
        self.bell: Callable[[], None] = lambda: None
        self.first_frame = trio.Event()
        self.first_frame.set()
        self._scopes: dict[Screen, set[trio.CancelScope]] = {}  # of their running tasks

    @property
    def theme(self) -> Theme:
        return Theme.of(self.settings)

    async def serve(self, first: Screen, complaint: str | None = None) -> int:
        """Returns the exit status once the last screen has closed."""
        async with trio.open_nursery() as self._nursery:
            self.push(Notice(complaint, lambda: self.push(first)) if complaint else first)
        return self.status

    def push(self, screen: Screen) -> None:
        screen.shell = self
        self.screens.append(screen)
        self._scopes[screen] = set()
        self.spawn(screen, screen.live)
        self.spawn(screen, trio.sleep_forever)  # `serve` lasts as long as any screen does
        self.redraw()

    def pop(self, screen: Screen | None = None) -> None:
        """Close the top screen, or the given one and all above it."""
        screen = screen or self.screens[-1]
        if screen not in self.screens:
            return
        while screen in self.screens:
            for scope in self._scopes.pop(self.screens.pop()):
                scope.cancel()
        if self.screens:
            self.screens[-1].uncovered()
        self.redraw()

    def replace(self, screen: Screen) -> None:
        """Open a screen in place of the top one."""
        self.pop()
        self.push(screen)

    def exit(self, status: int = 0) -> None:
        self.status = status
        if self.screens:
            self.pop(self.screens[0])

    def spawn(self, screen: Screen, task: Callable[[], Awaitable[object]]) -> None:
        scopes, scope = self._scopes[screen], trio.CancelScope()

        async def run_task() -> None:
            with scope:
                await trio.lowlevel.checkpoint_if_cancelled()
                await task()
            scopes.discard(scope)
            self.redraw()

        scopes.add(scope)
        self._nursery.start_soon(run_task)

    async def drawn(self) -> None:
        """Wait for the first frame, before doing something slow."""
        await self.first_frame.wait()

    def render(self, size: Size | None = None) -> Canvas:
        self.size = size or self.size
        return render(self.screens, self.size, self.theme)

    def press(self, key: str) -> None:
        """A character, or a key's name as in `Action`."""
        if not self.screens:
            return
        screen, self.touched_at = self.screens[-1], trio.current_time()
        if key == "interrupt":
            if not any(screen.interrupt() for screen in reversed(self.screens)):
                self.exit(130)
        elif self._cramped or (len(key) == 1 and screen.typed(key)):
            pass  # nothing is played blind
        else:
            name = "space" if key == " " else key.lower().translate(_SAME_KEY)
            for action in screen.actions():
                if name in action.keys.split():
                    action.run()
                    break
        self.redraw()

    def paste(self, text: str) -> None:
        """Pasted text is never taken for key presses."""
        if self.screens and self.screens[-1].typed(text):
            self.redraw()

    def click(self, x: int, y: int) -> None:
        self.render().click(x, y)
        self.redraw()

    @property
    def _cramped(self) -> bool:
        return self.size.width < SMALLEST.width or self.size.height < SMALLEST.height


def run(
    first: Screen | Callable[[], Screen], settings: Settings, complaint: str | None = None
) -> int:
    """Show screens on the terminal until none is left. Returns the exit status.

    A complaint about the settings file is shown first.
    """
    from durak_net.tui.terminal import Terminal  # late: screens can be drawn without it

    return Terminal(Shell(settings)).run(first, complaint)
