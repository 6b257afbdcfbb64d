"""A guest's line to its host: silence, floods and leaving."""

import sys

import pytest

from durak_net.client.address import Spot
from durak_net.client.client import Client
from durak_net.client.events import Answered, Choice, LinkState
from durak_net.engine import parse_move
from durak_net.host.clock import Clock
from durak_net.wire.commands import Lock, Say
from durak_net.wire.host_messages import Hint
from tests.node.stage import PHONE, Stage


@pytest.fixture
def ivan():
    return Stage().deal(PHONE)[0]


def test_silence_shows_at_five_seconds_and_is_given_up_at_fifteen(ivan):
    stage = ivan.world
    stage.cut_off(1000, ivan)
    links = [stage.wait(seconds) or ivan.session.link for seconds in (4.8, 0.3, 9.7, 0.3)]
    assert links == [LinkState.UP, LinkState.SILENT, LinkState.SILENT, LinkState.DOWN]


def test_any_message_ends_a_silence(ivan):
    line = ivan.line
    ivan.world.cut_off(5.2, ivan)
    ivan.world.wait(20)
    assert (ivan.heard(LinkState), ivan.line) == ([LinkState.SILENT, LinkState.UP], line)


def test_leaving_does_not_wait_for_a_host_that_talks_but_never_reads(ivan):
    ivan.name, ivan.line.cut = None, True
    ivan.choose(Choice.LEAVE)
    ivan.world.wait(1.6)
    assert ivan.process is None


@pytest.mark.parametrize("welcomed", [True, False])
def test_only_a_run_that_was_welcomed_may_displace_another_where_it_is_sent(ivan, welcomed):
    guest = ivan.node._guest
    if not welcomed:
        guest.greet(guest.line)
    guest.follow(Spot("10.0.0.9", 3636), "its pin")
    assert ivan.session.hello.resume is not welcomed


def test_a_hint_that_names_cards_not_in_play_is_dropped(ivan):
    ivan.world.olga.play("attack 6C")
    moves = ("2 attack 9S", "2 beat 9S 7C", "1 take", "2 beat 6C 7C")
    for move in moves:
        ivan.receive(ivan.line, Hint(parse_move(move), "pair"))
    assert ivan.heard(Hint) == [Hint(parse_move(moves[-1]), "pair")]


@pytest.mark.parametrize("command", [Say("x" * 5000), Lock("\udcff")], ids=["long", "undecoded"])
def test_a_command_that_cannot_be_framed_is_refused_and_the_line_lives(ivan, command):
    client = Client(ivan.session)
    client.send(command)
    client.send(Say("still \udcffhere"))
    ivan.settle()
    ivan.world.wait(1)
    assert ivan.heard(Answered) == [
        Answered(command, "bad-command"),
        Answered(Say("still here", id=1), None),
    ]


@pytest.mark.parametrize(
    ("steady", "wall", "woke", "now"),
    [
        (2, 2, False, 2),
        (4.5, 4.5, False, 4.5),  # The machine is busy.
        (2, 600, True, 0),  # It slept, on Linux or macOS.
        (600, 600, True, 0),  # It slept, on Windows, or the program was suspended.
        (2, -3600, False, 2),  # Somebody set the date.
    ],
)
def test_the_clock_tells_sleep_from_a_late_wake(steady, wall, woke, now):
    clock = Clock(0, 0)
    clock.expect(2)
    assert (clock.advance(steady, wall), clock.now) == (woke, now)
    assert clock.expect(now + 1) == steady + 1


def test_solo_play_loads_none_of_succession(durak):
    script = "import sys; from durak_net.cli import main; main(); print(*sys.modules)"
    game = durak("play", "--plain", stdin="leave\n", command=(sys.executable, "-c", script))
    assert game.wait() == 0
    assert "durak_net.table.table" in game.output and "durak_net.node" not in game.output
