"""Flags that several commands share."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from msgspec.structs import replace

from durak_net.engine.options import CHOICES, Options, OptionsError
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.text import clean, quote
from durak_net.wire.limits import PASSWORD_CHARACTERS


def whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.strip().isdecimal() and len(text) < 30 and least <= int(text) <= most:
            return int(text)
        complaint = _("'{text}' is not a whole number from {least} to {most}")
        raise ArgumentTypeError(complaint.format(text=quote(text), least=least, most=most))

    return parse


def seconds(most: int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text.replace(",", "."))
        except ValueError:
            value = math.nan
        if 0 <= value <= most:
            return value
        complaint = _("'{text}' is not a number of seconds from 0 to {most}")
        raise ArgumentTypeError(complaint.format(text=quote(text), most=most))

    return parse


def add_table_options(parser: ArgumentParser) -> None:
    helps = {
        "variant": _("the game to play (default: throw-in)"),
        "deck": _("how many cards (default: 36)"),
        "first_five": _("at most five cards in an attack until the first discard (default: on)"),
        "throwers": _("who may throw in (default: all)"),
        "next_lead": _("who leads in the next game (default: trump)"),
    }
    group = parser.add_argument_group(_("table options"))
    group.add_argument("--seats", type=whole(2, 6), metavar="N", help=_("how many seats, 2 to 6"))
    for field, values in CHOICES.items():
        group.add_argument(
            "--" + field.replace("_", "-"),
            choices=values,
            type=int if field == "deck" else str.lower,
            help=helps[field],
        )


def table_options(args: Namespace, base: Options) -> Options:
    """The options that the flags name, with the rest as in `base`."""
    given = {field: value for field in CHOICES if (value := getattr(args, field)) is not None}
    options = replace(base, **given)
    if args.seats:
        try:
            options.check_seats(args.seats)
        except OptionsError as error:
            raise Problem(str(error)) from None
    return options


def add_look_flags(parser: ArgumentParser) -> None:
    """For every command that has a screen."""
    add = parser.add_argument_group(_("display")).add_argument
    add("--plain", action="store_true", help=_("line mode, for screen readers and scripts"))
    add("--ascii", action="store_true", help=_("draw with ASCII characters only"))
    add("--four-colour", action="store_true", help=_("give each suit a colour of its own"))


def add_name(parser: ArgumentParser) -> None:
    parser.add_argument("--name", type=clean, help=_("your name at the table"))


def add_search(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--search",
        action="append",
        default=[],
        metavar="ADDRESS",
        help=_("ask this address for tables instead of the whole network"),
    )


def password(text: str) -> str:
    if 0 < len(text) <= PASSWORD_CHARACTERS and text.isprintable():
        return text
    complaint = _("a password has 1 to {most} printable characters")
    raise ArgumentTypeError(complaint.format(most=PASSWORD_CHARACTERS))
