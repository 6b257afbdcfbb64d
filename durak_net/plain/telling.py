"""A table's news as lines, for line mode and the log."""

from durak_net.client.client import Invitation
from durak_net.engine.options import CHOICES
from durak_net.i18n import _
from durak_net.plain.prompt import spelled
from durak_net.wire.host_messages import Dealt, GameEnded, Said, Update
from durak_net.wire.room import Room, Seat, You
from durak_net.words.cards import OPTION_NAMES, seconds_text, switch_text, value_name
from durak_net.words.narration import narrate


def tell_update(update: Update, ascii_only: bool = False) -> list[str]:
    lines: list[str] = []
    for event in update.events:
        if isinstance(event, Dealt):
            seats = ", ".join(map(seat_text, update.room.seats))
            lines.append(_("Game {number}: {seats}.").format(number=update.room.game, seats=seats))
        # The mark keeps chat from passing for anything else that is printed.
        mark = "> " if isinstance(event, Said) else ""
        lines += [mark + line for line in narrate(event, update, spelled(ascii_only))]
        if isinstance(event, GameEnded):
            lines += _tally(update)
    return lines


def tell_room(room: Room, *, solo: bool = False) -> list[str]:
    return [*_sentence(_options(room)), *_sentence([] if solo else _manners(room)), *_places(room)]


def tell_changes(before: Room, room: Room) -> list[str]:
    """What has been changed. Outside the lobby, events say who comes and goes."""
    if room.phase == "lobby" and before.phase != "lobby":
        return tell_room(room)
    known = {*_options(before), *_manners(before), *_places(before)}
    settings = [setting for setting in _options(room) + _manners(room) if setting not in known]
    places = [place for place in _places(room) if place not in known and room.phase == "lobby"]
    return _sentence(settings) + places


def _sentence(settings: list[str]) -> list[str]:
    return ["; ".join(settings) + "."] if settings else []


def _options(room: Room) -> list[str]:
    options = room.setup.options
    return [
        *(f"{_(OPTION_NAMES[field])}: {value_name(getattr(options, field))}" for field in CHOICES),
        f"{_('Seats')}: {len(room.seats)}",
    ]


def _manners(room: Room) -> list[str]:
    setup = room.setup
    values = {
        _("Hints"): switch_text(setup.hints),
        _("Pause between moves"): seconds_text(setup.pace),
        _("Time for a move"): seconds_text(setup.turn_time),
        _("Wait for a lost player"): seconds_text(setup.grace),
        _("The fool gives up the seat"): switch_text(setup.fool_leaves),
        _("Password"): switch_text(room.locked),
    }
    return [f"{label}: {value}" for label, value in values.items()]


def _places(room: Room) -> list[str]:
    lines = [
        _("Seat {number}: {name}").format(number=number, name=seat_text(seat))
        for number, seat in enumerate(room.seats, 1)
    ]
    if room.watchers:
        names = ", ".join(watcher.name for watcher in room.watchers)
        lines.append(_("Watching: {names}").format(names=names))
    return lines


def tell_wishes(before: You, you: You) -> list[str]:
    """Confirms what only the player is told about."""
    lines = []
    if you.wants_seat and not before.wants_seat and you.seat == before.seat:
        lines.append(
            _("You keep your seat.") if you.seat else _("You are in the queue for a seat.")
        )
    if before.wants_seat and not you.wants_seat and you.seat == before.seat:
        lines.append(
            _("From the next game you only watch.") if you.seat else _("You are watching.")
        )
    if you.auto_pass != before.auto_pass:
        lines.append(f"{_('Automatic pass')}: {switch_text(you.auto_pass)}.")
    if you.passing_bout and not before.passing_bout:
        lines.append(_("You pass for the rest of this bout."))
    return lines


def tell_invitation(invitation: Invitation) -> list[str]:
    first, *others = invitation.addresses
    lines = [_("Friends join with: {command}").format(command=f"durak join {first}")]
    if others:
        lines.append(_("If that fails, try: {addresses}").format(addresses=", ".join(others)))
    if invitation.link:
        lines.append(_("On a phone, open: {link}").format(link=invitation.link))
    return lines


def seat_text(seat: Seat) -> str:
    label = {
        "here": "{name}",
        "bot": _("{name} (bot, {level})"),
        "away": _("{name} (away, a bot stands in)") if seat.stand_in else _("{name} (away)"),
        "resting": _("{name} (a bot stands in)"),
        "left": _("{name} (left, a bot stands in)"),
    }[seat.status]
    return label.format(name=seat.name, level=value_name(seat.bot))


def _tally(update: Update) -> list[str]:
    seats, out = update.room.seats, update.view.out if update.view else ()
    order = ", ".join(seats[seat - 1].name for seat in out)
    return [
        *([_("Order out: {names}.").format(names=order)] if len(out) > 1 else []),
        *(
            _("  {name}: games {games}, wins {wins}, fool {fools}").format(
                name=seat.name, games=seat.tally.games, wins=seat.tally.wins, fools=seat.tally.fools
            )
            for seat in seats
        ),
    ]
