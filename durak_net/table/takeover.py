"""A table's first moments on its heir's machine, and what the players are told of them."""

from msgspec import Struct
from msgspec.structs import replace

from durak_net.bots import PROGRAM_PREFIX
from durak_net.engine.game import Game
from durak_net.table.live import LiveTable
from durak_net.table.phases import deal_game
from durak_net.table.state import Person, Rival, State
from durak_net.wire.codes import Farewell, Happening
from durak_net.wire.host_messages import Notice
from durak_net.wire.room import MOST_COUNT, ChatLine, Moment, Room

_TAKEOVERS_KEPT = 8
_UNDONE = Notice(Happening.UNDONE, "")


class Inheritance(Struct, frozen=True, kw_only=True):
    state: State
    game: Game | None
    how: Happening  # handed over, host lost, or reopened
    heir: int
    room: Room  # as the heir last saw it
    chat: tuple[ChatLine, ...]
    former_host: tuple[str, int]


def take_over(live: LiveTable, inheritance: Inheritance) -> None:
    state, how = live.state, inheritance.how
    heir = state.people[inheritance.heir]
    former = next((person for person in state.people.values() if person.owner), None)
    for person in state.people.values():
        person.owner = person is heir
    live.chat += inheritance.chat
    live.tidings = [Notice(how, heir.name), *_replace_programs(state)]
    for seat in inheritance.room.seats:
        if seat.status == "away" and seat.stand_in and seat.person in state.people:
            live.presence[seat.person].stand_in = True
    if how is Happening.HANDED_OVER and former and former is not heir:
        live.dismiss(former, Farewell.LEFT)
    # Also after a handover: the former host may have been searching for an heir that it had lost.
    state.add_rival(Rival(former.id if former else None, *inheritance.former_host))
    if how is Happening.REOPENED:
        state.controls = heir.id
        if inheritance.room.phase != "lobby":
            deal_game(live)
    else:
        game, moves = live.moment
        moment = Moment(state.term, game, moves if live.game else MOST_COUNT)
        state.takeovers = [*state.takeovers, moment][-_TAKEOVERS_KEPT:]
    for person in state.people.values():
        live.presence[person.id].untold = list(live.tidings)
        live.presence[person.id].expected = person is not former


def _replace_programs(state: State) -> list[Notice]:
    notices = []
    if state.charter.bots == PROGRAM_PREFIX:
        state.charter = replace(state.charter, bots="medium")
    for chair in state.chairs:
        if chair.bot == PROGRAM_PREFIX:
            chair.bot = "medium"
            if chair.person is None:
                notices.append(Notice(Happening.PROGRAM_REPLACED, chair.left_by or chair.bot_name))
    return notices


def catch_up(live: LiveTable, arriving: Person, seen: Moment | None) -> None:
    """Only a player's own client knows whether it had heard of more than the heir had."""
    if not seen or seen.term >= live.state.term:
        return
    took = next((moment for moment in live.state.takeovers if moment.term > seen.term), None)
    if took and (seen.game, seen.moves) > (took.game, took.moves) and _UNDONE not in live.tidings:
        live.tidings.append(_UNDONE)
        for person in live.state.people.values():
            live.presence[person.id].untold.append(_UNDONE)
    live.presence[arriving.id].untold = list(live.tidings)
