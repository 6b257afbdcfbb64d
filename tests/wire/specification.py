"""Writes the JSON files in protocol/ from the code: python -m tests.wire.specification."""

import json
from pathlib import Path

import msgspec

from durak_net.wire.commands import ClientMessage
from durak_net.wire.discovery import QUERY, reply_to
from durak_net.wire.frames import frame
from durak_net.wire.host_messages import HostMessage
from tests.support.messages import FROM_CLIENT, FROM_HOST, LISTING

FOLDER = Path(__file__).parents[2] / "protocol"


def as_json(value):
    return json.loads(msgspec.json.encode(value))


def schema():
    (client, host), definitions = msgspec.json.schema_components([ClientMessage, HostMessage])
    for definition in definitions.values():
        # The pages explain; docstrings would also differ between versions of Python.
        definition.pop("description", None)
        definition.pop("title", None)
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "A message of the durak-net protocol",
        "anyOf": [{"$ref": "#/$defs/ClientMessage"}, {"$ref": "#/$defs/HostMessage"}],
        "$defs": {"ClientMessage": client, "HostMessage": host, **definitions},
    }
    # The end of a string, in the regular expressions of JSON Schema.
    return json.loads(msgspec.json.encode(whole).replace(rb"\\Z", b"$"))


def examples():
    return {
        "client": [{"json": as_json(one), "hex": frame(one).hex()} for one in FROM_CLIENT],
        "host": [{"json": as_json(one), "hex": frame(one).hex()} for one in FROM_HOST],
        "query": [{"hex": QUERY.hex()}],
        "reply": [{"json": as_json(LISTING), "hex": reply_to(QUERY, LISTING).hex()}],
    }


def _write(name, value):
    """A line for each definition or example, so that a change shows as one."""

    def lines(value, depth):
        if depth == 2 or not isinstance(value, dict | list):
            return json.dumps(value, ensure_ascii=False)
        if isinstance(value, list):
            ends, items = "[]", [lines(item, depth + 1) for item in value]
        else:
            ends, items = (
                "{}",
                [f'"{key}": {lines(item, depth + 1)}' for key, item in value.items()],
            )
        indent = "\n" + "  " * depth
        return ends[0] + ",".join(f"{indent}  {item}" for item in items) + indent + ends[1]

    (FOLDER / name).write_text(lines(value, 0) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    _write("schema.json", schema())
    _write("examples.json", examples())
