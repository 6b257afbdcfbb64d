"""`durak stats`: my results, counted from my records and printed."""

from argparse import ArgumentParser, Namespace

from durak_net.cli import flags


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_look_flags(parser)


def run(args: Namespace) -> int:
    from durak_net.cli.screen import complain, full_screen, settings_for
    from durak_net.plain.stats import show

    settings, complaint = settings_for(args)
    complain(complaint)
    return show(settings, table=full_screen(args))
