"""The whole program on a real pseudo-terminal."""

import signal
import socket
import time

import pytest

pytest.importorskip("termios", reason="pseudo-terminals are POSIX only")

from tests.tui.on_pty import PATIENCE, RIGHT, OnPty

PLAY = ("-m", "durak_net", "play", "--seed", "3", "--seats", "2", "--bots", "easy")
CRASH = """
from durak_net.store.settings import Settings
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.shell import Screen
from durak_net.tui.main import run

class Faulty(Screen):
    word = "ready"
    def draw(self, canvas):
        canvas.put(0, 0, self.word.lower())
    def actions(self):
        return [Action("k", "", lambda: 1 / 0), Action("d", "", lambda: setattr(self, "word", 0))]

run(Faulty(), Settings())
"""


def test_a_whole_game_is_played_by_keys(home):
    flags = ("--variant", "transfer", "--deck", "24", "--pace", "0", "--games", "1")
    with OnPty(*PLAY, *flags) as terminal:
        terminal.wait_for("trumps")
        deadline = time.monotonic() + 2 * PATIENCE
        while b"\x1b[?1049l" not in terminal.output:
            assert time.monotonic() < deadline, terminal.text
            if not terminal.read(0.05):
                terminal.send("\r")  # the cursor waits on a card that can be played
        assert terminal.finish() == 0
        assert terminal.restored
        assert b"the fool" in terminal.output.rpartition(b"\x1b[?1049l")[2]
    (record,) = (home / "games").glob("*.durak")
    assert "\n1 attack" in record.read_text()
    assert "\n1 beat" in record.read_text()


def test_it_follows_resizes_and_redraws_without_clearing():
    with OnPty(*PLAY) as terminal:
        terminal.wait_for("Esc menu")
        terminal.resize(60, 20)
        terminal.wait_for("too small: 60x20")
        terminal.resize(130, 40)
        terminal.wait_for("╭─────────╮")
        terminal.wait_for("Esc menu")
        terminal.output = b""
        terminal.send(RIGHT + "q")
        terminal.wait_for("Leave this game?")
        assert b"\x1b[2J" not in terminal.output
        assert b"\x1b[J" not in terminal.output


@pytest.mark.parametrize(
    ("way_out", "status"),
    [("qy", 0), ("\x03\x03", 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129)],
)
def test_the_terminal_is_restored_on_every_way_out(way_out, status):
    with OnPty(*PLAY) as terminal:
        terminal.wait_for("trumps")
        if isinstance(way_out, str):
            terminal.send(way_out)
        else:
            terminal.process.send_signal(way_out)
        assert terminal.finish() == status
        assert terminal.restored
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize(("key", "error"), [("k", "ZeroDivisionError"), ("d", "AttributeError")])
def test_a_bug_in_a_key_or_a_drawing_restores_the_terminal(key, error):
    with OnPty("-c", CRASH) as terminal:
        terminal.wait_for("ready")
        terminal.send(key)
        assert terminal.finish() == 1
        assert terminal.restored
        assert error in terminal.text


def test_closing_the_terminal_ends_the_program():
    with OnPty(*PLAY) as terminal:
        terminal.wait_for("trumps")
        terminal.hang_up()
        assert terminal.process.wait(PATIENCE) > 0


def test_a_table_that_cannot_be_reached_is_told_on_the_restored_terminal():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with OnPty("-m", "durak_net", "join", address) as terminal:
            assert terminal.finish() == 1
            assert terminal.restored
            told = terminal.output.rpartition(b"\x1b[?1049l")[2]
    assert b"127.0.0.1" in told
    assert b"Traceback" not in told
