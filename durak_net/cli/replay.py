"""`durak replay`: list my games, step through one, review it, or print its positions as JSON."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from durak_net.cli import flags
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.output import closed_pipe, output_failed


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help=_("a game record; without one, list my games"))
    add("--review", action="store_true", help=_("go straight to the review of the game"))
    add("--seat", type=flags.whole(1, 6), metavar="N", help=_("follow this seat, not your own"))
    add("--json", action="store_true", help=_("print each position as a line of JSON"))
    flags.add_look_flags(parser)


def run(args: Namespace) -> int:
    paths = [_locate(name) for name in args.files]
    if not paths and (args.json or args.review or args.seat):
        raise Problem(_("Name a record, such as: durak replay --json game.durak"))
    if args.json:
        return _print_positions(paths)
    if len(paths) > 1:
        raise Problem(_("Replay one record at a time; only --json takes several."))
    return _show(paths[0] if paths else None, args)


def _locate(name: str) -> Path:
    """A bare name from the list of games is looked for in the games folder too."""
    from durak_net.store.folders import games_folder

    saved = games_folder() / name
    return saved if name and not os.path.lexists(name) and os.path.lexists(saved) else Path(name)


def _show(path: Path | None, args: Namespace) -> int:
    from durak_net.cli.screen import complain, full_screen, settings_for
    from durak_net.store.games import load_game

    record = load_game(path) if path else None
    if record and args.seat and args.seat not in record.game.start.seats:
        raise Problem(_("There is no such seat at this table."))
    settings, complaint = settings_for(args)
    complain(complaint)
    if full_screen(args):
        from durak_net.tui import main, opener

        screen = opener.review if args.review else opener.replay
        return main.run(screen(record, args.seat) if record else opener.games(), settings)
    from durak_net.plain import replay

    if record is None:
        return replay.browse(settings)
    return replay.step_through(record, settings, seat=args.seat, review_first=args.review)


def _print_positions(paths: list[Path]) -> int:
    import json

    from durak_net.engine.records.reader import RecordError, read_positions
    from durak_net.engine.records.report import report
    from durak_net.store.games import blame, read_file

    try:
        for path in paths:
            try:
                for move, position in enumerate(read_positions(read_file(path))):
                    print(json.dumps(report(position, move)))
            except RecordError as error:
                raise Problem(blame(path, error)) from None
            finally:
                sys.stdout.flush()  # the positions come before any complaint
    except OSError as error:
        if not (closed_pipe(error) and output_failed(error)):  # as with `| head`, which is no fault
            raise
    return 0
