"""Writes what the docs take from the code: python -m tests.support.manuals."""

import json
import re
from pathlib import Path

from durak_net.engine.options import OPTIONS
from durak_net.store.settings import LAST_TABLE, SETTINGS
from durak_net.wire.room import TABLE_SETTINGS

DOCS = Path(__file__).parents[2] / "docs"
_MADE = re.compile(r"(<!-- made from the code: (\w+) -->\n)(?:\|.*\n)*")


def _table(settings, spell):
    rows = ["| Key | Values | Default | Meaning |", "| --- | --- | --- | --- |"]
    for one in settings:
        values = ", ".join(f"`{spell(one, value)}`" for value in one.values) or "text"
        if one.form in ("count", "seconds"):
            values = f"{one.least:g} to {one.most:g}" + " seconds" * (one.form == "seconds")
        meaning = f"{one.label}. {one.help.rstrip('.')}"
        if one.about.only_if:
            meaning += ". Only with `{}: {}`".format(*one.about.only_if)
        rows.append(f"| `{one.key}` | {values} | `{spell(one, one.default)}` | {meaning} |")
    return "\n".join([*rows, ""])


def _as_toml(_setting, value):
    return json.dumps(value)


def _as_typed(setting, value):
    return setting.spell(value)


TABLES = {
    "personal": _table([s for key, s in SETTINGS.items() if key not in LAST_TABLE], _as_toml),
    "last_table": _table([SETTINGS[key] for key in LAST_TABLE], _as_toml),
    "options": _table(OPTIONS.values(), _as_typed),
    "table": _table([s for key, s in TABLE_SETTINGS.items() if key not in OPTIONS], _as_typed),
}


def up_to_date(page):
    """The page, with each table that follows a marker made afresh."""
    return _MADE.sub(lambda made: made[1] + TABLES[made[2]], page.read_text("utf-8"))


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(up_to_date(page), "utf-8", newline="\n")
