"""A person's seat, fed the host's messages and typed lines under a fake clock."""

import pytest
import trio
from msgspec.structs import replace

from durak_net.client.client import Client
from durak_net.client.session import Session
from durak_net.engine import view_of
from durak_net.plain import console
from durak_net.plain.seat import TYPING_TIME, Seat
from durak_net.store.settings import Settings
from durak_net.wire.commands import Hello, Play
from durak_net.wire.host_messages import Said, Welcome
from durak_net.wire.room import ChatLine
from tests.engine.positions import table
from tests.games import after
from tests.wire.examples import DEFENDING

LED = table("8S 8C", "9C JS QS", moves="1 attack 8S")
THROWN_IN = after(LED, "1 attack 8C")
WELCOME = Welcome(version=1, table="the-table", token="my-own-token")


class Sitting:
    def __init__(self):
        self.session = Session(Hello(version=1, name="Nick", session="this-session"))
        self.seat = Seat(Client(self.session), Settings())
        self.receive(WELCOME)
        self.see(LED)

    def receive(self, message):
        self.session.receive(message, 0)
        while self.session.news:
            self.seat.hear(self.session.news.popleft())

    def see(self, game, *events):
        self.receive(replace(DEFENDING, view=view_of(game.position, 2), events=events))

    async def type(self, line):
        """The moves that have been sent."""
        await self.seat.answer(line)
        sent = self.session.pending.values()
        return [" ".join((each.kind, *each.cards)) for each in sent if isinstance(each, Play)]


@pytest.fixture
async def nick(monkeypatch, autojump_clock):
    monkeypatch.setattr(console, "typed", lambda: True)
    return Sitting()


@pytest.mark.parametrize("line", ["1", "3", "take"])
async def test_a_line_typed_for_the_list_before_plays_nothing(nick, capsys, line):
    nick.see(THROWN_IN)
    assert await nick.type(line) == []
    assert "The table has just changed" in capsys.readouterr().out


async def test_a_line_that_means_the_same_in_both_lists_is_played(nick):
    nick.see(THROWN_IN)
    assert await nick.type("js") == ["beat 8S JS"]


async def test_after_a_moment_the_new_list_counts(nick):
    nick.see(THROWN_IN)
    await trio.sleep(TYPING_TIME)
    assert await nick.type("1") == ["beat 8C 9C"]


async def test_chat_that_was_missed_while_away_is_printed_once(nick, capsys):
    heard, missed = ChatLine("Olga", "hello", 1), ChatLine("Olga", "where are you? 🤷‍♀️", 2)
    nick.see(LED, Said(heard))
    for _time in range(2):
        nick.session.disconnected()
        nick.receive(replace(WELCOME, chat=(heard, missed)))
    chat = [line for line in capsys.readouterr().out.splitlines() if line.startswith(">")]
    assert chat == ["> Olga: hello", "> Olga: where are you? 🤷‍♀️"]
