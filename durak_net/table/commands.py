"""Carries out commands. Each function returns the reason for a refusal, or None."""

import math

from durak_net.engine.knowledge import knowledge_of
from durak_net.engine.moves import Kind, Move
from durak_net.engine.position import Position, cards_on
from durak_net.engine.reasons import IllegalMove
from durak_net.engine.rules import waiting_for
from durak_net.table.dealer import deal_game, play
from durak_net.table.effects import Advise
from durak_net.table.live import Evening
from durak_net.table.seats import give_seat, open_lobby, want_seat
from durak_net.table.state import Person, storable
from durak_net.text import clean
from durak_net.wire import commands as c
from durak_net.wire import limits
from durak_net.wire.codes import Farewell, Happening, Refusal
from durak_net.wire.host_messages import Said
from durak_net.wire.room import ChatLine, Setup


def carry_out(evening: Evening, person: Person, command: c.Command) -> str | None:
    presence = evening.presence[person.id]
    at_human_rate = isinstance(command, c.Say | c.Rest | c.WantSeat | c.AskHint)
    if at_human_rate and not presence.manners.allows(evening.now):
        return Refusal.TOO_FAST
    match command:
        case c.Play() | c.PassBout() | c.AskHint():
            return _at_the_cards(evening, person, command)
        case c.Control() if evening.state.controls != person.id:
            return Refusal.NO_CONTROLS
        case c.Control():
            refusal = _control(evening, person, command)
            if not refusal:
                evening.amend()
            return refusal
        case c.AutoPass():
            presence.auto_pass = command.on
            evening.touched.add(person.id)
        case c.Say():
            return _say(evening, person, clean(command.text)[: limits.CHAT_CHARACTERS])
        case c.Rest():
            return _rest(evening, person, command.on)
        case c.Hurry():
            return _hurry(evening, person)
        case c.WantSeat():
            want_seat(evening, person, command.on)
        case c.Leave() if person.owner:
            # The seat stays as it is, for when the table is resumed.
            assert presence.link is not None
            evening.hang_up(presence.link, Farewell.LEFT)
            evening.close(Farewell.CLOSED)
        case c.Leave():
            evening.notice(Happening.LEFT, person)
            evening.dismiss(person, Farewell.LEFT)
        case _:
            return Refusal.BAD_COMMAND
    return None


def _at_the_cards(
    evening: Evening, person: Person, command: c.Play | c.PassBout | c.AskHint
) -> str | None:
    state, seat = evening.state, evening.state.seat_of(person)
    if not seat:
        return Refusal.NOT_SEATED
    if not evening.game or state.phase != "playing":
        return Refusal.NOT_PLAYING
    position, presence = evening.game.position, evening.presence[person.id]
    if isinstance(command, c.AskHint):
        if not state.setup.hints:
            return Refusal.HINTS_OFF
        if seat not in waiting_for(position):
            return Refusal.NOT_YOUR_MOVE
        if presence.hint_coming:
            return Refusal.TOO_FAST
        presence.hint_coming = True
        knowledge = knowledge_of(evening.game, seat)
        evening.replies.append(Advise(person.id, knowledge, evening.moment[1], evening.moment))
        return None
    if (command.game, command.bout) != (state.game, position.bout):
        return Refusal.TOO_LATE
    if isinstance(command, c.PassBout):
        presence.passing = (command.game, command.bout) if command.on else None
        evening.touched.add(person.id)
        return None
    if state.paused:
        return Refusal.PAUSED
    if _changed_unseen(position, command):
        return Refusal.TABLE_CHANGED
    try:
        play(evening, Move(seat, command.kind, command.cards), command.id)
    except IllegalMove as error:
        return error.reason
    return None


def _changed_unseen(position: Position, command: c.Play) -> bool:
    """A card must not be taken unseen, nor a chance to throw in be passed unseen."""
    cards = cards_on(position.table)
    if command.kind is Kind.TAKE:
        return not set(cards) <= set(command.seen)
    if command.kind is Kind.PASS:
        new_rank = not {card.rank for card in cards} <= {card.rank for card in command.seen}
        return new_rank or position.taking != command.taking
    return False


def _say(evening: Evening, person: Person, text: str) -> str | None:
    if not text:
        return Refusal.EMPTY_CHAT
    evening.chat.append(ChatLine(person.name, text))
    evening.events.append(Said(evening.chat[-1]))
    evening.amend()  # saves the command's id, so that a restart does not have it said again
    return None


def _rest(evening: Evening, person: Person, on: bool) -> str | None:
    if not evening.state.seat_of(person):
        return Refusal.NOT_SEATED
    if person.resting != on:
        person.resting = on
        evening.hurrying = evening.hurrying and on
        evening.notice(Happening.RESTING if on else Happening.BACK, person)
        evening.amend()
    return None


def _hurry(evening: Evening, person: Person) -> str | None:
    state = evening.state
    if not evening.game or state.phase != "playing":
        return Refusal.NOT_PLAYING
    if not state.seat_of(person) and state.controls != person.id:
        return Refusal.NOT_SEATED
    for other in state.seated():
        done = state.seat_of(other) in evening.game.position.out
        if not done and not (other is person and person.resting):
            return Refusal.STILL_PLAYING
    if not evening.hurrying:
        evening.hurrying = evening.changed = True
    return None


def _control(evening: Evening, person: Person, command: c.Control) -> str | None:
    state = evening.state
    if max(getattr(command, "seat", 0), getattr(command, "other", 0)) > len(state.chairs):
        return Refusal.BAD_COMMAND
    match command:
        case c.Start() | c.OpenLobby() if state.phase == "playing":
            return Refusal.GAME_RUNNING
        case c.Start() | c.OpenLobby() | c.Configure() if state.played_out:
            evening.close(Farewell.FINISHED)
        case c.Start():
            deal_game(evening)
        case c.OpenLobby() if evening.game:
            open_lobby(evening)
        case c.Configure():
            return _configure(evening, command.setup)
        case c.Swap() | c.SetBot() if evening.game:
            return Refusal.GAME_RUNNING
        case c.Swap():
            chairs, one, other = state.chairs, command.seat - 1, command.other - 1
            chairs[one], chairs[other] = chairs[other], chairs[one]
            state.last_fool = None
        case c.SetBot():
            state.chairs[command.seat - 1].bot = command.level
        case c.GiveSeat():
            return _give_seat(evening, command.seat, state.people.get(command.person))
        case c.StandIn():
            return _stand_in(evening, state.person_in(command.seat), command.when == "now")
        case c.Pause() if state.phase != "playing":
            return Refusal.NOT_PLAYING
        case c.Pause() if state.paused != command.on:
            state.paused = command.on
            evening.notice(Happening.PAUSED if command.on else Happening.RESUMED, person)
        case c.Remove():
            return _remove(evening, state.people.get(command.person))
        case c.Lock() if person.owner:
            state.password, state.guests_password = storable(command.password or ""), None
        case c.Lock():
            state.guests_password = storable(command.password or "")
    return None


def _configure(evening: Evening, setup: Setup) -> str | None:
    state, old = evening.state, evening.state.setup
    if (setup.options, setup.seats) != (old.options, old.seats) and state.phase == "playing":
        return Refusal.GAME_RUNNING
    if setup.seats > setup.options.most_seats:
        return Refusal.DECK_TOO_SMALL
    if setup.seats < len(state.seated()):
        return Refusal.TOO_FEW_SEATS
    state.setup = setup
    if setup.seats != old.seats:
        state.grows = False
        if evening.game:
            open_lobby(evening)
        state.fit_chairs()
    return None


def _give_seat(evening: Evening, seat: int, watcher: Person | None) -> str | None:
    if watcher is None or watcher not in evening.watchers():
        return Refusal.NO_SUCH_PERSON
    if (old := evening.state.person_in(seat)) and evening.here(old):
        return Refusal.SEAT_TAKEN
    give_seat(evening, seat, watcher)
    return None


def _stand_in(evening: Evening, person: Person | None, now: bool) -> str | None:
    if person is None or evening.here(person):
        return Refusal.NOT_AWAY
    presence = evening.presence[person.id]
    presence.hurried, presence.stand_in = now, now and presence.stand_in
    presence.grace_ends = evening.now if now else math.inf
    return None


def _remove(evening: Evening, person: Person | None) -> str | None:
    state = evening.state
    if person is None or person.id == state.controls:
        return Refusal.NO_SUCH_PERSON
    state.removed = [*state.removed, person.token][-limits.CONNECTIONS :]
    evening.notice(Happening.REMOVED, person)
    evening.dismiss(person, Farewell.REMOVED)
    return None
