import os
import sys

import pytest

from durak_net.client.tickets import Ticket, has_ticket, recent_addresses, remember_address

TABLE = "5f1c9a0e7b3d2468"


def left_behind(token, name="Olga", table=TABLE):
    """As by a client that has crashed."""
    ticket = Ticket(table, name, watch=False)
    ticket.keep(token)
    ticket.release()


def token_for(name="Olga", table=TABLE, watch=False):
    ticket = Ticket(table, name, watch)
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
