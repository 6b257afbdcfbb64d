"""Who sits where: the queue for seats, and the changes of places between games."""

from msgspec.structs import replace

from durak_net.table.live import Evening
from durak_net.table.state import Chair, Person, State
from durak_net.wire.codes import Happening


def seat_the_queue(evening: Evening) -> list[Person]:
    """In the lobby. Returns who got a seat."""
    state, newcomers = evening.state, []
    for person in state.seated():
        if evening.long_away(person):
            state.unseat(person)
            evening.amend()
    for person in evening.queue():
        if not (chair := _free_chair(state)):
            break
        chair.person = person.id
        newcomers.append(person)
        evening.amend()
    return newcomers


def _free_chair(state: State) -> Chair | None:
    for chair in state.chairs[state.charter.first_seat - 1 :] + state.chairs:
        if chair.person is None:
            return chair
    if state.grows and len(state.chairs) < state.setup.options.most_seats:
        state.setup = replace(state.setup, seats=len(state.chairs) + 1)
        return state.add_chair()
    return None


def open_lobby(evening: Evening) -> None:
    """Clear the finished game away, and change seats for the next."""
    assert evening.game
    state, fool = evening.state, evening.game.position.fool
    loser = state.person_in(fool) if fool and state.setup.fool_leaves else None
    state.phase, state.paused, state.last_fool = "lobby", False, fool
    evening.game, evening.hurrying = None, False
    for chair in state.chairs:
        chair.left_by = None
    for person in state.seated():
        if not person.wants_seat:
            state.unseat(person)
    state.fit_chairs()  # before the queue can take a chair that is to go
    newcomers = seat_the_queue(evening)
    if loser and state.seat_of(loser) and evening.queue():
        state.unseat(loser)
        state.queue_last(loser)
        newcomers += seat_the_queue(evening)
        evening.notice(Happening.WATCHING, loser)
    for person in newcomers:
        evening.notice(Happening.SEATED, person)
    evening.amend()


def want_seat(evening: Evening, person: Person, on: bool) -> None:
    state = evening.state
    if on and not person.wants_seat:
        state.queue_last(person)
    person.wants_seat = on
    if not on and not evening.game and state.seat_of(person):
        state.unseat(person)
        evening.notice(Happening.WATCHING, person)
    evening.amend()


def give_seat(evening: Evening, seat: int, watcher: Person) -> None:
    state = evening.state
    if old := state.person_in(seat):
        state.unseat(old)
        if old.wish.casefold() == watcher.wish.casefold() and not watcher.tally.games:
            # The same person, on another device.
            watcher.name, watcher.tally, old.tally = old.name, old.tally, watcher.tally
    chair = state.chairs[seat - 1]
    chair.person, chair.left_by = watcher.id, None
    watcher.wants_seat, evening.hurrying = True, False
    evening.notice(Happening.SEATED, watcher)
