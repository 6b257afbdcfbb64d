"""An evening with people: names and scores that last, the rematch, and what everybody is told."""

import pytest

from durak_net import i18n
from durak_net.client.checks import checked
from durak_net.wire import commands as c
from durak_net.wire import limits
from durak_net.wire.host_messages import GameRecord, Notice, Welcome
from durak_net.wire.room import Tally
from tests.support.bench import FOUR_HANDS, KEY, LAST_BOUT, Bench


def after_a_game(position=LAST_BOUT, **bench):
    """Olga has won, and Nick is the fool."""
    bench = Bench(position, **bench)
    olga, nick = bench.seat("Olga", "Nick")
    bench.play_out(olga, nick)
    return bench, olga, nick


def standings(guest):
    return [(one.name, one.status, one.tally.games) for one in guest.room.standings]


def told(guest):
    return [(one.what, one.name, one.about, one.value) for one in guest.events(Notice)]


@pytest.mark.parametrize("restart", [False, True])
def test_whoever_leaves_and_returns_has_their_name_tally_and_unfinished_game(restart):
    bench, olga, nick = after_a_game()
    olga.send(c.Start())
    hand = nick.view.hand
    nick.send(c.Leave())
    assert olga.room.seat(2).tally == Tally(1, 0, 1, epaulettes=1)
    if restart:
        bench.restart()
    stranger, again = bench.join("Nick"), bench.join("Whoever", token=nick.token)
    assert (stranger.you.name, stranger.you.seat) == ("Nick 2", None)
    assert (again.you.name, again.view.hand) == ("Nick", hand)
    assert again.room.seat(2).tally == Tally(1, 0, 1, epaulettes=1)


def test_a_game_that_a_bot_finished_counts_for_whoever_left_it():
    bench = Bench(LAST_BOUT)
    olga, nick = bench.seat("Olga", "Nick")
    nick.send(c.Leave())
    bench.play_out(olga)
    assert olga.room.seat(2).tally == Tally(1, 0, 1, epaulettes=1)
    assert [record.game for record in nick.connect().got(GameRecord)] == [1]


def test_the_standings_show_everybody_who_has_played_and_nobody_else():
    bench = Bench(FOUR_HANDS)
    olga, nick, ann = bench.seat("Olga", "Nick", "Ann")
    bench.play_out(olga, nick, ann)
    bot = olga.room.seat(4).name
    nick.send(c.Leave())
    ann.send(c.WantSeat(False))
    for name in "ABCD":
        bench.join(name)
    olga.send(c.Start())
    assert standings(olga)[4:] == [("Ann", "watching", 1), ("Nick", "gone", 1), (bot, "bot", 1)]


def test_only_so_many_leavers_are_remembered(monkeypatch):
    monkeypatch.setattr(limits, "LEAVERS_KEPT", 1)
    bench = Bench(FOUR_HANDS)
    olga, *others = bench.seat("Olga", "Nick", "Ann")
    for guest in others:
        guest.send(c.Leave())
    assert [guest.connect().you.seat for guest in others] == [None, 3]
    bench.play_out(olga, others[1])


def test_a_leavers_token_does_not_open_a_table_that_has_been_locked_since():
    _bench, olga, nick = after_a_game()
    nick.send(c.Leave())
    olga.send(c.Lock("secret"))
    assert nick.connect().farewell == "password"
    assert nick.connect(password="secret").you.name == "Nick"


def test_people_rename_themselves_and_keep_their_tally():
    bench, olga, nick = after_a_game()
    assert nick.send(c.Rename(" \u200b")) == "empty-name"
    assert nick.send(c.Rename("olga")) is None
    assert (standings(olga)[1], told(olga)[-1]) == (
        ("olga 2", "here", 1),
        ("renamed", "olga 2", "Nick", ""),
    )
    bench.restart()
    assert nick.connect().you.name == "olga 2"


def test_each_reader_has_the_bots_names_in_their_own_alphabet_and_none_is_a_persons():
    bench = Bench()
    masha = bench.join("Маша")
    i18n.set_language("ru")
    names = [seat.name for seat in checked(masha.update, None).room.seats]
    assert names == ["Маша", "Борис", "Пётр", "Оксана"]


@pytest.mark.parametrize(("lead", "step"), [("after-fool", 1), ("at-fool", -1)])
@pytest.mark.parametrize("change", [c.Configure({"seats": 4}), c.Swap(1, 2)])
def test_the_next_lead_follows_the_fool_when_the_seats_change(lead, step, change):
    bench, olga, nick = after_a_game(f"next-lead: {lead};" + LAST_BOUT)
    for command in (c.OpenLobby(), change, c.Start()):
        assert olga.send(command) is None
    seats = len(olga.room.seats)
    assert olga.view.opener == (nick.you.seat - 1 + step) % seats + 1
    assert bench.game.start.lowest is None


def test_the_lowest_trump_leads_when_the_fool_has_gone():
    bench, olga, nick = after_a_game("next-lead: after-fool;" + LAST_BOUT)
    nick.send(c.Leave())
    olga.send(c.Start())
    assert bench.game.start.lowest


def test_the_next_game_is_dealt_when_everybody_has_said_again():
    bench, olga, nick = after_a_game()
    assert bench.join("Watcher", watch=True).send(c.Ready()) == "not-seated"
    nick.send(c.Ready())
    assert ([seat.ready for seat in olga.room.seats], olga.room.game) == ([False, True], 1)
    olga.send(c.Ready())
    assert (olga.room.game, [seat.ready for seat in olga.room.seats]) == (2, [False, False])
    assert nick.send(c.Ready()) == "game-running"


@pytest.mark.parametrize("excuse", [c.Rest(True), c.WantSeat(False), c.Leave(), None])
def test_the_rematch_does_not_wait_for_somebody_who_will_not_play_it(excuse):
    bench, olga, nick = after_a_game()
    olga.send(c.Ready())
    nick.send(excuse) if excuse else nick.drop()
    assert olga.room.game == (2 if excuse else 1)
    bench.wait(olga.room.setup.grace)
    assert olga.room.game == 2


@pytest.mark.parametrize("change", [c.Ready(False), c.Configure({"options": {"deck": 52}})])
def test_again_can_be_taken_back_and_does_not_hold_for_other_rules(change):
    _bench, olga, nick = after_a_game()
    for guest, command in ((olga, c.Ready()), (olga, change), (nick, c.Ready())):
        assert guest.send(command) is None
    assert olga.room.game == 1


def test_the_last_game_says_that_it_is():
    _bench, olga, _nick = after_a_game(charter={"games": 2})
    assert not olga.room.last_game
    olga.send(c.Start())
    assert olga.room.last_game


@pytest.mark.parametrize(
    ("charter", "kept"), [({}, True), ({"games": 1}, False), ({"solo": True}, False)]
)
def test_a_tally_with_people_is_worth_resuming_between_games(charter, kept):
    assert not Bench(charter=charter).table.worth_keeping
    assert after_a_game(charter=charter)[0].table.worth_keeping == kept


def test_the_controls_can_be_given_to_a_player_and_return_to_the_host_if_they_drop():
    bench = Bench(charter={"key": KEY})
    olga, nick = bench.join("Olga", key=KEY), bench.join("Nick")
    watcher = bench.join("Watcher", watch=True)
    assert olga.send(c.GiveControls(watcher.you.person)) == "no-such-person"
    assert olga.send(c.GiveControls(nick.you.person)) is None
    assert (olga.send(c.Start()), nick.send(c.Remove(1))) == ("no-controls", "no-such-person")
    nick.drop()
    bench.wait(olga.room.setup.grace)
    assert [name for what, name in olga.notices if what == "controls"] == ["Nick", "Olga"]


@pytest.mark.parametrize("absence", [c.Rest(True), c.WantSeat(False), None])
def test_another_player_can_deal_while_the_holder_rests_watches_or_is_away(absence):
    bench = Bench(charter={"key": KEY})
    olga, nick = bench.join("Olga", key=KEY), bench.join("Nick")
    assert (olga.you.can_deal, nick.you.can_deal) == (True, False)
    olga.send(absence) if absence else olga.drop()
    assert (nick.you.can_deal, nick.send(c.Lock("x"))) == (True, "no-controls")
    assert (nick.send(c.Start()), nick.you.can_deal) == (None, False)


def test_everybody_is_told_of_a_setting_a_lock_and_a_seat_given_away():
    bench = Bench()
    olga, nick, ann = bench.join("Olga"), bench.join("Nick"), bench.join("Ann", watch=True)
    olga.configure(pace=2, options={"variant": "transfer"})
    for password in ("secret", "secret", None):
        olga.send(c.Lock(password))
    nick.drop()
    olga.send(c.GiveSeat(2, ann.you.person))
    assert told(ann)[1:] == [
        ("changed", "Olga", "variant", "transfer"),
        ("changed", "Olga", "pace", "2"),
        ("locked", "Olga", "", ""),
        ("unlocked", "Olga", "", ""),
        ("away", "Nick", "", ""),
        ("seated", "Ann", "Nick", ""),
    ]


def test_a_password_that_is_lifted_because_its_party_has_gone_is_announced():
    bench = Bench()
    olga, watcher = bench.join("Olga"), bench.join("Watcher", watch=True)
    olga.send(c.Lock("secret"))
    olga.send(c.Leave())
    assert (watcher.room.locked, watcher.notices[-1]) == (False, ("lock-lifted", ""))


@pytest.mark.parametrize("given", ["secret", "secret ", "\u00a0secret\n"])
@pytest.mark.parametrize("typed", ["secret", " secret "])
def test_space_around_a_password_never_matters_and_only_the_holder_is_shown_it(given, typed):
    bench = Bench(password=given)
    olga = bench.join("Olga", password=typed)
    olga.send(c.Lock(given))
    bench.restart()
    nick = bench.join("Nick", password=typed)
    assert (olga.connect().you.password, nick.you.seat) == ("secret", 2)
    assert "secret" not in repr(nick.inbox)


def test_the_wait_for_an_away_player_stands_still_during_a_pause():
    bench = Bench(FOUR_HANDS, grace=30)
    olga, nick = bench.seat("Olga", "Nick")
    nick.drop()
    bench.wait(10)
    olga.send(c.Pause(True))
    bench.wait(100)
    olga.send(c.Pause(False))
    assert (olga.room.seat(2).stand_in, olga.room.seat(2).grace_left) == (False, 20)
    bench.wait(20)
    assert olga.room.seat(2).stand_in


def test_chat_lines_are_numbered_across_a_restart():
    bench = Bench()
    olga = bench.join("Olga")
    olga.send(c.Say("one"))
    bench.restart()
    olga.connect().send(c.Say("two"))
    assert [line.number for line in bench.join("Nick").got(Welcome)[0].chat] == [2]
