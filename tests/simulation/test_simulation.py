"""The simulation passes, and it fails when a bug is planted."""

from collections import Counter

import pytest
from msgspec.structs import replace

from durak_net.client.session import Session
from durak_net.table import admission, dealer, journal, table, updates
from durak_net.table.autoplay import Autoplay
from durak_net.table.effects import Played, Snapshot
from durak_net.table.state import Person
from durak_net.wire.host_messages import Welcome
from tests.simulation.__main__ import main
from tests.simulation.referee import ASTRAY, LEAK, LOST_OR_DOUBLED, STUCK, Violation
from tests.simulation.world import simulate


@pytest.mark.parametrize("first", range(0, 300, 100))
def test_the_table_survives_every_kind_of_fault(first):
    counts = sum(map(simulate, range(first, first + 100)), Counter())
    faults = ("drops", "stalls", "repeats", "takeovers", "restarts", "torn entries")
    assert min(counts[fault] for fault in faults) >= 5


def wrap(patch, owner, name, change):
    """Plants `change(result, *arguments)` in the place of a function's result."""
    real = getattr(owner, name)
    patch.setattr(owner, name, lambda *arguments: change(real(*arguments), *arguments))


def the_host_forgets_which_commands_it_has_done(patch):
    wrap(patch, Person, "remember", lambda _, person, *rest: setattr(person, "last_command", 0))


def the_journal_omits_the_command_of_a_move(patch):
    patch.setattr(dealer, "Played", lambda move, command: Played(move))


def the_host_broadcasts_before_it_saves(patch):
    def saving_last(effects, _table):
        return sorted(effects, key=lambda effect: isinstance(effect, Played | Snapshot))

    wrap(patch, table.Table, "_publish", saving_last)


def resuming_drops_the_last_move(patch):
    real = journal._replay
    patch.setattr(journal, "_replay", lambda snapshot, moves: real(snapshot, moves[:-1]))


def a_watcher_is_sent_the_first_seats_view(patch):
    real = updates.seat_view
    patch.setattr(updates, "seat_view", lambda public, now, seat: real(public, now, seat or 1))


def the_top_of_the_stock_is_shown_for_its_bottom(patch):
    def showing(view, position, _seat):
        return replace(view, shown=position.stock[0]) if position.stock else view

    wrap(patch, updates, "view_of", showing)


def a_client_does_not_send_again_after_reconnecting(patch):
    def forgetting(_result, session, message, _now):
        if isinstance(message, Welcome):
            session.outbox.clear()

    wrap(patch, Session, "receive", forgetting)


def an_old_client_takes_the_seat_back_from_a_new_one(patch):
    real = admission.Admission.greet
    patch.setattr(
        admission.Admission,
        "greet",
        lambda self, link, hello: real(self, link, replace(hello, resume=False)),
    )


def a_returning_player_is_not_sent_the_record(patch):
    patch.setattr(admission, "send_records", lambda live, person: None)


def a_bot_never_thinks_again_after_a_restart(patch):
    def amnesia(_result, autoplay, live):
        if live.game:
            autoplay.thought = lambda job, move: None

    wrap(patch, Autoplay, "__init__", amnesia)


@pytest.mark.parametrize(
    ("plant", "check"),
    [
        (the_host_forgets_which_commands_it_has_done, LOST_OR_DOUBLED),
        (the_journal_omits_the_command_of_a_move, LOST_OR_DOUBLED),
        (the_host_broadcasts_before_it_saves, LOST_OR_DOUBLED),
        (resuming_drops_the_last_move, LOST_OR_DOUBLED),
        (a_watcher_is_sent_the_first_seats_view, LEAK),
        (the_top_of_the_stock_is_shown_for_its_bottom, LEAK),
        (an_old_client_takes_the_seat_back_from_a_new_one, ASTRAY),
        (a_returning_player_is_not_sent_the_record, ASTRAY),
        (a_client_does_not_send_again_after_reconnecting, STUCK),
        (a_bot_never_thinks_again_after_a_restart, STUCK),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_planted_bug_is_caught_by_the_check_that_is_meant_for_it(monkeypatch, plant, check):
    plant(monkeypatch)
    assert any(failed_check(seed) == check for seed in range(300))


def failed_check(seed):
    try:
        simulate(seed)
    except Violation as violation:
        return violation.check
    return None


def test_a_seed_repeats_exactly():
    assert simulate(1) == simulate(1) != simulate(2)


def test_the_command_names_a_failing_seed(monkeypatch, capsys):
    assert main(["--first", "7", "--seeds", "2"]) == 0
    assert "2/2 seeds, 0 failed" in capsys.readouterr().out
    the_top_of_the_stock_is_shown_for_its_bottom(monkeypatch)
    assert main(["--seeds", "5"]) == 1
    assert "fails:" in capsys.readouterr().out
