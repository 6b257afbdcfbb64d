"""The statistics, printed."""

import sys
import time

from durak_net.coach.stats.archive import Archive, read_archive
from durak_net.coach.stats.wording import damage_lines, reading_text, stats_lines
from durak_net.plain.console import PROGRESS_EVERY, say
from durak_net.store.settings import Settings, load_settings


def show(settings: Settings | None = None, *, table: bool = False) -> int:
    settings = settings or load_settings()[0]
    archive = read_aloud(settings)
    for line in stats_lines(archive, table=table, ascii_only=settings.ascii):
        say(line.text)
    tell_damage(archive)
    return 0


def read_aloud(settings: Settings) -> Archive:
    """Read the games folder, and say how far it has got if that takes a while."""
    told = time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal told
        if time.monotonic() - told > PROGRESS_EVERY:
            told = time.monotonic()
            print(reading_text(done, total), file=sys.stderr)

    return read_archive(settings.name, progress)


def tell_damage(archive: Archive) -> None:
    for line in damage_lines(archive):
        print(line, file=sys.stderr)
