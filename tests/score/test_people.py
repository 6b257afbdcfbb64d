"""People stay themselves: at another host, on another device, and after a merge."""

import pytest

from durak_net.engine import Options
from durak_net.errors import Problem
from durak_net.score.entries import Named, Rules, identity_of, person_id, write_line
from durak_net.table.opening import state_from, with_rules
from durak_net.table.ratings import rating_at
from durak_net.table.state import Charter
from durak_net.wire import commands as c
from durak_net.wire.room import Lookalike, Setup, Strength
from tests.support.bench import LAST_BOUT, Bench, Guest

TEAMS = Options(deck=36, teams="on")


def after_a_game(*names, **setup):
    bench = Bench(pace=0, **setup)
    guests = bench.seat(*names)
    bench.play_out(*guests)
    return bench, guests


def next_week(bench):
    bench.score.decide(Named(time=1, name="Family"))
    bench.guests.clear()
    bench.today = "2026-01-08"
    bench._open(state_from(bench.score, Charter(id="test-table"), bench.rng), None, None)


def games(guest):
    return {one.name: one.tally.played for one in guest.room.standings if one.status != "bot"}


def test_at_next_weeks_host_people_have_their_names_scores_rules_and_partners():
    bench, guests = after_a_game("Olga", "Nick", "Ann", "Bob", options=TEAMS)
    next_week(bench)
    # A page brings its token. A terminal tells a host that it does not know only its identity.
    bob = Guest(bench, "Whoever").connect(token=guests[3].token, resume=False)
    nick = bench.join("Whoever", identity=identity_of(guests[1].token))
    assert [(one.you.name, one.you.seat) for one in (nick, bob)] == [("Nick", 2), ("Bob", 4)]
    assert (bob.room.setup.options, games(bob), bob.room.lookalikes) == (
        TEAMS,
        {"Nick": 1, "Bob": 1},
        (),
    )
    assert bob.room.seat(2).tonight.played == 0
    bob.send(c.Start())
    bench.play_out(bob, nick)
    assert (bob.room.game, games(bob), bob.room.seat(2).tonight.played) == (
        2,
        {"Nick": 2, "Bob": 2},
        1,
    )
    assert bench.score.merges == {}


def test_the_id_in_the_score_is_no_secret_and_gets_nobody_anything():
    bench, (_olga, nick) = after_a_game("Olga", "Nick")
    next_week(bench)
    eve = bench.join("Eve", token=person_id(nick.token).ljust(32, "0"))
    assert games(eve) == {"Eve": 0}


def test_an_identity_takes_a_seat_back_between_games_and_never_gets_a_hand():
    bench, (olga, nick) = after_a_game("Olga", "Nick")
    nick.drop()
    again = bench.join("Nick", identity=identity_of(nick.token))
    assert (again.you.name, again.you.seat, games(olga)["Nick"]) == ("Nick", 2, 1)
    olga.send(c.Start())
    again.drop()
    eve = bench.join("Nick", identity=identity_of(nick.token))
    assert (eve.you.seat, eve.view.hand, len(olga.room.lookalikes)) == (None, (), 1)


@pytest.mark.parametrize("phase", ["lobby", "playing", "over"])
def test_a_phone_at_a_new_address_gets_its_name_seat_and_score_once_it_is_confirmed(phase):
    bench, (olga, *_others) = after_a_game("Olga", "Nick", "Ann", "Bob", options=TEAMS, grows=True)
    if phase != "over":
        olga.send(c.OpenLobby() if phase == "lobby" else c.Start())
    bench.restart()
    olga.connect()
    phone = bench.join("nick")
    assert olga.room.lookalikes == (Lookalike(phone.you.person, "nick"),)
    assert phone.send(c.ThatIsMe(True)) is None and olga.room.lookalikes[0].claims
    assert phone.send(c.Confirm(phone.you.person, True)) == "no-controls"
    assert (phone.you.name, phone.you.seat) == ("nick 2", 5 if phase == "lobby" else None)
    assert olga.send(c.Confirm(phone.you.person, True)) is None
    assert (phone.you.name, phone.you.seat, len(olga.room.seats)) == ("Nick", 2, 4)
    assert (games(olga), olga.room.lookalikes) == (
        dict.fromkeys(("Olga", "Nick", "Ann", "Bob"), 1),
        (),
    )


def test_nobody_is_taken_for_a_person_who_is_here_or_after_a_no():
    bench, (olga, nick) = after_a_game("Olga", "Nick")
    other = bench.join("Nick")
    assert olga.send(c.Confirm(other.you.person, True)) == "no-such-person"
    nick.drop()
    assert len(olga.room.lookalikes) == 1
    other.send(c.ThatIsMe(False))
    assert (olga.room.lookalikes, other.you.name) == ((), "Nick 2")


def test_two_entries_are_merged_and_that_is_undone():
    bench, (olga, nick) = after_a_game("Olga", "Nick", seats=2)
    nick.send(c.Leave())
    kolya = bench.join("Kolya")
    olga.send(c.Start())
    bench.play_out(olga, kolya)
    first, second, before = person_id(nick.token), person_id(kolya.token), games(olga)
    assert olga.send(c.Merge(second, person_id(olga.token))) == "both-here"
    assert olga.send(c.Merge(second, "nobody")) == "no-such-person"
    assert olga.send(c.Merge(second, first)) is None
    assert games(olga) == {"Olga": 2, "Nick": 2}
    assert olga.send(c.Merge(second, None)) is None
    assert games(olga) == before == {"Olga": 2, "Kolya": 1, "Nick": 1}


def test_the_holder_of_the_controls_names_the_table_and_a_mere_watcher_cannot():
    bench = Bench(LAST_BOUT)
    olga, nick = bench.seat("Olga", "Nick")
    assert (nick.send(c.NameTable("Ours")), olga.send(c.NameTable(" "))) == (
        "no-controls",
        "empty-name",
    )
    assert olga.send(c.NameTable(" На \x1bдаче ")) is None
    line = write_line("test-table", Named(time=2**31, name="Eve's"))
    bench.join("Eve", watch=True).post(c.ScorePiece(line + "\n"))
    assert nick.room.name == bench.score.name == "На даче"


def test_another_machines_rules_can_name_no_program_and_flags_change_them():
    bench = Bench()
    bench.score.add(Rules(time=1, setup=Setup(seats=5), grows=False, bots="exec:reboot"))
    state = with_rules(
        state_from(bench.score, Charter(id="x"), bench.rng), {"teams": "on"}, {"pace": 2}
    )
    assert (state.charter.bots, state.setup.seats % 2, state.setup.pace) == ("medium", 0, 2)
    with pytest.raises(Problem, match="24"):
        with_rules(state, {"deck": 24, "teams": "off", "seats": 6}, {})


def test_a_rating_that_a_player_came_with_follows_their_games_here():
    bench = Bench(LAST_BOUT)
    olga, nick = bench.seat("Olga", "Nick", rating=Strength(1300, 100))
    people = bench.state.people.values()
    assert [rating_at(bench.table.live, person) for person in people] == [1300, 1300]
    bench.play_out(olga, nick)
    won, lost = (rating_at(bench.table.live, person) for person in people)
    assert 1200 < lost < 1300 < won < 1400
