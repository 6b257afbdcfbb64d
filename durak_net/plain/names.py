"""Asking a person's name, once."""

import sys

from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.plain import console
from durak_net.store.names import default_name, remember_name
from durak_net.wire.room import clean_name


def first_name() -> str | None:
    """What a person who has never been asked wants to be called. A script is not asked."""
    if not console.typed():
        return None
    usual = default_name()
    answer = console.ask(_("Your name at the table (Enter for {name}):").format(name=usual) + " ")
    if answer is None:
        raise KeyboardInterrupt
    keep_name(name := clean_name(answer) or usual)
    return name


def keep_name(name: str) -> None:
    try:
        remember_name(name)
    except Problem as problem:
        print(problem, file=sys.stderr)
