"""The commands that need the controls. Each function returns a refusal's reason, or None."""

import math

from durak_net.table.live import LiveTable
from durak_net.table.phases import deal_game, open_lobby
from durak_net.table.seats import give_seat
from durak_net.table.state import Person, storable
from durak_net.wire import commands as c
from durak_net.wire import limits
from durak_net.wire.codes import Farewell, Happening, Refusal
from durak_net.wire.room import Setup


def use_controls(live: LiveTable, person: Person, command: c.Control) -> str | None:
    state = live.state
    if max(getattr(command, "seat", 0), getattr(command, "other", 0)) > len(state.chairs):
        return Refusal.BAD_COMMAND
    match command:
        case c.Start() | c.OpenLobby() | c.Configure() if state.played_out:
            live.close(Farewell.FINISHED)
        case c.Start():
            deal_game(live)
        case c.OpenLobby() if live.game:
            open_lobby(live)
        case c.Configure():
            return _configure(live, command.setup)
        case c.Swap():
            chairs, one, other = state.chairs, command.seat - 1, command.other - 1
            chairs[one], chairs[other] = chairs[other], chairs[one]
            state.last_fool = None
        case c.SetBot():
            state.chairs[command.seat - 1].bot = command.level
        case c.GiveSeat():
            return _give_seat(live, command.seat, state.people.get(command.person))
        case c.StandIn():
            return _stand_in(live, state.person_in(command.seat), command.when == "now")
        case c.Pause() if state.paused != command.on:
            state.paused = command.on
            live.notice(Happening.PAUSED if command.on else Happening.RESUMED, person)
        case c.Remove():
            return _remove(live, state.people.get(command.person))
        case c.Lock() if person.owner:
            state.password, state.guests_password = storable(command.password or ""), None
        case c.Lock():
            state.guests_password = storable(command.password or "")
    return None


def _configure(live: LiveTable, setup: Setup) -> str | None:
    state, old = live.state, live.state.setup
    if (setup.options, setup.seats) != (old.options, old.seats) and state.phase == "playing":
        return Refusal.GAME_RUNNING
    if setup.seats > setup.options.most_seats:
        return Refusal.DECK_TOO_SMALL
    if setup.seats < len(state.seated()):
        return Refusal.TOO_FEW_SEATS
    state.setup = setup
    if setup.seats != old.seats:
        state.grows = False
        if live.game:
            open_lobby(live)
        state.fit_chairs()
    return None


def _give_seat(live: LiveTable, seat: int, watcher: Person | None) -> str | None:
    if watcher is None or watcher not in live.watchers():
        return Refusal.NO_SUCH_PERSON
    if (old := live.state.person_in(seat)) and live.here(old):
        return Refusal.SEAT_TAKEN
    give_seat(live, seat, watcher)
    return None


def _stand_in(live: LiveTable, person: Person | None, now: bool) -> str | None:
    if person is None or live.here(person):
        return Refusal.NOT_AWAY
    presence = live.presence[person.id]
    presence.hurried, presence.stand_in = now, now and presence.stand_in
    presence.grace_ends = live.now if now else math.inf
    live.step.changed = True
    return None


def _remove(live: LiveTable, person: Person | None) -> str | None:
    state = live.state
    if person is None or person.id == state.controls:
        return Refusal.NO_SUCH_PERSON
    state.removed = [*state.removed, person.token][-limits.CONNECTIONS :]
    live.notice(Happening.REMOVED, person)
    live.dismiss(person, Farewell.REMOVED)
    return None
