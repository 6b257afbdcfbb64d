"""`durak play`: you and bots."""

from argparse import ArgumentParser, Namespace

from durak_net.cli.flags import whole
from durak_net.cli.own_table import add_own_table_flags, own_table_fields
from durak_net.cli.screen import complain, settings_for, show
from durak_net.i18n import _
from durak_net.launch.plans import Hosting, Solo


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole(0, 2**63 - 1), metavar="N", help=_("repeat a deal"))
    parser.add_argument("--web", action="store_true", help=_("play in your own browser"))
    add_own_table_flags(parser, solo=True)


def run(args: Namespace) -> int:
    settings, complaint = settings_for(args)
    fields = own_table_fields(args, settings, solo=True) | {"seed": args.seed}
    if not args.web:
        return show(Solo(**fields), args, settings, complaint)
    from durak_net.plain.headless import run_headless

    complain(complaint)
    port = None if args.resume else 0
    return run_headless(
        Hosting(**fields, solo=True, bind="127.0.0.1", port=port, hidden=True, start_at=1)
    )
