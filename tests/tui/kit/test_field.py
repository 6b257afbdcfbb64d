import pytest

from durak_net.tui.kit.field import Field

SHRUG = "🤷\u200d♀\ufe0f"


def edited(field, keys):
    for key in keys.split():
        actions = [action for action in field.actions() if key in action.keys.split()]
        actions[0].run() if actions else field.typed(key)
    return field.text


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("erase-word", "one two "),
        ("word-left word-left X", "one Xtwo три"),
        ("line-start word-right erase-rest", "one"),
        ("word-left clear", "три"),
        ("home erase-next-word delete", "two три"),
        ("home left backspace end right delete", "one two три"),
        ("left left backspace", "one two ри"),
        ("home right right right right X", "one Xtwo три"),
        ("👍🏽 left X", "one two триX👍🏽"),
        ("👍🏽 left delete", "one two три"),
        (SHRUG, "one two три" + SHRUG),
        (f"{SHRUG} backspace", "one two три"),
    ],
)
def test_a_field_edits_as_a_shell_does(keys, text):
    field = Field(most=40)
    field.typed("one\ntwo три\x1b")
    assert edited(field, keys) == text


@pytest.mark.parametrize(("keys", "text"), [("O l", "Ol"), ("end 2", "Player2"), ("", "Player")])
def test_typing_replaces_a_suggestion(keys, text):
    assert edited(Field("Player", most=20), keys) == text
