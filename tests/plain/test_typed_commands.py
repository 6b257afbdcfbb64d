"""Typed commands, in each language."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from durak_net import i18n
from durak_net.engine import NotationError, parse_move
from durak_net.engine.notation import parse_cards
from durak_net.plain import keywords
from durak_net.plain.keywords import english, keyword, split_command
from durak_net.plain.typed_commands import help_lines, read_command
from durak_net.wire import commands as c
from tests.support.messages import DEFENDING

OLGA = replace(DEFENDING.room.seat(1), name="Olga 👍🏽", person=7)
UPDATE = replace(DEFENDING, room=replace(DEFENDING.room, seats=(OLGA, DEFENDING.room.seat(2))))


def read(line):
    return read_command(*split_command(line), UPDATE)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("ПІДКАЗКА", c.AskHint()),
        ("ім'я  Оля ", c.Rename("Оля")),
        ("авто выкл", c.AutoPass(False)),
        ("ready", c.Ready(True)),
        ("ещё нет", c.Ready(False)),
        ("controls olga 👍", c.GiveControls(7)),
        ("lock   two  words ", c.Lock("two  words")),
        ("пароль", c.Lock(None)),
        ("set turn_time 7,5", c.Configure({"turn_time": 7.5})),
        ("set Time for a move: 20", c.Configure({"turn_time": 20})),
        ("set teams on", c.Configure({"seats": 4, "options": {"teams": "on"}})),
        ("задати draws вимк", c.Configure({"options": {"draws": "off"}})),
    ],
)
def test_a_line_becomes_its_command_and_set_names_only_what_changes(line, command):
    assert read(line) == command


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("name", "like this: name NAME"),
        ("hint please", "like this: hint"),
        ("swap 1", "like this: swap SEAT SEAT"),
        ("controls Zed", "Nobody here is called 'Zed'"),
        ("set jokers on", "The options are: seats, variant"),
        ("set teams maybe", r"like this: set teams on\|off"),
    ],
)
def test_a_wrong_command_is_shown_its_form(line, told):
    with pytest.raises(NotationError, match=told):
        read(line)


def test_no_keyword_has_two_meanings_or_hides_a_move_or_a_card():
    meanings = [(w, row["en"][0]) for row in keywords._WORDS for each in row.values() for w in each]
    for word, meaning in meanings:
        assert english(word) == meaning
        for reading in (parse_cards, lambda text: parse_move(text, 1)):
            with pytest.raises(NotationError, match="is not a"):
                reading(word)


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_the_help_needs_no_latin_letter_and_the_manual_has_its_words(language):
    i18n.set_language(language)
    assert not re.search("[A-Za-z]", "".join(help_lines(has_controls=True, hosting=True)))
    manual = (Path(__file__).parents[2] / "docs" / "line-mode.md").read_text("utf-8")
    assert [row for row in keywords._WORDS if f"`{keyword(row['en'][0])}`" not in manual] == []
