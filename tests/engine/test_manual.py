"""The examples in docs/records.md are true."""

import json
import re
from pathlib import Path

from durak_net import engine
from durak_net.engine.records.report import report

MANUAL = (Path(__file__).parents[2] / "docs" / "records.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_python_example_prints_what_the_manual_shows(capsys):
    exec(block("python"), {})
    assert capsys.readouterr().out == block("output")


def test_the_example_record_ends_as_the_manual_shows():
    game = engine.read_record(block("durak")).game
    last = report(game.position, len(game.moves))
    assert json.loads(json.dumps(last)) == json.loads(block("json"))


def test_the_manual_names_everything_that_is_public():
    assert [name for name in engine.__all__ if not re.search(f"`{name}\\b", MANUAL)] == []
