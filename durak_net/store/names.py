"""The name to use until the player chooses one."""

import getpass

from durak_net.i18n import _
from durak_net.wire.room import clean_name


def default_name() -> str:
    try:
        login = clean_name(getpass.getuser())
    except (OSError, KeyError, ImportError):
        login = ""
    return login.capitalize() if login not in ("", "root") else _("Player")
