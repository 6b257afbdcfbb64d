"""Moves that race, come late or come twice, and what a seat is told."""

from random import Random

import pytest
from msgspec.structs import replace

from durak_net.engine import Options, parse_move
from durak_net.engine.cards import trumps_last
from durak_net.table.effects import Played, Send, Snapshot
from durak_net.wire import commands as c
from durak_net.wire import limits
from durak_net.wire.frames import frame
from durak_net.wire.host_messages import Answer, Hint, Said, Update
from tests.support.bench import FOUR_HANDS, Bench
from tests.support.games import random_game, redealt


@pytest.fixture
def bench():
    return Bench(FOUR_HANDS, hints=True)


@pytest.fixture
def seats(bench):
    """After the lead of 6C."""
    guests = bench.seat(*"ABCD", auto_pass=False)
    guests[0].play("attack 6C")
    return guests


def test_two_throw_ins_sent_at_the_same_moment_both_land(bench, seats):
    one, two, three, four = seats
    two.play("beat 6C 7C")
    one.play("pass")
    together = three.move("attack 6D"), four.move("attack 6H")
    assert (three.send(together[0]), four.send(together[1])) == (None, None)
    assert two.view.table == (("6C", "7C"), ("6D", None), ("6H", None))


def test_a_card_thrown_in_is_not_taken_unseen(seats):
    one, two, *_others = seats
    take = two.move("take")
    one.play("attack 6S")
    assert two.send(take) == "table-changed"
    assert two.play("take") is None


def test_a_pass_is_refused_if_a_new_rank_has_appeared(seats):
    one, two, three, four = seats
    two.play("beat 6C 7C")
    one.play("pass")
    stale = four.move("pass")
    three.play("attack 6D")
    two.play("beat 6D 8D")
    assert four.send(stale) == "table-changed"


def test_a_pass_is_refused_if_the_defender_has_since_decided_to_take(seats):
    one, two, three, four = seats
    two.play("beat 6C 7C")
    one.play("pass")
    stale = four.move("pass")
    three.play("attack 6D")
    two.play("take")
    assert four.send(stale) == "table-changed"


def test_a_pass_stands_if_what_changed_does_not_matter(seats):
    one, two, three, four = seats
    two.play("take")
    one.play("pass")
    passing = four.move("pass")
    three.play("attack 6D")
    assert four.send(passing) is None


def test_a_move_for_another_bout_or_game_is_too_late(seats):
    one, two, three, four = seats
    two.play("take")
    late = three.move("attack 6D")
    for guest in (one, three, four):
        guest.play("pass")
    assert three.send(late) == "too-late"
    assert three.send(replace(three.move("attack 6D"), game=0)) == "too-late"
    assert three.play("attack 6D") is None


def test_an_illegal_move_gets_the_engines_reason_and_nobody_else_hears(bench, seats):
    one, two, *_others = seats
    heard = len(one.inbox)
    assert two.play("beat 6C 8D") == "wrong-suit"
    assert (len(one.inbox), bench.moves) == (heard, ["1 attack 6C"])


def test_a_move_is_saved_then_broadcast_then_answered(bench, seats):
    bench.effects.clear()
    seats[1].play("take")
    kinds = [type(getattr(effect, "message", effect)) for effect in bench.effects]
    assert [kind for kind in kinds if kind in (Played, Update, Answer)] == [
        *(Played, Update, Update, Update, Update, Answer)
    ]


def test_a_step_is_one_journal_entry_however_many_moves_it_holds(bench, seats):
    one, two, *_others = seats
    bench.effects.clear()
    for guest, move in ((one, "attack 6S"), (two, "beat 6C 7C")):
        bench.table.receive(guest.link, replace(guest.move(move), id=9), bench.now)
    bench.settle()
    assert [type(e) for e in bench.effects if isinstance(e, Played | Snapshot)] == [Snapshot]


@pytest.mark.parametrize("between", ["nothing", "a drop", "a restart"])
@pytest.mark.parametrize("what", ["move", "chat"])
def test_a_command_sent_again_gets_the_same_answer_and_acts_once(bench, seats, between, what):
    two = seats[1]
    command = replace(two.move("beat 6C 7C") if what == "move" else c.Say("hi"), id=5)
    assert two.send(command) is None
    if between != "nothing":
        bench.restart() if between == "a restart" else two.drop()
        two.connect()
    assert two.send(command) is None
    assert len(bench.moves[1:]) + len(two.events(Said)) == 1


def test_a_refused_command_stays_refused_when_it_would_now_be_legal(seats):
    one, two, three, _four = seats
    two.play("take")
    early = replace(three.move("attack 6D"), id=1)
    assert three.send(early) == "attacker-first"
    one.play("pass")
    assert three.send(early) == "attacker-first"


def test_a_command_too_old_to_remember_does_not_act_again(seats):
    two = seats[1]
    two.send(c.Say("once"))
    for _ in range(limits.PENDING_COMMANDS - 1):
        two.send(c.AutoPass(False))
    assert two.send(c.Say("once", id=1)) is None
    two.send(c.AutoPass(False))
    assert two.send(c.Say("once", id=1)) == "forgotten"
    assert len(two.events(Said)) == 1


def test_an_unknown_command_is_refused_and_the_link_stays(seats):
    assert (seats[0].send(c.Unreadable()), seats[0].farewell) == ("bad-command", None)


def bytes_sent(game, seat):
    """To one seat or a watcher, over the game's moves, a reconnection and a restart."""
    bench = Bench(game.start, turn_time=60)
    guests = [bench.join(str(number), auto_pass=False) for number in game.start.seats]
    watcher = bench.join("Watcher", watch=True)
    guests[0].send(c.Start())
    for move in game.moves:
        assert guests[move.seat - 1].play(str(move)) is None
        bench.wait(0.3)
    spy = guests[seat - 1] if seat else watcher
    spy.drop()
    spy.connect()
    bench.restart()
    spy.connect()
    return b"".join(map(frame, spy.inbox))


@pytest.mark.parametrize("seat", [None, 1, 2])
@pytest.mark.parametrize(
    ("variant", "deck", "seats"), [("throw-in", 36, 2), ("transfer", 36, 4), ("transfer", 24, 4)]
)
def test_redealing_the_hidden_cards_leaves_the_bytes_sent_unchanged(variant, deck, seats, seat):
    games = list(random_game(Options(variant=variant, deck=deck), seats, seed=seats))
    for game in (games[0], games[len(games) // 4]):
        others = (redealt(game, seat, Random(seed)) for seed in range(1000))
        other = next(other for other in others if other != game and leads_fairly(other.start))
        assert bytes_sent(game, seat) == bytes_sent(other, seat)
        assert any(bytes_sent(game, n) != bytes_sent(other, n) for n in game.start.seats)


def leads_fairly(start):
    """Everybody was told the lowest trump, so no hidden hand can hold a lower one."""
    trumps = [card for hand in start.hands for card in hand if card.suit is start.trump]
    return trumps_last(trumps, start.trump)[0] is start.lowest


def advise(bench):
    job = bench.jobs.pop()
    bench.table.advised(job, parse_move("2 take"), "cheapest")
    bench.settle()
    return job


def test_a_hint_comes_from_the_seats_knowledge_and_goes_to_it_alone(bench, seats):
    one, two, *_others = seats
    assert one.send(c.AskHint()) == "not-your-move"
    assert two.send(c.AskHint()) is None
    assert two.send(c.AskHint()) == "too-fast"
    assert advise(bench).knowledge.view == two.view
    hints = [e.link for e in bench.effects if isinstance(e, Send) and isinstance(e.message, Hint)]
    assert hints == [two.link]


def test_a_hint_for_a_table_that_has_changed_is_dropped(bench, seats):
    one, two, *_others = seats
    two.send(c.AskHint())
    one.play("attack 6S")
    advise(bench)
    assert two.got(Hint) == []
    assert two.send(c.AskHint()) is None


def test_a_hint_for_a_seat_that_has_changed_hands_is_dropped(bench, seats):
    one, two, *_others = seats
    two.send(c.AskHint())
    two.drop()
    one.send(c.GiveSeat(2, bench.join("Late").you.person))
    two.connect()
    advise(bench)
    assert two.got(Hint) == []


def test_the_host_turns_hints_off_and_everybody_sees_it(seats):
    one, two, *_others = seats
    one.configure(hints=False)
    assert (two.room.setup.hints, two.send(c.AskHint())) == (False, "hints-off")
