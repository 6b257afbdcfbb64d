"""A table's news as lines, for line mode and the log."""

from collections.abc import Iterable

from durak_net.client.client import Invitation
from durak_net.engine.options import house_rules
from durak_net.i18n import _
from durak_net.plain.prompt import spelled
from durak_net.registry import Setting
from durak_net.wire.host_messages import Dealt, GameEnded, Said, Update
from durak_net.wire.room import TABLE_SETTINGS, Room, Seat, Setup, You
from durak_net.words.cards import switch_text, value_name
from durak_net.words.narration import narrate, tell_teams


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
    setup = room.setup
    usual = [each for each in TABLE_SETTINGS.values() if not each.about.house_rule]
    game = [each for each in usual if each.about.between_games]
    manners = [*_values(setup, (each for each in usual if each not in game)), _lock(room)]
    rules = "; ".join(_values(setup, house_rules(setup.options)))
    return [
        *_sentence(_values(setup, game)),
        *([_("House rules. {rules}.").format(rules=rules)] if rules else []),
        *_sentence([] if solo else manners),
        *_places(room),
        *([] if solo else [_heir(room)]),
    ]


def tell_changes(before: Room, room: Room) -> list[str]:
    """What has been changed. Outside the lobby, events say who comes and goes."""
    if room.phase == "lobby" and before.phase != "lobby":
        return tell_room(room)
    places = [place for place in _places(room) if place not in _places(before)]
    return tell_settings(before, room) + places * (room.phase == "lobby")


def tell_settings(before: Room, room: Room) -> list[str]:
    """The settings that have changed, and a new heir."""
    old, new = (
        [*_values(one.setup, TABLE_SETTINGS.values()), _lock(one)] for one in (before, room)
    )
    told = _sentence([each for each in new if each not in old])
    return told + [_heir(room)] * (_heir(room) != _heir(before))


def _heir(room: Room) -> str:
    for seat in room.seats:
        if room.heir and seat.person == room.heir.person:
            return _("If the host goes, the table moves to its heir: {name}.").format(
                name=seat.name
            )
    return _("There is no heir: if the host goes, so does the table.")


def _sentence(settings: list[str]) -> list[str]:
    return ["; ".join(settings) + "."] if settings else []


def _values(setup: Setup, settings: Iterable[Setting]) -> list[str]:
    return [f"{each.label}: {each.name_of(each.value_in(setup))}" for each in settings]


def _lock(room: Room) -> str:
    return f"{_('Password')}: {switch_text(room.locked)}"


def _places(room: Room) -> list[str]:
    lines = [
        _("Seat {number}: {name}").format(number=number, name=seat_text(seat))
        for number, seat in enumerate(room.seats, 1)
    ]
    if room.setup.options.teams == "on":
        lines.append(tell_teams([seat.name for seat in room.seats]))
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
