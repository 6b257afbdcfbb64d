"""The player's name: the one to offer until they choose, and keeping their choice."""

import getpass

from msgspec.structs import replace

from durak_net.i18n import _
from durak_net.store.settings import load_settings, save_settings
from durak_net.wire.room import clean_name


def default_name() -> str:
    try:
        login = clean_name(getpass.getuser())
    except (OSError, KeyError, ImportError):
        login = ""
    return login.capitalize() if login not in ("", "root") else _("Player")


def remember_name(name: str) -> None:
    """Raises `Problem`. It starts from the file, since this run's flags are not to be saved."""
    save_settings(replace(load_settings()[0], name=name))
