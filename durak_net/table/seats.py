"""Who sits where: the queue for seats, and the changes of places between games."""

from msgspec.structs import replace

from durak_net.table.live import LiveTable
from durak_net.table.state import Chair, Person, State
from durak_net.wire.codes import Happening


def seat_the_queue(live: LiveTable) -> list[Person]:
    """In the lobby. Returns who got a seat."""
    state, newcomers = live.state, []
    for person in state.seated():
        if live.long_away(person):
            state.unseat(person)
    for person in live.queue():
        if not (chair := _free_chair(state)):
            break
        chair.person = person.id
        newcomers.append(person)
    return newcomers


def _free_chair(state: State) -> Chair | None:
    for chair in state.chairs[state.charter.first_seat - 1 :] + state.chairs:
        if chair.person is None:
            return chair
    if state.grows and len(state.chairs) < state.setup.options.most_seats:
        state.setup = replace(state.setup, seats=len(state.chairs) + 1)
        return state.add_chair()
    return None


def change_seats(live: LiveTable, fool: int | None) -> None:
    """After a game: who has gone or would rather watch gets up, and the queue sits down."""
    state = live.state
    loser = state.person_in(fool) if fool and state.setup.fool_leaves else None
    for chair in state.chairs:
        chair.left_by = None
    for person in state.seated():
        if not person.wants_seat:
            state.unseat(person)
    state.fit_chairs()  # before the queue can take a chair that is to go
    newcomers = seat_the_queue(live)
    if loser and state.seat_of(loser) and live.queue():
        state.unseat(loser)
        state.queue_last(loser)
        newcomers += seat_the_queue(live)
        live.notice(Happening.WATCHING, loser)
    for person in newcomers:
        live.notice(Happening.SEATED, person)


def want_seat(live: LiveTable, person: Person, on: bool) -> None:
    state = live.state
    if on and not person.wants_seat:
        state.queue_last(person)
    person.wants_seat = on
    if not on and not live.game and state.seat_of(person):
        state.unseat(person)
        live.notice(Happening.WATCHING, person)


def give_seat(live: LiveTable, seat: int, watcher: Person) -> None:
    state = live.state
    if old := state.person_in(seat):
        state.unseat(old)
        if old.wish.casefold() == watcher.wish.casefold() and not watcher.tally.games:
            # The same person, on another device.
            watcher.name, watcher.tally, old.tally = old.name, old.tally, watcher.tally
    chair = state.chairs[seat - 1]
    chair.person, chair.left_by = watcher.id, None
    watcher.wants_seat, live.hurrying = True, False
    live.notice(Happening.SEATED, watcher)
