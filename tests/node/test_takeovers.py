"""The table moves, splits and comes together again."""

import pytest

from durak_net.client.events import Choice, LinkState, Stranded, Trouble
from durak_net.node.machine import TRANSITIONS, Event, Role
from durak_net.score.entries import Named
from durak_net.wire import commands as c
from durak_net.wire.host_messages import Copy, HandOver
from tests.node.stage import PHONE, TERMINAL, Stage

TWO_HANDS = "trump: S; lead: 1; hand 1: 6C 9D; hand 2: 7C 8D"


def games_in(actor):
    return len(actor.keeper.score.results)


def test_every_role_can_be_reached_and_left():
    reached = {role for moves in TRANSITIONS.values() for role in moves.values()}
    assert reached == set(TRANSITIONS) == set(Role) - {Role.ENDED}
    assert {event for moves in TRANSITIONS.values() for event in moves} == set(Event) - {
        Event.ENDED
    }


def test_the_heir_has_the_same_table_but_for_a_program_and_tells_of_moves_undone():
    stage = Stage(charter={"bots": "exec:rm -rf", "games": 3, "seed": 7}, password="oak")
    ivan, nina = stage.deal(TERMINAL, PHONE)
    stage.olga.play("attack 6C")
    ivan.play("beat 6C 7C")
    game = stage.olga.live.game
    ivan.line.far.cut = True
    stage.olga.play("attack 6S")
    stage.olga.stop(1000)
    stage.until(lambda: ivan.table and "undone" in nina.notices)
    state = ivan.live.state
    assert (ivan.live.game, state.lock, state.charter.games) == (game, "oak", 3)
    assert (state.charter.seed, state.charter.bots, state.chairs[3].bot) == (None, *["medium"] * 2)
    assert nina.notices[-3:] == ["host-lost", "program-replaced", "undone"]
    assert [seat.status for seat in nina.update.room.seats] == ["away", "here", "here", "bot"]


@pytest.mark.parametrize("counts_sleep", [False, True], ids=["POSIX", "Windows"])
@pytest.mark.parametrize("without_wifi", [0, 6, 20])
def test_sleepers_rejoin_the_table_that_has_played_on(counts_sleep, without_wifi):
    stage = Stage(grace=10)
    ivan, nina, petro = stage.deal(TERMINAL, TERMINAL, TERMINAL)
    for sleeper in (ivan, nina):
        sleeper.counts_sleep = counts_sleep
        stage.faults.doze(sleeper.process, 70)
    stage.cut_off(70 + without_wifi, ivan, nina)
    stage.play_games(2, stage.olga, petro)
    stage.wait(150)
    assert (stage.hosts, ivan.has_hosted) == ([stage.olga], without_wifi == 20)
    assert [games_in(one) for one in stage.machines] == [2] * 4
    assert [len(one.shelf.records) for one in stage.machines] == [2] * 4


@pytest.mark.parametrize("counts_sleep", [False, True], ids=["POSIX", "Windows"])
def test_no_timer_runs_during_sleep(counts_sleep):
    stage = Stage(turn_time=20, charter={"heir": False})
    [ivan] = stage.deal(TERMINAL)
    stage.olga.play("attack 6C")
    for machine in stage.machines:
        machine.counts_sleep = counts_sleep
        stage.faults.doze(machine.process, 31 * 60)
    program = ivan.process
    stage.wait(31 * 60 + 15)
    assert (ivan.process, ivan.seated, len(stage.olga.live.game.moves)) == (program, True, 1)
    stage.until(lambda: "timed-out" in ivan.notices, patience=25)


def lone_guest_opens_the_table(stage, seconds):
    [ivan] = stage.deal(TERMINAL)
    stage.cut_off(seconds, ivan)
    stage.until(lambda: ivan.heard(Stranded))
    ivan.choose(Choice.OPEN_HERE)
    return ivan


def lone_guest_gets_ahead(stage):
    ivan = lone_guest_opens_the_table(stage, 60)
    ivan.send(c.StandIn(1, "now"))
    stage.wait(1)
    ivan.play(str(ivan.update.view.legal[0]))
    stage.until(lambda: "last-game-here" in ivan.notices)
    return ivan


def test_a_table_opened_alone_gives_way_to_the_host_who_finished_the_game():
    stage = Stage(TWO_HANDS, grace=5)
    ivan = lone_guest_opens_the_table(stage, 60)
    stage.play_games(1, stage.olga)
    stage.wait(90)
    assert (stage.hosts, games_in(ivan), len(ivan.shelf.records)) == ([stage.olga], 1, 1)
    assert (ivan.update.you.seat, ivan.notices[-2:].count("rejoined"), ivan.journal) == (2, 1, None)


def test_a_table_opened_alone_that_has_got_further_finishes_its_game_and_brings_it_along():
    stage = Stage(TWO_HANDS)
    ivan = lone_guest_gets_ahead(stage)
    assert stage.hosts == [stage.olga, ivan]
    stage.play_games(2, ivan)
    stage.wait(10)
    assert (stage.hosts, games_in(stage.olga)) == ([stage.olga], 1)


def test_a_table_opened_alone_does_not_wait_for_a_game_that_its_players_have_left():
    stage = Stage(TWO_HANDS)
    ivan = lone_guest_gets_ahead(stage)
    ivan.send(c.Pause(True))
    ivan.choose(Choice.DETACH)
    stage.wait(10)
    assert stage.hosts == [stage.olga]


def test_a_table_opened_alone_twice_over_tells_its_player_of_the_first():
    stage = Stage()
    ivan = lone_guest_opens_the_table(stage, 60)
    stage.olga.stop(60)
    nina = stage.invite("Nina")
    ivan.send(c.GiveSeat(3, nina.update.you.person))
    stage.until(lambda: nina.got(Copy))
    ivan.stop(1000)
    stage.until(lambda: nina.heard(Stranded))
    nina.choose(Choice.OPEN_HERE)
    stage.wait(90)
    told = [news.text for news in nina.heard(Trouble) if "cannot prove" in news.text]
    assert (stage.hosts, len(told)) == ([stage.olga, nina], 1)
    assert told[0].endswith("durak join 10.0.0.1")


def test_the_old_host_joins_a_table_opened_alone_without_showing_it_the_token():
    stage = Stage(TWO_HANDS)
    ivan = lone_guest_opens_the_table(stage, 20)
    token, player = stage.olga.ticket.token, stage.olga.live.state.people[1].player
    stage.olga.stop(20)
    stage.olga.journal = None
    stage.until(lambda: stage.olga.seated)
    assert token not in repr(ivan.inbox)
    assert (stage.olga.update.you.seat, stage.olga.update.you.name) == (1, "Olga")
    assert ivan.live.score.person(ivan.live.state.people[1].player) == player


def test_a_watcher_is_told_of_a_table_that_cannot_prove_itself_and_does_not_follow():
    stage = Stage(TWO_HANDS)
    [ivan], nina = stage.deal(TERMINAL), stage.invite("Nina", watch=True)
    stage.olga.stop(1000)
    stage.until(lambda: ivan.heard(Stranded))
    ivan.choose(Choice.OPEN_HERE)
    stage.wait(30)
    [told] = nina.heard(Trouble)
    assert (nina.seated, ivan.got(c.Hello)) == (False, [])
    assert told.text.endswith("durak join 10.0.0.2")


@pytest.mark.parametrize("host", ["Olga", None], ids=["seated", "headless"])
def test_both_halves_of_a_split_finish_the_deal_and_the_further_one_gets_every_game(host):
    stage = Stage(host=host, grace=5)
    ivan, nina, petro = stage.deal(TERMINAL, TERMINAL, PHONE)
    stage.cut_off(600, ivan, nina)
    stage.until(lambda: ivan.table and nina.seated)
    stage.play_games(3, ivan, nina)
    stage.play_games(2, petro, *[stage.olga] * bool(host))
    theirs = {*stage.olga.keeper.score.lines}
    stage.wait(660)
    assert (stage.hosts, petro.seated, stage.olga.journal) == ([ivan], True, None)
    assert theirs < {*ivan.keeper.score.lines} and games_in(ivan) >= 4
    assert nina.keeper.score.counted == ivan.keeper.score.counted


def test_the_pause_for_a_lost_heir_ends_with_a_word_and_nobody_takes_over():
    stage = Stage(grace=10)
    ivan, nina = stage.deal(TERMINAL, PHONE)
    for machine in stage.machines:
        stage.cut_off(20.5 if machine is stage.olga else 20, machine)
    stage.wait(19)
    assert (stage.olga.update.room.paused, stage.olga.notices.count("cut-off")) == (True, 1)
    stage.wait(10)
    assert (stage.hosts, nina.update.room.paused) == ([stage.olga], False)
    assert "goes-on" in stage.olga.notices and "stand-in" not in stage.olga.notices
    assert not ivan.has_hosted


def test_a_player_who_only_joined_hands_the_table_on_when_leaving_even_at_once():
    stage = Stage()
    ivan, nina, petro = stage.deal(TERMINAL, TERMINAL, PHONE)
    stage.olga.stop(1000)
    stage.until(lambda: ivan.table and nina.seated)
    ivan.name = None
    ivan.choose(Choice.LEAVE)
    stage.wait(5)
    assert (stage.hosts, petro.seated, petro.update.room.seat(2).status) == ([nina], True, "left")


def test_a_handover_to_a_guest_who_has_only_just_come_leaves_no_game_behind():
    stage = Stage(TWO_HANDS, host=None)
    [phone] = stage.deal(PHONE)
    stage.play_games(1, phone)
    phone.name = None
    phone.choose(Choice.LEAVE)
    stage.wait(1)
    stage.network.latencies = [0.1]
    # He has an entry of the same moment, so that joining takes many questions.
    ivan = stage.invite("Ivan", wait=0)
    ivan.keeper.score.add(Named(time=0, name="Family"))
    stage.until(lambda: stage.olga.live.state.people.keys() - {1})
    stage.olga.choose(Choice.HAND_OVER)
    stage.wait(10)
    assert (stage.hosts, games_in(ivan), stage.olga.process) == ([ivan], 1, None)


def test_a_handover_that_is_not_taken_leaves_the_table_here_with_no_command_lost():
    stage = Stage()
    ivan, _nina = stage.deal(TERMINAL, PHONE)
    stage.cut_off(1000, ivan)
    stage.olga.choose(Choice.HAND_OVER)
    assert stage.olga.play("attack 6C") is None
    assert "still its host" in stage.olga.heard(Trouble)[0].text
    assert (stage.hosts, ivan.got(HandOver)) == ([stage.olga], [])


def test_a_former_host_who_joins_keeps_no_journal_of_the_running_game():
    stage = Stage()
    ivan, nina = stage.deal(TERMINAL, PHONE)
    stage.olga.stop(1000)
    stage.until(lambda: ivan.table and nina.seated)
    assert stage.olga.journal
    stage.olga.join_table(ivan)
    stage.until(lambda: stage.olga.seated)
    assert (stage.olga.update.you.seat, stage.olga.journal) == (1, None)


def test_a_former_host_keeps_its_journal_at_an_unproven_table_but_not_once_that_moves_on():
    stage = Stage()
    ivan = lone_guest_opens_the_table(stage, 20)
    stage.olga.stop(1000)
    stage.wait(20)
    stage.olga.understands = PHONE  # So she is not the heir.
    stage.olga.join_table(ivan)
    nina = stage.invite("Nina")
    ivan.send(c.GiveSeat(3, nina.update.you.person))
    stage.until(lambda: nina.got(Copy))
    assert stage.olga.seated and stage.olga.journal
    ivan.choose(Choice.HAND_OVER)
    stage.until(lambda: nina.table and stage.olga.journal is None)


def test_a_guest_who_slept_through_two_takeovers_finds_the_table_by_its_proof():
    stage = Stage()
    ivan, nina, petro = stage.deal(TERMINAL, TERMINAL, PHONE)
    stage.faults.doze(petro.process, 100)
    for host, heir in ((stage.olga, ivan), (ivan, nina)):
        stage.until(lambda: heir.role is Role.HEIR and host.update.room.heir)  # noqa: B023
        host.name = None
        host.choose(Choice.HAND_OVER)
    stage.wait(120)
    assert (stage.hosts, petro.session.link, petro.update.you.seat) == ([nina], LinkState.UP, 4)


def test_a_client_started_at_a_lost_heirs_table_is_let_in_by_the_old_host():
    stage = Stage(grace=5)
    ivan, nina, petro = stage.deal(TERMINAL, TERMINAL, PHONE)
    stage.cut_off(60, stage.olga)
    stage.until(lambda: ivan.table and petro.seated)
    petro.stop(0.1)
    stage.until(lambda: petro.seated)
    program = petro.process
    for machine in (ivan, nina):
        machine.stop(1000)
    stage.wait(90)
    assert (petro.process, petro.seated, stage.hosts) == (program, True, [stage.olga])


def test_an_heir_that_poses_as_the_table_closes_nothing_and_gets_no_token():
    stage = Stage()
    _ivan, nina = stage.deal(TERMINAL, TERMINAL)
    stage.faults.pose_as_the_table(nina.process)
    stage.wait(14.5)  # The referee fails the test if it is given way to or sent a token.
    assert stage.counts["calls to an impostor"] > 10
    assert stage.olga.table and nina.seated
