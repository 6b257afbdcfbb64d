"""Leaving, dropping and coming back."""

import pytest
from msgspec.structs import replace

from durak_net.wire import commands as c
from durak_net.wire import limits
from durak_net.wire.room import Tally
from tests.support.bench import FOUR_HANDS, KEY, LAST_BOUT, Bench, Guest


@pytest.fixture
def bench():
    return Bench(FOUR_HANDS, grace=30)


@pytest.fixture
def pair(bench):
    """Olga has led, and it is Nick's move."""
    olga, nick = bench.seat("Olga", "Nick")
    olga.play("attack 6C")
    return olga, nick


def test_a_bot_finishes_the_game_for_whoever_leaves_and_the_seat_is_then_free(bench, pair):
    olga, nick = pair
    assert nick.send(c.Leave()) is None
    seat = olga.room.seat(2)
    assert (nick.farewell, seat.name, seat.status, seat.stand_in) == ("left", "Nick", "left", True)
    bench.play_out(olga)
    olga.send(c.Start())
    assert (olga.statuses[1], olga.room.seat(2).tally) == ("bot", Tally())


def test_the_game_waits_out_the_grace_and_then_a_stand_in_plays_until_the_owner_returns(
    bench, pair
):
    olga, nick = pair
    nick.drop()
    seat = olga.room.seat(2)
    assert (seat.status, seat.stand_in, seat.grace_left) == ("away", False, 30)
    bench.wait(29.9)
    assert bench.moves[1:] == []
    bench.wait(2)
    assert (olga.room.seat(2).stand_in, bench.moves[1:]) == (True, ["2 beat 6C 7C"])
    olga.play("attack 6S")
    nick.connect(address="10.0.0.99")
    bench.wait(60)
    assert (nick.you.seat, olga.room.seat(2).stand_in, bench.moves[3:]) == (2, False, [])
    assert [what for what, _name in olga.notices[-3:]] == ["away", "stand-in", "back"]


def test_a_silent_link_shows_within_six_seconds_and_is_given_up_at_fifteen(bench, pair):
    olga, nick = pair
    nick.silent = True
    bench.wait(limits.SILENT_AFTER - 0.1)
    assert olga.statuses[1] == "here"
    bench.wait(1)
    assert olga.statuses[1] == "away"
    bench.wait(9)
    assert nick.farewell is None
    bench.wait(0.7)
    assert (nick.farewell, olga.farewell) == ("timeout", None)


def test_a_move_over_a_link_that_was_silent_brings_its_sender_back(bench, pair):
    olga, nick = pair
    nick.silent = True
    bench.wait(10)
    assert (nick.play("take"), olga.statuses[1]) == (None, "here")


def test_a_table_with_no_network_links_and_nothing_to_do_sleeps():
    bench = Bench(FOUR_HANDS)
    bench.seat("Olga", address=None)
    assert bench.table.deadline == float("inf")


def test_the_host_can_keep_waiting_or_cut_the_grace_short(bench, pair):
    olga, nick = pair
    assert olga.send(c.StandIn(2, "now")) == "not-away"
    nick.drop()
    olga.send(c.StandIn(2, "never"))
    bench.wait(100)
    assert (bench.moves[1:], olga.room.seat(2).grace_left) == ([], None)
    olga.send(c.StandIn(2, "now"))
    bench.wait(1)
    assert len(bench.moves) == 2


def test_when_everybody_has_dropped_the_game_waits_and_the_grace_starts_afresh(bench, pair):
    olga, nick = pair
    nick.drop()
    olga.drop()
    bench.wait(86_400)
    assert bench.moves[1:] == []
    assert olga.connect().room.seat(2).grace_left == 30


@pytest.mark.parametrize("phase", ["lobby", "playing", "over"])
@pytest.mark.parametrize("restart", [False, True])
def test_rejoining_gives_back_the_same_seat_hand_and_room(phase, restart):
    bench = Bench(FOUR_HANDS, password="secret", hints=True)
    olga, nick = (bench.join(name, password="secret") for name in ("Olga", "Nick"))
    if phase != "lobby":
        olga.send(c.Start())
        olga.play("attack 6C")
    if phase == "over":
        bench.play_out(olga, nick)
    before = nick.room, nick.you, nick.view
    bench.restart() if restart else nick.drop()
    olga.connect()
    nick.connect()
    assert (nick.room, nick.you, nick.view) == before


def test_a_new_client_with_the_token_replaces_the_old_which_cannot_take_it_back(bench, pair):
    _olga, old = pair
    old.send(c.Say("so that its command ids have begun"))
    new = bench.join("Whoever", token=old.token)
    assert (old.farewell, new.you.name, new.view.hand) == ("replaced", "Nick", old.view.hand)
    assert (old.connect().farewell, new.farewell) == ("replaced", None)
    assert (new.play("take"), bench.moves[1:]) == (None, ["2 take"])


def test_a_client_from_another_host_replaces_a_silent_one_and_only_once(bench, pair):
    _olga, old = pair
    new, elsewhere = Guest(bench, "Nick"), replace(old.update.moment, term=7)
    new.token = old.token
    assert new.connect(seen=elsewhere).farewell == "replaced"
    old.silent = True
    bench.wait(limits.SILENT_AFTER + 1)
    assert (new.connect(seen=elsewhere).farewell, old.farewell) == (None, "replaced")
    new.drop()
    assert old.connect(seen=elsewhere).farewell == "replaced"


@pytest.mark.parametrize("token", [None, "a-guessed-token"])
def test_nobody_gets_a_seat_by_typing_its_owners_name(bench, pair, token):
    pair[1].drop()
    impostor = bench.join("Nick", token=token)
    assert (impostor.you.name, impostor.you.seat, impostor.view.hand) == ("Nick 2", None, ())


def test_a_client_whose_welcome_was_lost_does_not_get_a_second_seat():
    bench = Bench()
    olga = bench.join("Olga")
    olga.token = None
    assert olga.connect().statuses == ["here", "bot", "bot", "bot"]


def test_a_token_counts_for_more_than_a_session_that_somebody_else_has_too():
    bench = Bench()
    olga, nick = bench.join("Olga"), bench.join("Nick")
    assert bench.join("Nick", token=nick.token, session=olga.session).you.seat == 2


@pytest.mark.parametrize(
    ("first", "second", "name", "games"),
    [
        ("Nick", "nick", "Nick", 1),
        ("N" * 20, "N" * 20, "N" * 20, 1),
        ("Ann", "Joanna", "Joanna", 0),
    ],
)
def test_an_away_seat_goes_to_a_watcher_with_name_and_tally_if_it_is_the_same_person(
    first, second, name, games
):
    bench = Bench(LAST_BOUT)
    olga, old = bench.seat("Olga", first)
    bench.play_out(olga, old)
    olga.send(c.Start())
    new = bench.join(second)
    assert olga.send(c.GiveSeat(2, new.you.person)) == "seat-taken"
    old.drop()
    assert olga.send(c.GiveSeat(2, olga.you.person)) == "no-such-person"
    assert olga.send(c.GiveSeat(2, new.you.person)) is None
    assert (new.view.hand, new.you.name) == (old.view.hand, name)
    assert new.room.seat(2).tally.games == games
    assert (old.connect().you.seat, old.view.hand) == (None, ())
    assert old.you.name != new.you.name


def test_a_seat_is_freed_at_the_next_deal_only_after_a_long_absence():
    bench = Bench(LAST_BOUT, pace=0, grace=0)
    olga, nick = bench.seat("Olga", "Nick")
    nick.drop()
    for absence, status in ((limits.LONG_AWAY - 1, "away"), (1, "bot")):
        bench.play_out(olga)
        bench.wait(absence)
        olga.send(c.Start())
        assert olga.statuses[1] == status


def test_a_removed_player_is_replaced_and_their_token_is_refused(bench, pair):
    olga, nick = pair
    assert olga.send(c.Remove(olga.you.person)) == "no-such-person"
    assert olga.send(c.Remove(nick.you.person)) is None
    assert (nick.farewell, olga.statuses[1]) == ("removed", "left")
    bench.restart()
    assert nick.connect().farewell == "removed"


def test_when_the_hosting_player_leaves_the_table_closes_and_can_be_resumed():
    bench = Bench(FOUR_HANDS, charter={"key": KEY})
    nick, olga = bench.join("Nick"), bench.join("Olga", key=KEY, address=None)
    assert (nick.in_charge, olga.send(c.Start()), olga.send(c.Leave())) == (False, None, None)
    assert (olga.farewell, nick.farewell, bench.table.closed) == ("left", "closed", True)
    bench.restart()
    again = Guest(bench, "Olga").connect(key=KEY, address=None)
    assert (again.view.hand, again.in_charge) == (olga.view.hand, True)
