"""The real commands, in processes of their own."""

import pytest

from durak_net.engine import read_record
from tests.support.processes import YES, Durak

LINK = r"http://127\.0\.0\.1:\d+/\S*"


@pytest.mark.parametrize("variant", ["throw-in", "transfer"])
def test_a_phone_a_terminal_and_a_bot_finish_a_game(phone, variant):
    table = "--headless --hidden --bind 127.0.0.1 --port 0 --start-at 2 --pace 0 --games 1"
    game = f"--seats 3 --deck 24 --variant {variant}"
    with Durak("host", *table.split(), *game.split()) as host:
        link = host.expect(LINK)[0]
        phone.sit(link)
        with Durak("join", link, "--plain", "--name", "Taras", stdin=YES) as terminal:
            phone.play_to_the_end()
            phone.sees("That was the last game.")
            assert (terminal.wait(), host.wait()) == (0, 0)

    with phone.page.expect_download() as download:
        phone.button("Save the game").tap()
    record = read_record(download.value.path().read_text())
    assert record.game.position.over
    assert record.game.position.options.variant == variant
    assert {"Olga", "Taras"} < set(record.names.values())
    assert len(record.bots) == 1


def test_play_web_deals_a_solo_game_on_loopback(phone, monkeypatch):
    monkeypatch.setenv("BROWSER", "true")  # a command that opens nothing
    with Durak("play", "--web", "--name", "Olga", "--seed", "1", "--pace", "10") as solo:
        phone.page.goto(solo.expect(LINK)[0])
        phone.sees("Olga", ".rail")
        assert len(phone.hand()) == 6
        phone.put_down()
