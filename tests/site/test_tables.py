"""Making tables at a real `durak serve`, and what keeps them apart."""

import json
import socket
from contextlib import closing
from urllib.parse import urlsplit

import pytest
import trio
import trio.testing

from durak_net.errors import Problem
from durak_net.site.orders import ordered_table
from durak_net.site.table import Note
from durak_net.site.tables import Tables
from durak_net.store.keys import own_keys
from durak_net.store.tables import saved_tables
from durak_net.table.state import Charter
from durak_net.web import limits
from tests.score.test_opening import keep
from tests.site.visitors import eventually
from tests.support.scores import TABLE

ISSUED = {"seats": 3, "variant": "transfer", "start-at": 2, "games": 1, "pace": 0.2}


def playing(update):
    return update["room"]["phase"] == "playing"


def test_a_posted_table_has_its_flags_plays_its_games_and_is_then_gone(site, home):
    running = site()
    status, headers, answer = running.ask("/tables", ISSUED | {"pace": 0})
    assert (status, [*answer], headers["Location"]) == (201, ["link"], answer["link"])
    path = answer["link"].removeprefix(running.link[:-1])
    with closing(running.guest(path)) as olga, closing(running.guest(path, "Nick")) as nick:
        setup = olga.until(playing)["room"]["setup"]
        assert (setup["seats"], setup["options"]["variant"]) == (3, "transfer")
        nick.until(playing)
        nick.command("rest", on=True)
        assert "variant: transfer" in olga.finish_game()
        assert olga.next("bye")["reason"] == "finished"
    eventually(lambda: not any((home / "site" / "tables").iterdir()))
    assert [running.ask(path + rest)[0] for rest in ("", "alive")] == [404, 410]
    assert not (home / "games").exists()


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"bots": "exec:touch x"}, "'bots' must be: easy"),
        ({"--BOTS": ["exec:sh"]}, "'bots' must be"),
        ({"seats": 7}, "'seats' must be: 2..6"),
        ({"seats": 6, "deck": 24}, "too small for 6 seats"),
        ({"seats": 3, "teams": True}, "Teams need 4 or 6"),
        ({"seats": 2, "start-at": 3}, "'start-at' must be: 1..2"),
        ({"varient": "transfer"}, "Did you mean 'variant'"),
        ({"seed": 1}, "'seed' is not a setting"),
        ({"pace": -1}, "'pace' must be"),
        ({"pace": [1]}, "'pace' must be"),
        ({"games": True}, "'games' must be"),
        ({"password": " "}, "'password' must be"),
    ],
)
def test_a_wrong_order_names_its_cause(order, cause):
    with pytest.raises(Problem, match=cause):
        ordered_table(order, Charter(id="a-table"))


def test_what_is_no_order_or_comes_from_another_page_makes_no_table(site):
    running = site()
    for body, status in ((b"{", 400), (b"[]", 400), (b"[" * 9000, 400), ({"seats": 9}, 422)):
        got, _, answer = running.ask("/tables", body)
        assert got == status and answer["error"]
    for origin in ("https://example.org", "http://127.0.0.1:1", "null"):
        assert running.ask("/tables", {}, Origin=origin)[0] == 403
    assert running.ask("/tables", {}, Host="example.org")[0] == 403
    assert running.ask("/tables")[0] == 405
    assert running.ask("/site/home", {})[2]["open"] == []


def test_every_table_comes_back_after_a_kill_with_its_link_and_its_cards(site):
    running, seats = site(), {}
    for variant in ("throw-in", "transfer"):
        path = running.table({"variant": variant, "start-at": 1})
        with closing(running.guest(path)) as guest:
            token = guest.next("welcome")["token"]
            mine = guest.until(
                lambda u: u["view"] and u["view"]["legal"] and not u["you"]["will_pass"]
            )
            seats[path] = token, mine["view"]["hand"]
    empty = running.table()
    running.process.kill()
    again = site(port=running.port)
    assert again.ask(empty + "alive")[0] == 200
    for path, (token, hand) in seats.items():
        with closing(again.guest(path, token=token)) as guest:
            assert guest.next("update")["view"]["hand"] == hand


def test_a_damaged_table_is_named_and_left_alone_while_the_others_open(site, home):
    running = site()
    path = running.table()
    running.process.kill()
    (damaged := home / "site" / "tables" / "damaged.journal").write_bytes(b"\xff nonsense")
    again = site()
    assert str(damaged) in again.process.output and damaged.read_bytes() == b"\xff nonsense"
    assert again.ask(path + "alive")[0] == 200


def test_a_second_copy_leaves_the_first_its_tables(site, durak):
    site()
    second = durak("serve", "--bind", "127.0.0.1", "--port", 0)
    assert second.wait() == 1 and "already running" in second.output


def test_the_maker_has_the_controls_back_and_alone_chooses_the_listing(site):
    running = site()
    maker = {"Cookie": running.cookie()}
    path = running.table({"grace": 0}, **maker)
    with closing(running.guest(path, "Nick")) as nick:
        nick.until(lambda update: update["room"]["controls"] == 1)
        with closing(running.guest(path, headers=maker)) as olga:
            token = olga.next("welcome")["token"]
            nick.until(lambda update: update["room"]["controls"] == 2)
        nick.until(lambda update: update["room"]["controls"] == 1)
        with closing(running.guest(path, headers=maker, token=token)):
            nick.until(lambda update: update["room"]["controls"] == 2)
            assert [row["link"] for row in running.ask("/site/home", {})[2]["open"]] == [path]
            assert running.ask(path + "site/list", {"on": False}, Cookie=running.cookie())[0] == 403
            assert running.ask(path + "site/list", {"on": False}, **maker)[0] == 200
            assert running.ask("/site/home", {})[2]["open"] == []


@pytest.mark.skipif(not hasattr(socket, "IP_TRANSPARENT"), reason="only Linux has all of 127/8")
def test_one_address_cannot_take_all_the_tables(site):
    running = site()
    for _ in range(limits.TABLES_PER_ADDRESS):
        running.table(source="127.0.0.2")
    status, _, answer = running.ask("/tables", {}, "127.0.0.2", X_Forwarded_For="10.1.1.1")
    assert status == 429 and str(limits.TABLES_PER_ADDRESS) in answer["error"]
    running.table(source="127.0.0.3")


def test_a_flood_at_one_table_keeps_nobody_from_another(site):
    running = site()
    flooded, quiet = running.table(), running.table({"seats": 2, "deck": 24, "start-at": 1})
    crowd = [running.guest(flooded, f"Noise {number}") for number in range(30)]
    for noise in crowd[:20]:
        for _ in range(100):
            noise.command("say", text="x" * 200)
    with closing(running.guest(quiet)) as olga:
        assert "result" in olga.finish_game() and "Noise" not in olga.heard
    for noise in crowd:
        noise.close()


def test_a_named_table_keeps_its_score_over_a_kill_until_its_maker_closes_it(site):
    running = site()
    maker = {"Cookie": running.cookie()}
    path = running.table({"seats": 2, "deck": 24, "start-at": 1, "table": "Family"}, **maker)
    with closing(running.guest(path, headers=maker)) as olga:
        olga.finish_game()
    running.process.kill()
    again = site()
    assert again.ask("/site/home", {}, **maker)[2]["mine"][0]["title"] == "Family"
    assert [(one.name, one.games) for one in saved_tables()] == [("Family", 1)]
    assert again.ask("/site/home", {}, Cookie=again.cookie())[2]["mine"] == []
    assert [again.ask(call, {})[0] for call in ("/site/saved", path + "site/close")] == [403, 403]
    assert again.ask(path + "site/close", {}, **maker)[0] == 200
    eventually(lambda: not saved_tables())


async def come_true(holds):
    """Threads take real time, while the test's clock stands still."""
    await trio.to_thread.run_sync(eventually, lambda: trio.from_thread.run_sync(holds))


async def test_idle_tables_go_and_a_fault_at_one_touches_no_other(nursery, mock_clock, monkeypatch):
    warnings = []
    tables = Tables(own_keys(), 1, nursery, warnings.append)
    faulty, other = (tables.make(ordered_table({}, tables.charter()), Note(), 9) for _ in "12")
    monkeypatch.setattr(faulty.table, "settle", lambda now: 1 / 0)
    await come_true(lambda: warnings)
    assert len(warnings) == 1 and "ZeroDivisionError" in warnings[0]
    assert tables.at(other.link) is other and tables.at(faulty.link) not in (None, faulty)

    tables.at(faulty.link).last_seen -= limits.EMPTY_TIME + 1
    nursery.start_soon(tables.sweep)
    await trio.testing.wait_all_tasks_blocked()
    assert len(list(tables)) == 2
    mock_clock.jump(limits.EMPTY_TIME)
    await come_true(lambda: list(tables) == [other])


def test_a_terminal_finds_an_open_table_and_follows_it_through_a_kill(site, durak, tmp_path):
    running = site()
    running.table({"hidden": True})
    paths = [running.table({"name": name}) for name in ("First", "Second")]
    listed = durak("tables", "--json", stdin="")
    assert listed.wait() == 0
    found = [one["path"] for one in json.loads(listed.output) if one["port"] == running.port]
    assert found == paths

    link, env = running.link[:-1] + paths[1], {"DURAK_HOME": tmp_path / "nick"}
    nick = durak("join", link, "--plain", "--name", "Nick", env=env)
    nick.expect("You are Nick")
    with closing(running.guest(paths[1])) as olga:
        token = olga.next("welcome")["token"]
        olga.until(lambda update: "Nick" in [seat["name"] for seat in update["room"]["seats"]])
    running.process.kill()
    with closing(site(port=running.port).guest(paths[1], token=token)) as olga:
        olga.until(lambda u: [s["status"] for s in u["room"]["seats"]].count("here") == 2)
        olga.command("say", text="Still here")
        nick.expect("Olga.*Still here")
    lost = durak("join", link[:-3] + "xx/", "--plain", "--name", "Ann", stdin="")
    assert lost.wait() == 1 and "no table at this link" in lost.output


def test_a_locked_table_that_is_opened_from_the_home_page_stays_locked(site):
    keep(locked=True)
    running = site()
    desk = {"Cookie": running.cookie("/?desk=" + own_keys().secret("desk"))}
    path = urlsplit(running.ask("/site/reopen", {"table": TABLE}, **desk)[2]["link"]).path
    with closing(running.guest(path, "Nick")) as nick:
        assert nick.next("bye", "welcome")["reason"] == "password"
    with closing(running.guest(path, headers=desk)) as olga:
        password = olga.next("update")["you"]["password"]
        with closing(running.guest(path, "Nick", password=password)) as nick:
            assert nick.next("update")["room"]["locked"]
