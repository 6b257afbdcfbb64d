"""A table's phases: what each allows, and every way from one to the next.

    lobby --deal_game--> playing --finish_game--> over --open_lobby--> lobby

A rematch passes through the lobby within one step. Nothing else sets `State.phase`.
"""

from random import Random

from durak_net.engine.deal import deal
from durak_net.engine.game import Game
from durak_net.engine.position import Position
from durak_net.table.live import LiveTable
from durak_net.table.records import file_record
from durak_net.table.seats import change_seats, seat_the_queue
from durak_net.wire import commands as c
from durak_net.wire.codes import Farewell, Happening, Refusal
from durak_net.wire.host_messages import Dealt, GameEnded
from durak_net.wire.room import Phase, Tally

_BETWEEN_GAMES = 5  # in units of the pace

# Any other command is allowed in every phase.
_ALLOWED_IN: dict[type[c.Command], tuple[Phase, ...]] = {
    **dict.fromkeys((c.Play, c.PassBout, c.AskHint, c.Hurry, c.Pause), ("playing",)),
    **dict.fromkeys((c.Start, c.OpenLobby), ("lobby", "over")),
    **dict.fromkeys((c.Swap, c.SetBot), ("lobby",)),
}


def against_phase(phase: Phase, command: c.Command) -> Refusal | None:
    allowed = _ALLOWED_IN.get(type(command), (phase,))
    if phase in allowed:
        return None
    return Refusal.NOT_PLAYING if "playing" in allowed else Refusal.GAME_RUNNING


def deal_game(live: LiveTable) -> None:
    state = live.state
    if live.game:
        open_lobby(live)
    state.game += 1
    seed = state.charter.seed
    start = live.first_deal or deal(
        state.setup.options,
        len(state.chairs),
        live.rng if seed is None else Random(f"{seed}/{state.game}"),
        game=state.game,
        last_fool=state.last_fool,
    )
    state.phase, state.starts_itself, state.date = "playing", False, live.today()
    live.game, live.first_deal, live.moved_at = Game.begin(start), None, live.now
    shown_to = next((seat for seat in start.seats if start.shown in start.hand(seat)), None)
    live.step.events.append(Dealt(start.opener, start.lowest, shown_to))


def finish_game(live: LiveTable, end: Position) -> None:
    state = live.state
    state.phase = "over"
    for seat, chair in enumerate(state.chairs, 1):
        if person := state.person_in(seat):
            person.tally = _counted(person.tally, seat, end)
        elif not chair.left_by:
            chair.bot_tally = _counted(chair.bot_tally, seat, end)
    live.step.events.append(GameEnded())
    file_record(live)


def _counted(tally: Tally, seat: int, end: Position) -> Tally:
    return Tally(
        tally.games + 1, tally.wins + (end.winner == seat), tally.fools + (end.fool == seat)
    )


def open_lobby(live: LiveTable) -> None:
    """Clear the finished game away, and change seats for the next."""
    assert live.game
    state, fool = live.state, live.game.position.fool
    state.phase, state.paused, state.last_fool = "lobby", False, fool
    live.game, live.hurrying = None, False
    change_seats(live, fool)


def move_on(live: LiveTable) -> None:
    """Make the change of phase that nobody has to ask for, if one is due."""
    if live.state.phase == "lobby":
        _fill_lobby(live)
    elif live.state.phase == "over":
        _follow_game(live)


def _fill_lobby(live: LiveTable) -> None:
    state = live.state
    for person in seat_the_queue(live):
        live.notice(Happening.SEATED, person)
    if not state.seated():
        state.starts_itself = True
    wanted = state.charter.start_at
    if state.starts_itself and wanted and sum(map(live.here, state.seated())) >= wanted:
        deal_game(live)


def _follow_game(live: LiveTable) -> None:
    state, games = live.state, live.state.charter.games
    abandoned = all(map(live.long_away, state.seated()))
    if not (games or abandoned):
        return
    if not live.due(live.moved_at + _BETWEEN_GAMES * state.setup.pace):
        return
    if not games:
        state.starts_itself = True  # for the next party
        open_lobby(live)
    elif state.played_out:
        live.close(Farewell.FINISHED)
    else:
        deal_game(live)
