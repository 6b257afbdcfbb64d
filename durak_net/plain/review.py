"""The review of a finished game, printed."""

import time

from durak_net.coach.review.choices import Review, weigh
from durak_net.coach.review.playback import names_of
from durak_net.coach.review.wording import (
    chance_text,
    mistake_lines,
    progress_text,
    reason_text,
    verdict_text,
)
from durak_net.engine import Record
from durak_net.i18n import _
from durak_net.plain.console import PROGRESS_EVERY, say
from durak_net.plain.prompt import spelled


def review(record: Record, seat: int | None, ascii_only: bool) -> None:
    """Think, then print the review. It asks nothing."""
    ascii_only = spelled(ascii_only)
    found = Review(record.game, seat or record.me or 1)
    say(_("Review: {name}").format(name=names_of(record)[found.seat - 1]))
    due = time.monotonic()
    for turn in found.turns:
        if time.monotonic() >= due:
            due = time.monotonic() + PROGRESS_EVERY
            say(progress_text(found))
        found.choices.append(weigh(turn))
    if found.choices:
        say(_("The chance of not being the fool, after the last choice in each bout:"))
    for bout, choice in {choice.bout: choice for choice in found.choices}.items():
        say("  " + _("Bout {bout}: {chance}.").format(bout=bout, chance=chance_text(choice.played)))
    say(verdict_text(found))
    for choice in found.mistakes:
        say(
            "  "
            + " ".join(
                [*mistake_lines(choice, ascii_only), reason_text(choice, ascii_only)]
            ).strip()
        )
