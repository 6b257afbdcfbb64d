"""What a Windows console needs, and other terminals do not."""

import sys
import time
from collections.abc import Callable
from typing import Any

_CLOSE_EVENT = 2
_CLOSING_TIME = 5  # seconds, which is all that Windows gives
_handlers: list[object] = []  # Windows keeps no reference to them


def on_close(wind_up: Callable[[], None]) -> None:
    """Its hang-up. The process is ended as soon as the handler returns, so that waits."""
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event == _CLOSE_EVENT:
                wind_up()
                time.sleep(_CLOSING_TIME)
            return False

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)


def use_last_column(output: Any) -> int:
    """prompt-toolkit counts a Windows console one column short, for fear that the last one wraps.

    It does so only without escape sequences. Returns how many columns must still go unused.
    """
    console = getattr(output, "win32_output", None)
    if console is None:
        return int(hasattr(output, "hconsole"))
    output.get_size = lambda: (size := console.get_size())._replace(columns=size.columns + 1)
    return 0
