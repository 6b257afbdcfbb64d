"""The real commands, in processes of their own."""

import re
import subprocess
from contextlib import contextmanager

import pytest

from durak_net.engine import read_record
from tests.processes import SEEDED

PATIENCE = 120


@contextmanager
def running(*arguments, stdin=subprocess.DEVNULL):
    pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*SEEDED, *arguments], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def link_from(process):
    for line in process.stdout:
        if found := re.search(r"http://127\.0\.0\.1:\d+/\S*", line):
            return found[0]
    raise AssertionError("no link was printed")


@pytest.mark.parametrize("variant", ["throw-in", "transfer"])
def test_a_phone_a_terminal_and_a_bot_finish_a_game(phone, variant, tmp_path):
    ones = tmp_path / "ones"
    ones.write_text("1\n" * 5000)
    table = "--headless --hidden --bind 127.0.0.1 --port 0 --start-at 2 --pace 0 --games 1"
    game = f"--seats 3 --deck 24 --variant {variant}"
    with running("host", *table.split(), *game.split()) as host, ones.open() as keys:
        link = link_from(host)
        phone.sit(link)
        with running("join", link, "--plain", "--name", "Taras", stdin=keys) as terminal:
            phone.play_to_the_end()
            phone.sees("That was the last game.")
            terminal.communicate(timeout=PATIENCE)
        host.communicate(timeout=PATIENCE)
    assert (host.returncode, terminal.returncode) == (0, 0)

    with phone.page.expect_download() as download:
        phone.button("Save the game").tap()
    record = read_record(download.value.path().read_text())
    assert record.game.position.over
    assert record.game.position.options.variant == variant
    assert {"Olga", "Taras"} < set(record.names.values())
    assert len(record.bots) == 1


def test_play_web_deals_a_solo_game_on_loopback(phone, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")  # a command that opens nothing
    with running("play", "--web", "--name", "Olga", "--seed", "1", "--pace", "10") as solo:
        phone.page.goto(link_from(solo))
        phone.sees("Olga", ".rail")
        assert len(phone.hand()) == 6
        phone.put_down()
