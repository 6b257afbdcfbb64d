"""The release and the working tree at one table."""

import pytest

from durak_net.engine import read_record
from tests.support.processes import YES


def join(durak, table, name, **options):
    return durak("join", table.address, "--name", name, **options)


@pytest.mark.parametrize("old_host", [False, True])
def test_old_and_new_clients_finish_games_and_save_the_same_records(
    durak, host, released, home, old_host
):
    rules = ("--variant", "transfer", "--deck", 24, "--next-lead", "after-fool")
    flags = ("--headless", "--seats", 3, "--start-at", 2, "--games", 2, *rules)
    table = host(*flags, **(released if old_host else {}))
    old, new = (
        join(durak, table, "Old", stdin=YES, **released),
        join(durak, table, "New", stdin=YES),
    )
    assert [process.wait() for process in (old, new, table)] == [0, 0, 0]
    records = [read_record(path.read_bytes()) for path in home.glob("games/*.durak")]
    assert (len(records), len({record.game for record in records})) == (6, 2)
    assert durak("replay", "--json", *home.glob("games/*.durak"), **released).wait() == 0


def test_the_released_client_is_told_to_update_at_a_table_with_a_new_rule(durak, host, released):
    table = host("--plain", "--name", "Olga", "--teams", "on")
    old = join(durak, table, "Petro", **released)
    assert (old.wait(), "update yours" in old.output) == (1, True)
    table.expect("Petro")


def test_a_new_rule_is_refused_while_the_released_client_has_a_seat(durak, host, released):
    table = host("--headless")
    olga = join(durak, table, "Olga")
    olga.expect("You are Olga")
    old = join(durak, table, "Petro", **released)
    old.expect("You are Petro")
    olga.type("set next-lead at-fool")
    olga.expect("Petro has an older durak-net")
    olga.type("start")
    old.expect("Trumps are")


def test_the_released_client_sets_an_option_and_leaves_alone_those_it_does_not_know(
    durak, host, released
):
    table = host("--headless", "--show-trump", "on")  # which does nothing in throw-in
    old = join(durak, table, "Petro", **released)
    old.type("set deck 24", "set variant transfer")
    old.expect("old-client")


def test_our_client_changes_one_option_at_the_released_host_and_resets_no_other(
    durak, host, released
):
    table = host("--headless", "--variant", "transfer", "--seats", 3, **released)
    olga = join(durak, table, "Olga")
    olga.type("set draws off")
    olga.expect("newer durak-net")
    olga.type("set deck 24", "start")
    olga.expect("Trumps are")
    olga.type("who")
    olga.expect("Variant: transfer; Deck: 24;.* Seats: 3")
