import os
import sys

import pytest

from durak_net.client.tickets import (
    NEW,
    Ticket,
    WhichTicket,
    has_ticket,
    recent_addresses,
    remember_address,
)
from durak_net.errors import Problem

TABLE = "5f1c9a0e7b3d2468"


def left_behind(token, name="Olga", table=TABLE):
    """As by a client that has crashed."""
    ticket = Ticket(table, name, watch=False)
    ticket.keep(token)
    ticket.release()


def token_for(name="Olga", table=TABLE, watch=False, **choosing):
    ticket = Ticket(table, name, watch, **choosing)
    ticket.release()
    return ticket.token


def test_the_same_command_gets_the_token_back_and_no_other_does():
    left_behind("token-of-olga")
    assert token_for() == "token-of-olga"
    assert [token_for("Ivan"), token_for(watch=True), token_for(table="another-table")] == [
        None
    ] * 3


def test_a_ticket_in_use_is_not_taken():
    first = Ticket(TABLE, "Olga", watch=False)
    first.keep("token-of-olga")
    assert token_for() is None
    first.release()
    assert token_for() == "token-of-olga"


def test_two_players_of_one_name_each_get_the_ticket_of_their_own_shell(monkeypatch):
    tickets = [Ticket(TABLE, "Olga", watch=False) for _player in range(2)]
    for shell, ticket in enumerate(tickets):
        monkeypatch.setattr(os, "getppid", lambda shell=shell: shell)
        ticket.keep(f"token-of-shell-{shell}")
        ticket.release()
    for shell in range(2):
        monkeypatch.setattr(os, "getppid", lambda shell=shell: shell)
        assert token_for() == f"token-of-shell-{shell}"


@pytest.mark.parametrize("same_shell", [False, True], ids=["closed terminals", "one script"])
def test_where_two_tickets_fit_the_player_is_asked_and_then_the_other_is_not(
    monkeypatch, same_shell
):
    tickets = {name: Ticket(TABLE, "Olga", watch=False) for name in ("Olga", "Olga 2")}
    for seat, (name, ticket) in enumerate(tickets.items(), 1):
        ticket.keep(f"token-of-seat-{seat}", name, seat)
        ticket.release()
    if not same_shell:
        monkeypatch.setattr(os, "getppid", lambda: -1)
    with pytest.raises(WhichTicket) as asked:
        token_for()
    ids = {str(candidate): candidate.id for candidate in asked.value.candidates}
    assert f"--ticket {ids['Olga 2, seat 2']}  Olga 2, seat 2" in str(asked.value)
    assert token_for(choice=NEW) is None
    first = Ticket(TABLE, "Olga", watch=False, choice=ids["Olga, seat 1"])
    assert (first.token, token_for()) == ("token-of-seat-1", "token-of-seat-2")
    with pytest.raises(Problem, match="or it is in use"):
        token_for(choice=ids["Olga, seat 1"])
    first.release()


def test_a_default_name_that_fits_no_ticket_does_not_miss_one():
    left_behind("token-of-olga")
    with pytest.raises(WhichTicket) as asked:
        token_for("Player", name_given=False)
    assert token_for("Player", choice=asked.value.candidates[0].id) == "token-of-olga"
    assert token_for(" OLGA") == "token-of-olga"


def test_who_came_to_watch_and_was_seated_gets_back_without_the_flag():
    ticket = Ticket(TABLE, "Olga", watch=True)
    ticket.keep("token-of-olga", "Olga", 2)
    ticket.release()
    assert token_for() == token_for(watch=True) == "token-of-olga"


def test_a_ticket_of_the_first_release_opens(home):
    (home / "tickets").mkdir(parents=True)
    (home / "tickets" / f"{TABLE}-0a1b2c3d.ticket").write_text(
        '{"format":1,"token":"token-of-olga","name":"Olga","watch":false,"shell":4242}'
    )
    assert token_for() == "token-of-olga"


def test_a_torn_up_ticket_leaves_nothing(home):
    ticket = Ticket(TABLE, "Olga", watch=False)
    ticket.keep("token-of-olga")
    assert has_ticket(TABLE)
    ticket.tear_up()
    assert not has_ticket(TABLE)
    assert list((home / "tickets").iterdir()) == []


def test_fifty_tickets_are_kept(home):
    for number in range(55):
        left_behind("some-token", table=f"table-{number:04}")
    assert len(list((home / "tickets").glob("*.ticket"))) == 50


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX file modes")
def test_only_its_owner_can_read_a_ticket(home):
    left_behind("token-of-olga")
    (path,) = (home / "tickets").glob("*.ticket")
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


@pytest.mark.parametrize(
    "data", [b"", b"\xff\xfe", b"[]", b'{"format": 2}', b'{"x":' + b"[" * 9999], ids=range(5)
)
def test_a_damaged_file_counts_as_none(home, data):
    left_behind("token-of-olga")
    remember_address("192.168.1.20")
    for path in (home / "tickets").iterdir():
        path.write_bytes(data)
    assert (token_for(), recent_addresses()) == (None, [])


def test_the_last_five_addresses_are_remembered_newest_first():
    for address in "abcdefc":
        remember_address(address)
    assert recent_addresses() == list("cfedb")
