"""A game from its deal to its record."""

from random import Random

from msgspec.structs import replace

from durak_net.engine.deal import deal
from durak_net.engine.game import Game
from durak_net.engine.moves import Move
from durak_net.engine.position import Position
from durak_net.engine.record import Record, write_record
from durak_net.table.effects import Keep, Played, Send
from durak_net.table.live import Evening, Finished
from durak_net.table.seats import open_lobby
from durak_net.table.state import Person
from durak_net.wire.host_messages import Dealt, GameEnded, GameRecord, move_events
from durak_net.wire.room import Tally


def deal_game(evening: Evening) -> None:
    state = evening.state
    if evening.game:
        open_lobby(evening)
    state.game += 1
    seed = state.charter.seed
    start = evening.first_deal or deal(
        state.setup.options,
        len(state.chairs),
        evening.rng if seed is None else Random(f"{seed}/{state.game}"),
        game=state.game,
        last_fool=state.last_fool,
    )
    state.phase, state.starts_itself, state.date = "playing", False, evening.today()
    evening.game, evening.first_deal, evening.moved_at = Game.begin(start), None, evening.now
    shown_to = next((seat for seat in start.seats if start.shown in start.hand(seat)), None)
    evening.events.append(Dealt(start.opener, start.lowest, shown_to))
    evening.amend()


def play(evening: Evening, move: Move, command: int | None = None) -> None:
    """The one step for people, bots and timers. Raises `IllegalMove` and changes nothing."""
    assert evening.game
    before = evening.game.position
    evening.game = evening.game.play(move)
    after = evening.game.position
    evening.played.append(Played(str(move), command))
    evening.events += move_events(move, before, after)
    evening.moved_at, evening.changed = evening.now, True
    if after.over:
        _finish(evening, after)


def _finish(evening: Evening, end: Position) -> None:
    state = evening.state
    state.phase = "over"
    for seat, chair in enumerate(state.chairs, 1):
        if person := state.person_in(seat):
            person.tally = _counted(person.tally, seat, end)
        elif not chair.left_by:
            chair.bot_tally = _counted(chair.bot_tally, seat, end)
    evening.events.append(GameEnded())
    evening.amend()
    file_record(evening)


def _counted(tally: Tally, seat: int, end: Position) -> Tally:
    return Tally(
        tally.games + 1, tally.wins + (end.winner == seat), tally.fools + (end.fool == seat)
    )


def file_record(evening: Evening) -> None:
    """Keep the finished game, and give it to its players."""
    assert evening.game
    state, seats = evening.state, evening.game.start.seats
    record = Record(
        evening.game,
        names={seat: state.name_in(seat) for seat in seats},
        bots={
            seat: chair.bot_label
            for seat, chair in enumerate(state.chairs, 1)
            if chair.person is None and not chair.left_by
        },
        date=state.date,
        extras={"x-game": f"{state.charter.id}-{state.game}"},
    )
    players = {p.id: seat for seat in seats if (p := state.person_in(seat))}
    evening.finished.append(Finished(state.game, players, record))
    at_this_machine = state.controls if state.charter.key or state.charter.solo else None
    evening.replies.append(Keep(replace(record, me=players.get(at_this_machine or 0))))
    for person in state.seated():
        send_records(evening, person, since=state.game)


def send_records(evening: Evening, person: Person, since: int = 0) -> None:
    link = evening.presence[person.id].link
    for game, players, record in evening.finished:
        if link is not None and game >= since and person.id in players:
            text = write_record(replace(record, me=players[person.id]))
            evening.replies.append(Send(link, GameRecord(game, text)))
