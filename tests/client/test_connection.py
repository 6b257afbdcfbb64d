"""A client's side of one connection, over memory streams and a clock that skips the waits."""

import pytest
import trio
import trio.testing

from durak_net.client.client import Client
from durak_net.client.connection import Connection, converse, greet
from durak_net.client.events import Answered, LinkState
from durak_net.client.session import Session
from durak_net.engine import parse_move
from durak_net.wire.commands import Lock, Ping, Pong, Say
from durak_net.wire.frames import frame
from durak_net.wire.host_messages import Answer, Hint, Update
from tests.support.messages import DEFENDING, WELCOME
from tests.support.rig import hello


class Talk:
    def __init__(self, streams):
        mine, self.host = streams
        self.client, self._line = Client(Session(hello())), Connection(mine)
        self.over = trio.Event()

    async def run(self, task_status):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(greet, self._line, self.client.session)
            await self.host.receive_some()
            await self.say(WELCOME, DEFENDING)
        assert await anext(self.client) == DEFENDING
        task_status.started(self)
        await converse(self._line, self.client, pings=True)
        self.over.set()

    async def say(self, *messages):
        await self.host.send_all(b"".join(map(frame, messages)))

    async def keep_pinging(self):
        for _second in range(60):
            await self.say(Ping())
            await trio.sleep(1)


@pytest.fixture
async def talk(nursery):
    return await nursery.start(Talk(trio.testing.memory_stream_pair()).run)


async def test_silence_shows_within_six_seconds_and_is_given_up_at_fifteen(talk, autojump_clock):
    await trio.sleep(0.1)
    await talk.say(Pong())
    start = trio.current_time()
    assert await anext(talk.client) is LinkState.SILENT
    assert 5 <= trio.current_time() - start <= 6
    await talk.over.wait()
    assert 15 <= trio.current_time() - start <= 15.5
    assert await talk.host.receive_some() == frame(Ping()) * 7


async def test_any_message_ends_a_silence(talk, autojump_clock):
    await trio.sleep(14.9)
    await talk.say(Pong())
    assert [await anext(talk.client) for _news in range(2)] == [LinkState.SILENT, LinkState.UP]
    await trio.sleep(14.9)
    assert not talk.over.is_set()


async def test_a_flood_waits_for_the_screen_and_is_not_taken_for_silence(talk, autojump_clock):
    await talk.say(*[DEFENDING] * 200)
    await trio.sleep(60)
    assert len(talk.client.session.news) == 64
    assert not talk.over.is_set()
    assert [await anext(talk.client) for _update in range(200)] == [DEFENDING] * 200


async def test_leaving_does_not_wait_for_a_host_that_talks_but_never_reads(nursery, autojump_clock):
    talk = await nursery.start(Talk(trio.testing.lockstep_stream_pair()).run)
    nursery.start_soon(talk.keep_pinging)
    await trio.sleep(3)
    talk.client.leave()
    await trio.sleep(2)
    assert talk.over.is_set()


async def test_a_hint_that_names_cards_not_in_play_is_dropped(talk, autojump_clock):
    moves = ("2 attack 9S", "2 beat 9S 10C", "1 take", "2 beat 9C 10C")
    await talk.say(*(Hint(parse_move(move), "pair") for move in moves), DEFENDING)
    assert await anext(talk.client) == Hint(parse_move(moves[-1]), "pair")
    assert isinstance(await anext(talk.client), Update)


@pytest.mark.parametrize("command", [Say("x" * 5000), Lock("\udcff")], ids=["long", "undecoded"])
async def test_a_command_that_cannot_be_framed_is_refused_and_the_line_lives(
    talk, command, autojump_clock
):
    talk.client.send(command)
    assert await anext(talk.client) == Answered(command, "bad-command")
    talk.client.send(Say("still \udcffhere"))
    assert await talk.host.receive_some() == frame(Say("still here", id=1))
    await talk.say(Answer(1))
    assert await anext(talk.client) == Answered(Say("still here", id=1), None)
