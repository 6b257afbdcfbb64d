"""The simulation passes, and it fails when a bug is planted."""

from collections import Counter
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from durak_net.client.session import Session
from durak_net.host.clock import Clock
from durak_net.node import machine, proofs, sharing
from durak_net.node.effects import ForgetJournals
from durak_net.node.heir import Heir
from durak_net.node.hosting import Hosting
from durak_net.node.naming import Naming
from durak_net.node.rivals import Rivals
from durak_net.node.seeking import Seeking
from durak_net.node.takeover import Tidings
from durak_net.score.exchange import Exchange
from durak_net.score.keeper import Keeper
from durak_net.table import admission, dealer, journal, table, updates
from durak_net.table.autoplay import Autoplay
from durak_net.table.effects import Played, Send, Snapshot
from durak_net.table.live import LiveTable
from durak_net.table.state import Person
from durak_net.wire import limits
from durak_net.wire.codes import Happening
from durak_net.wire.commands import Command
from durak_net.wire.host_messages import Key, Welcome
from tests.simulation import referee as checks
from tests.simulation.__main__ import main
from tests.simulation.referee import Violation
from tests.simulation.world import simulate

EVENTS = (
    *("drops", "stalls", "repeats", "second clients", "torn entries", "hosts killed"),
    *("guests killed", "sleeps", "pulled cables", "splits", "one-way links", "handovers"),
    *("blackouts", "full disks", "guests who left", "impostors", "faults of minutes"),
    *("hosts detached", "hosts that gave way", "takeovers: host-lost", "takeovers: reopened"),
    *("players told of undone moves", "games brought from a table that gave way"),
)


def test_the_table_survives_every_kind_of_fault_under_every_pair_of_options():
    counts = sum(map(simulate, range(150)), Counter())
    assert [event for event in EVENTS if not counts[event]] == []


@pytest.mark.parametrize("fault", ["sleep", "split"])
def test_it_survives_faults_of_an_hour(fault):
    counts = next(
        counts
        for seed in range(50)
        if (counts := simulate(seed, [fault], 3600, most=1))["games"] > 1
    )
    assert counts["faults of 30 minutes or more"]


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
    real = journal.replay
    patch.setattr(journal, "replay", lambda snapshot, moves: real(snapshot, moves[:-1]))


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
            session.outbox = [one for one in session.outbox if not isinstance(one, Command)]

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


def the_heir_hears_last(patch):
    def saving_only(hosting, entry):
        yield entry
        hosting._replies += filter(None, [hosting._naming.copy(entry)])

    patch.setattr(Hosting, "_save", saving_only)


def the_copy_is_not_sealed(patch):
    patch.setattr(sharing, "seal", lambda data, key, use: data)


def the_copy_has_the_tokens_themselves(patch):
    patch.setattr(sharing, "digest", lambda secret: secret)


def the_heir_is_given_the_key_too(patch):
    def with_key(effects, hosting, _entry):
        yield from effects
        if heir := hosting._naming._heir:
            yield Send(heir.link, Key(1, heir.key))

    wrap(patch, Hosting, "_save", with_key)


def the_key_is_never_changed(patch):
    patch.setattr(Naming, "_still_plays", lambda self, witness, heir: True)


def a_former_host_keeps_its_journal(patch):
    def keeping(effects, _node, _now):
        return (effect for effect in effects if not isinstance(effect, ForgetJournals))

    wrap(patch, machine.Node, "settle", keeping)


def any_table_with_the_id_is_believed(patch):
    patch.setattr(proofs, "is_proven", lambda serving, pin, countersigns: True)


def a_proof_is_not_tied_to_the_certificate(patch):
    real = proofs.proofs_at
    patch.setattr(proofs, "proofs_at", lambda pin, countersigns: real("", countersigns))


def the_names_stay_behind(patch):
    def forgetting(people, _before):
        return {number: replace(one, name="Nobody") for number, one in people.items()}

    wrap(patch, sharing, "_masked", forgetting)


def nobody_is_told_of_undone_moves(patch):
    patch.setattr(Tidings, "tell", lambda self, arriving, seen: None)


def the_pause_ends_without_a_word(patch):
    real = LiveTable.notice

    def notice(live, what, *rest):
        return None if what is Happening.GOES_ON else real(live, what, *rest)

    patch.setattr(LiveTable, "notice", notice)


def an_heir_takes_the_word_of_a_witness_alone(patch):
    real = Heir.stand_by

    def stand_by(heir, link, call, wants_key):
        real(heir, link, call, wants_key=heir.is_witness(call))

    patch.setattr(Heir, "stand_by", stand_by)
    patch.setattr(machine.Node, "can_open", True)


def waking_is_not_noticed(patch):
    wrap(patch, Clock, "advance", lambda _woke, *_arguments: False)
    patch.setattr(Clock, "expect", lambda self, deadline: deadline)


def the_later_term_always_goes_on(patch):
    patch.setattr(LiveTable, "progress", (0, 0))


def a_guest_does_not_bring_its_games(patch):
    real = Exchange._lacking
    small = lambda exchange: exchange._piece_bytes == limits.CLIENT_PIECE  # noqa: E731
    patch.setattr(Exchange, "_lacking", lambda self, ids: [] if small(self) else real(self, ids))


def a_record_that_met_a_full_disk_is_dropped(patch):
    wrap(patch, Keeper, "save", lambda news, keeper: keeper._owed.clear() or news)


def an_old_host_never_gives_way(patch):
    patch.setattr(Rivals, "_gives_way_to", lambda self, other: False)


def the_heir_is_called_only_once_the_connection_is_given_up(patch):
    real = Seeking.step

    def late(seeking, copy):
        return real(seeking, copy) if seeking._agenda.due(seeking.began + 9) else None

    patch.setattr(Seeking, "step", late)


# Each bug, the check that must catch it, the faults that bring it out, and how long they last.
PLANTED = [
    (the_host_forgets_which_commands_it_has_done, checks.LOST_OR_DOUBLED, "repeat", 1),
    (the_journal_omits_the_command_of_a_move, checks.LOST_OR_DOUBLED, "kill", 1),
    (the_host_broadcasts_before_it_saves, checks.LOST_OR_DOUBLED, "kill", 1),
    (resuming_drops_the_last_move, checks.LOST_OR_DOUBLED, "kill", 1),
    (the_heir_hears_last, checks.LOST_OR_DOUBLED, "hand_over", 1),
    (a_watcher_is_sent_the_first_seats_view, checks.LEAK, "hand_over", 1),
    (the_top_of_the_stock_is_shown_for_its_bottom, checks.LEAK, "hand_over", 1),
    (the_copy_is_not_sealed, checks.SECRET, "hand_over", 1),
    (the_copy_has_the_tokens_themselves, checks.SECRET, "hand_over", 1),
    (the_heir_is_given_the_key_too, checks.SECRET, "hand_over", 1),
    (the_key_is_never_changed, checks.OLD_KEY, "leave", 1),
    (a_former_host_keeps_its_journal, checks.OLD_JOURNAL, "pull_cable", 12),
    (any_table_with_the_id_is_believed, checks.FOOLED, "pose_as_the_table", 1),
    (a_proof_is_not_tied_to_the_certificate, checks.FOOLED, "pose_as_the_table", 1),
    (the_names_stay_behind, checks.CHANGED, "pull_cable", 12),
    (nobody_is_told_of_undone_moves, checks.UNTOLD, "pull_cable", 12),
    (the_pause_ends_without_a_word, checks.UNTOLD, "blackout", 12),
    (an_heir_takes_the_word_of_a_witness_alone, checks.USURPED, "stall", 1),
    (waking_is_not_noticed, checks.DROWSY, "put_guests_to_sleep", 18),
    (the_later_term_always_goes_on, checks.DISPLACED, "pull_cable", 12),
    (a_guest_does_not_bring_its_games, checks.GAME_LOST, "split", 45),
    (a_record_that_met_a_full_disk_is_dropped, checks.GAME_UNSAVED, "fill_disk", 1),
    (an_old_host_never_gives_way, checks.TWO_TABLES, "pull_cable", 12),
    (the_heir_is_called_only_once_the_connection_is_given_up, checks.SLOW, "sleep", 12),
    (an_old_client_takes_the_seat_back_from_a_new_one, checks.ASTRAY, "run_again", 1),
    (a_returning_player_is_not_sent_the_record, checks.ASTRAY, "drop", 1),
    (a_client_does_not_send_again_after_reconnecting, checks.STUCK, "drop", 1),
    (a_bot_never_thinks_again_after_a_restart, checks.STUCK, "kill", 1),
]


@pytest.mark.parametrize(
    ("plant", "check", "fault", "seconds"), PLANTED, ids=[row[0].__name__ for row in PLANTED]
)
def test_a_planted_bug_is_caught_by_the_check_that_is_meant_for_it(plant, check, fault, seconds):
    with pytest.MonkeyPatch.context() as patch:
        plant(patch)
        seed = next(seed for seed in range(300) if failed_check(seed, fault, seconds) == check)
    assert failed_check(seed, fault, seconds) is None


def failed_check(seed, fault, seconds):
    try:
        simulate(seed, [fault], seconds)
    except Violation as violation:
        return violation.check
    return None


def test_a_seed_repeats_exactly():
    assert simulate(1) == simulate(1) != simulate(2)


def test_the_command_names_a_failing_seed(monkeypatch, capsys):
    monkeypatch.setattr("tests.simulation.__main__.gc", Mock())
    assert main(["--first", "7", "--seeds", "2"]) == 0
    assert "2/2 seeds, 0 failed" in capsys.readouterr().out
    the_top_of_the_stock_is_shown_for_its_bottom(monkeypatch)
    assert main(["--seeds", "5"]) == 1
    assert "fails:" in capsys.readouterr().out
