"""The greeting, the password, and how many get in."""

import pytest

from durak_net.wire import commands as c
from durak_net.wire import limits
from durak_net.wire.host_messages import About, Welcome
from tests.support.bench import KEY, Bench, Guest


def test_another_version_is_turned_away_and_the_table_is_told():
    bench = Bench()
    olga = bench.join("Olga")
    assert bench.join("Nick", version=limits.VERSION + 1).farewell == "version"
    assert olga.notices[-1] == ("other-version", "")
    for wait, told in ((limits.VERSION_NOTICE_EVERY - 1, 1), (1, 2)):
        bench.wait(wait)
        assert bench.join("Nick", version=limits.VERSION + 1).farewell == "version"
        assert olga.notices.count(("other-version", "")) == told


@pytest.mark.parametrize("messages", [[c.Start(id=1)], [c.Ask(), c.Ask()]])
def test_before_the_greeting_a_client_may_only_ask_and_only_once(messages):
    guest = Guest(Bench(), "Olga").open_link()
    for message in messages:
        guest.post(message)
    assert (guest.farewell, len(guest.got(About))) == ("bad-message", len(messages) - 1)


def test_a_second_greeting_on_one_link_ends_it():
    olga = Bench().join("Olga")
    olga.post(c.Hello(version=limits.VERSION, name="Nick", session="another-session"))
    assert olga.farewell == "bad-message"


def test_a_locked_table_admits_the_password_a_token_and_the_hosts_key():
    bench = Bench(charter={"key": KEY}, password="пароль")
    assert bench.table.listing().locked
    assert bench.join("Nobody").farewell == "password"
    nick = bench.join("Nick", password="пароль")
    nick.drop()
    assert (nick.connect().you.seat, bench.join("Olga", key=KEY).you.seat) == (1, 2)


def test_an_address_gets_one_guess_a_second_however_many_links_it_opens():
    bench = Bench(password="secret")
    known = bench.join("Olga", password="secret")
    guessers = [bench.join("Eve", password=str(number)) for number in range(5)]
    lucky = bench.join("Eve", password="secret")
    assert bench.join("Nick", address="10.0.0.2", password="secret").you.seat == 2
    known.drop()
    assert len(known.connect().got(Welcome)) == 2
    for verdicts in range(5):
        assert [guest.farewell for guest in guessers].count("password") == verdicts
        assert lucky.update is None
        bench.wait(limits.WRONG_PASSWORD_WAIT)
    assert lucky.you.seat == 3


def test_hanging_up_on_a_wrong_guess_does_not_bring_the_next_one_sooner():
    bench = Bench(password="secret")
    bench.join("Eve", password="wrong").drop()
    second = bench.join("Eve", password="secret")
    assert second.update is None
    bench.wait(limits.WRONG_PASSWORD_WAIT)
    assert second.you.seat == 1


@pytest.mark.parametrize("key", [None, KEY])
def test_the_holder_of_the_controls_locks_and_unlocks_the_table(key):
    bench = Bench(charter={"key": key}, password="old")
    olga = bench.join("Olga", key=key, password="old")
    olga.send(c.Lock("new"))
    assert bench.join("Nick", password="new").you.seat == 2
    assert bench.join("Eve").farewell == "password"
    olga.send(c.Lock(None))
    assert (olga.room.locked, bench.join("Ann").you.seat) == (False, 3)


def test_a_password_with_half_a_character_can_be_saved():
    bench = Bench(password="a\udcff")
    bench.join("Olga", password="a\udcff").send(c.Lock("b\ud800"))
    bench.restart()
    assert bench.join("Nick", password="b\ud800").you.seat == 2


def test_one_address_gets_only_so_many_people_but_a_player_can_always_return():
    bench = Bench()
    olga = bench.join("Olga")
    olga.drop()
    crowd = [bench.join("Eve") for _ in range(limits.CONNECTIONS_PER_ADDRESS + 1)]
    assert [guest.farewell for guest in crowd[-2:]] == [None, "full"]
    assert (olga.connect().farewell, olga.statuses[0]) == (None, "here")


def test_a_full_room_forgets_the_watcher_who_has_been_gone_the_longest():
    bench = Bench()
    crowd = [bench.join(str(n), address=f"10.0.1.{n}") for n in range(limits.CONNECTIONS)]
    assert bench.join("Late").farewell == "full"
    for number in (0, 20, 10):
        crowd[number].drop()
        bench.wait(0.1)
    assert bench.join("Late").farewell is None
    assert {"0", "10", "20"} - {person.name for person in bench.state.people.values()} == {"20"}


def test_a_flood_of_greetings_is_slowed_and_not_lost():
    bench = Bench()
    for _ in range(limits.GREETING_BURST):
        bench.join("Eve").send(c.Leave())
    late = bench.join("Olga")
    assert late.update is None
    bench.wait(limits.GREETING_EVERY * 1.1)
    assert late.you.seat == 1
