"""Who may give which command, and when. Updates offer only what these would allow."""

from durak_net.table.live import LiveTable
from durak_net.table.phases import against_phase
from durak_net.table.state import Person
from durak_net.wire import commands as c
from durak_net.wire.codes import Refusal

_FOR_PLAYERS = (c.Play, c.PassBout, c.AskHint, c.Rest, c.Ready)


def against(live: LiveTable, person: Person, command: c.Command) -> Refusal | None:
    state = live.state
    if isinstance(command, c.Start) and _deals_for_the_holder(live, person):
        pass
    elif isinstance(command, c.Control) and state.controls != person.id:
        return Refusal.NO_CONTROLS
    if isinstance(command, _FOR_PLAYERS) and not state.seat_of(person):
        return Refusal.NOT_SEATED
    if refusal := against_phase(state.phase, command):
        return refusal
    return against_hurry(live, person) if isinstance(command, c.Hurry) else None


def against_hurry(live: LiveTable, person: Person) -> Refusal | None:
    state, out = live.state, live.game.position.out if live.game else ()
    if not state.seat_of(person) and state.controls != person.id:
        return Refusal.NOT_SEATED
    for seat, chair in enumerate(state.chairs, 1):
        if chair.person and seat not in out and not (chair.person == person.id and person.resting):
            return Refusal.STILL_PLAYING
    return None


def _deals_for_the_holder(live: LiveTable, person: Person) -> bool:
    """Any player may deal while the holder of the controls rests, watches or is away."""
    state = live.state
    holder = state.people.get(state.controls or 0)
    if holder is None or not state.seat_of(person):
        return False
    return holder.resting or not state.seat_of(holder) or not live.here(holder)
