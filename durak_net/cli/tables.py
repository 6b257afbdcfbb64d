"""`durak tables`: the tables on the network, once."""

import json
import sys
from argparse import ArgumentParser, Namespace

import msgspec

from durak_net.cli.flags import add_search
from durak_net.i18n import _


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print a JSON list"))
    add_search(parser)


def run(args: Namespace) -> int:
    import trio

    from durak_net.client.search import find_tables, nothing_found
    from durak_net.plain.tables import table_line

    found = trio.run(find_tables, tuple(args.search))
    if args.json:
        print(json.dumps([{"address": t.address} | msgspec.to_builtins(t.listing) for t in found]))
    else:
        for table in found:
            print(table_line(table))
    if not found:
        print(nothing_found(), file=sys.stderr if args.json else sys.stdout)
    return 0
