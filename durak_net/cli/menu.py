"""`durak` with no command."""

from argparse import ArgumentParser, Namespace

from durak_net.cli.flags import add_look_flags
from durak_net.cli.screen import complain, full_screen, serve, settings_for


def add_arguments(parser: ArgumentParser) -> None:
    add_look_flags(parser)


def run(args: Namespace) -> int:
    settings, complaint = settings_for(args)
    if full_screen(args):
        from durak_net.tui.main import run_menu

        return run_menu(settings, complaint, serve)
    from durak_net.plain import menu

    complain(complaint)
    return menu.run_menu(settings)
