"""What the table tells people. Cards get here only through the engine's view."""

import math
from collections.abc import Iterator

from durak_net.engine.view import seat_view, view_of
from durak_net.table.autoplay import Autoplay
from durak_net.table.effects import Effect, Report, Send
from durak_net.table.live import LiveTable
from durak_net.wire import limits
from durak_net.wire.host_messages import Event, Update
from durak_net.wire.room import Listing, Room, Seat, Watcher, You

_NOBODY = You(person=0, name="")


def updates(
    live: LiveTable, autoplay: Autoplay, happened: list[Event], only: set[int] | None
) -> Iterator[Effect]:
    """One for everybody, or for `only` these people."""
    state, position = live.state, live.game.position if live.game else None
    room, events = _room(live, autoplay), tuple(happened)
    public = view_of(position, None) if position else None
    seats = {chair.person: seat for seat, chair in enumerate(state.chairs, 1)}
    this_bout = (state.game, position.bout if position else 0)
    for number, link in live.links.items():
        if link.person and (only is None or link.person.id in only):
            seat, presence = seats.get(link.person.id), live.presence[link.person.id]
            you = You(
                person=link.person.id,
                name=link.person.name,
                seat=seat,
                wants_seat=link.person.wants_seat,
                auto_pass=presence.auto_pass,
                passing_bout=presence.passing == this_bout,
                will_pass=bool(seat and autoplay.will_pass(seat)),
            )
            view = seat_view(public, position, seat) if public and position else None
            yield Send(number, Update(room=room, you=you, view=view, events=events))
    if events:
        yield Report(Update(room=room, you=_NOBODY, view=public, events=events))


def listing(live: LiveTable) -> Listing:
    state = live.state
    holder = state.people.get(state.controls or 0)
    seats = state.setup.options.most_seats if state.grows else len(state.chairs)
    return Listing(
        table=state.charter.id,
        version=limits.VERSION,
        port=state.charter.port,
        host=holder.name if holder else state.charter.name,
        variant=state.setup.options.variant,
        deck=state.setup.options.deck,
        seats=seats,
        free=max(0, seats - len(state.seated()) - len(live.queue())),
        playing=state.phase != "lobby",
        locked=state.lock is not None,
    )


def _room(live: LiveTable, autoplay: Autoplay) -> Room:
    state = live.state
    starting = state.starts_itself and state.charter.start_at
    return Room(
        phase=state.phase,
        game=state.game,
        setup=state.setup,
        seats=tuple([_seat(live, autoplay, n) for n in range(1, len(state.chairs) + 1)]),
        watchers=tuple(
            [Watcher(person=p.id, name=p.name, waiting=p.wants_seat) for p in live.watchers()]
        ),
        controls=state.controls if state.controls in state.people else None,
        paused=state.paused,
        hurrying=live.hurrying,
        locked=state.lock is not None,
        deals_itself=bool(state.charter.games if live.game else starting),
    )


def _seat(live: LiveTable, autoplay: Autoplay, number: int) -> Seat:
    chair, person = live.state.chairs[number - 1], live.state.person_in(number)
    bot = chair.bot_label
    if person is None:
        if chair.left_by:
            return Seat(name=chair.left_by, status="left", bot=bot, stand_in=True)
        return Seat(name=chair.bot_name, status="bot", bot=bot, tally=chair.bot_tally)
    presence = live.presence[person.id]
    here, stand_in = live.here(person), person.resting or presence.stand_in
    counting = not here and not stand_in and not live.deserted
    return Seat(
        name=person.name,
        status="away" if not here else "resting" if person.resting else "here",
        bot=bot,
        person=person.id,
        stand_in=stand_in,
        grace_left=_left(presence.grace_ends - live.now) if counting else None,
        turn_left=_left(autoplay.turn_ends(number) - live.now),
        tally=person.tally,
    )


def _left(seconds: float) -> float | None:
    return None if seconds == math.inf else round(min(max(0.0, seconds), limits.MOST_WAIT), 1)
