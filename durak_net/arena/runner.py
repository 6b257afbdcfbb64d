"""One run of a match, from the games already in its logbook to the last."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from durak_net.arena.logbook import add_to_logbook, open_logbook
from durak_net.arena.match import Match, Outcome, Referee, check_bot
from durak_net.arena.pool import cores, play_all
from durak_net.arena.progress import Progress
from durak_net.bots.process.programs import PATIENCE
from durak_net.errors import Problem
from durak_net.i18n import _


def run_match(
    match: Match,
    games: int,
    *,
    jobs: int | None = None,
    records: Path | None = None,
    logbook: Path | None = None,
    patience: float = PATIENCE,
) -> Iterator[Outcome]:
    check_bot(match.bot)
    check_bot(match.other)
    try:
        if records:
            records.mkdir(parents=True, exist_ok=True)
        earlier = [o for o in open_logbook(logbook, match) if o.game < games] if logbook else []
        yield from earlier
        left = sorted(set(range(games)) - {outcome.game for outcome in earlier})
        points = sum(outcome.score for outcome in earlier)
        referee = partial(Referee, match, records, patience)
        outcomes = play_all(referee, left, min(jobs or cores(), len(left)))
        with closing(outcomes), closing(Progress(games)) as progress:
            for played, outcome in enumerate(outcomes, len(earlier) + 1):
                if logbook:
                    add_to_logbook(logbook, outcome)
                points += outcome.score
                progress.show(played, points)
                yield outcome
    except OSError as error:
        complaint = _("The arena cannot use {file}: {reason}.")
        file = error.filename or records or logbook
        raise Problem(complaint.format(file=file, reason=error.strerror)) from None
