"""Whatever a terminal sends is one key or nothing."""

import pytest
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES

from durak_net.tui.terminal.keyboard import Keyboard

MEANINGLESS = {
    "Shift+Enter by number": "\x1b[13;2u",
    "Shift+Enter in xterm": "\x1b[27;2;13~",
    "Alt+Enter": "\x1b\r",
    "Alt+1": "\x1b1",
    "Alt and a Cyrillic letter": "\x1bе",
    "Alt+Up": "\x1b[1;3A",
    "Alt+Up in rxvt": "\x1b\x1b[A",
    "Shift+Insert in rxvt": "\x1b[2$",
    "F2 on the Linux console": "\x1b[[B",
    "Ctrl+F1 in Konsole": "\x1bO5P",
    "a key's release": "\x1b[49;1:3u",
    "a key in Windows Terminal's own mode": "\x1b[49;2;49;1;0;1_",
    "focus": "\x1b[I",
    "the device's attributes": "\x1b[?62;1;4c",
    "the same with an 8-bit start": "\x9b?62;1c",
    "a mode": "\x1b[?2004;1$y",
    "the window's size": "\x1b[8;24;80t",
    "the old mouse": "\x1b[M 11",
    "a colour": "\x1b]11;rgb:1111/2222/3333\x07",
    "the version": "\x1bP>|tmux 3.3\x1b\\",
    "half an emoji": "\udc4d",
}


def keys(*pieces, gap=0.2):
    keyboard, found = Keyboard(), []
    for number, piece in enumerate(pieces):
        for char in piece:
            found += keyboard.feed(char, number * gap)
        found += keyboard.pause(number * gap)
    return found


@pytest.mark.parametrize("sent", MEANINGLESS.values(), ids=MEANINGLESS)
def test_a_chord_or_report_presses_nothing_wherever_a_slow_link_cuts_it(sent):
    assert keys(sent + "x") == ["x"]
    for cut in range(1 + sent.count("\x1b", 0, 2), len(sent)):
        assert keys(sent[:cut], sent[cut:] + "x") == ["x"]


def test_no_sequence_that_prompt_toolkit_knows_is_two_keys_or_a_character():
    for sent in ANSI_SEQUENCES.keys() - {"\x1b"}:
        found = keys(sent)
        assert len(found) <= 1, sent
        assert not any(key == "escape" or len(key) == 1 for key in found), sent


@pytest.mark.parametrize(
    ("pieces", "meant"),
    [
        (["\x1b", "1"], ["escape", "1"]),
        (["\x1b\x1b"], ["escape", "escape"]),
        (["\x1b", "[13;2u"], ["escape"]),
        (["\x1b[", "C"], ["right"]),
        (["\x1b[27u\x1b[13u\x1b[99;5u"], ["escape", "enter", "interrupt"]),
        (["\ud83d", "\udc4d"], ["👍"]),
        (["\ud83da"], ["a"]),
    ],
)
def test_keys_are_read_as_they_were_meant(pieces, meant):
    assert keys(*pieces) == meant


def test_a_chord_that_looks_like_a_start_does_not_swallow_later_keys():
    assert keys("\x1b]", "1", gap=2) == ["1"]
