"""A line on standard error that says how far a match has got."""

import sys
import time

from durak_net.i18n import _


class ProgressLine:
    """On a terminal the line is redrawn; in a log, a new one is added now and then."""

    def __init__(self, games: int) -> None:
        self._games, self._redraws = games, sys.stderr.isatty()
        self._pause = 0.2 if self._redraws else 10
        self._shown_at, self._width = time.monotonic(), 0

    def show(self, played: int, points: float) -> None:
        if time.monotonic() - self._shown_at < self._pause:
            return
        line = _("Game {game} of {games}, score so far {score}").format(
            game=played, games=self._games, score=f"{points / played:.1%}"
        )
        self._shown_at, self._width = time.monotonic(), max(self._width, len(line))
        text = f"\r{line:{self._width}}" if self._redraws else f"{line}\n"
        print(text, end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._redraws and self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
