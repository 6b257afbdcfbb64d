"""What can be typed at a table in line mode, besides moves. The words are the same everywhere."""

import msgspec

from durak_net.engine.notation import NotationError
from durak_net.engine.options import OptionsError, adjusted
from durak_net.i18n import N_, _
from durak_net.registry import SettingError
from durak_net.text import clean, quote
from durak_net.wire import commands as c
from durak_net.wire import limits
from durak_net.wire.host_messages import Update
from durak_net.wire.room import TABLE_SETTINGS, Room, Setup

_FOR_ALL = {
    "look": N_("show the table again"),
    "who": N_("show the options and the seats"),
    "say TEXT": N_("chat"),
    "hint": N_("ask for a hint"),
    "done": N_("pass for the rest of this bout"),
    "auto on|off": N_("pass for me when I have nothing to throw in"),
    "rest, back": N_("let a bot play for me, and take the seat back"),
    "sit, watch": N_("ask for a seat, or only watch"),
    "hurry": N_("hurry the bots once I am out"),
    "rules, review": N_("read the rules, or review the last game"),
    "leave": N_("leave the table"),
}
_FOR_THE_HOST = {
    "start, lobby": N_("deal, or go back to the lobby"),
    "set OPTION VALUE": N_("change an option; set alone lists them"),
    "bot SEAT easy|medium|hard": N_("choose a bot's level"),
    "swap SEAT SEAT": N_("change two seats over"),
    "pause, resume": N_("stop the game for a while, and go on"),
    "wait SEAT, skip SEAT": N_("keep waiting for an away player, or let a bot stand in now"),
    "give SEAT NAME": N_("give a seat to a watcher"),
    "remove NAME": N_("remove somebody from the table"),
    "lock [PASSWORD]": N_("lock the table, or unlock it"),
}
_SIMPLE: dict[str, c.Command] = {
    "hint": c.AskHint(),
    "auto on": c.AutoPass(True),
    "auto off": c.AutoPass(False),
    "rest": c.Rest(True),
    "back": c.Rest(False),
    "sit": c.WantSeat(True),
    "watch": c.WantSeat(False),
    "hurry": c.Hurry(),
    "start": c.Start(),
    "lobby": c.OpenLobby(),
    "pause": c.Pause(True),
    "resume": c.Pause(False),
}


def help_lines(has_controls: bool) -> list[str]:
    commands = _FOR_ALL | _FOR_THE_HOST if has_controls else _FOR_ALL
    return [
        _("Type a number from the list, a move such as 'beat 6C 9C' or 'attack 7C 7D', or:"),
        *(f"  {words}: {_(meaning)}" for words, meaning in commands.items()),
    ]


def read_command(line: str, update: Update) -> c.Command | None:
    """None if the line is no command. Raises `NotationError` if it is a wrong one."""
    if simple := _SIMPLE.get(" ".join(line.lower().split())):
        return simple
    word, _space, rest = clean(line).partition(" ")
    try:
        return _with_arguments(word.lower(), rest, update)
    except msgspec.ValidationError:
        raise _mistyped(word.lower()) from None


def _mistyped(word: str) -> NotationError:
    forms = (form for forms in _FOR_ALL | _FOR_THE_HOST for form in forms.split(", "))
    return _like_this(next(form for form in forms if form.split()[0] == word))


def _like_this(form: str) -> NotationError:
    return NotationError(_("Type it like this: {form}").format(form=form))


def _with_arguments(word: str, rest: str, update: Update) -> c.Command | None:
    first, _space, second = rest.partition(" ")
    match word:
        case "say" if len(rest) > limits.CHAT_CHARACTERS:
            sentence = _("A chat line has at most {most} characters. Say it in parts.")
            raise NotationError(sentence.format(most=limits.CHAT_CHARACTERS))
        case "say":
            return c.Say(rest)
        case "auto":
            raise _mistyped(word)
        case "done":
            return c.PassBout(game=update.room.game, bout=update.view.bout if update.view else 0)
        case "set":
            return c.Configure(_changed(update.room.setup, first, second.lower()))
        case "bot":
            return _typed(c.SetBot, seat=first, level=second.lower())
        case "swap":
            return _typed(c.Swap, seat=first, other=second)
        case "wait" | "skip":
            return _typed(c.StandIn, seat=rest, when="now" if word == "skip" else "never")
        case "give":
            return _typed(c.GiveSeat, seat=first, person=_person(update.room, second))
        case "remove":
            return c.Remove(_person(update.room, rest))
        case "lock":
            return _typed(c.Lock, password=rest or None)
    return None


def _typed(kind: type[c.Command], **fields: object) -> c.Command:
    return msgspec.convert(fields, kind, strict=False)


def _changed(setup: Setup, key: str, text: str) -> Setup:
    if not (setting := TABLE_SETTINGS.get(key.lower().replace("_", "-"))):
        names = ", ".join(f"{key} {each.wanted}" for key, each in TABLE_SETTINGS.items())
        raise NotationError(_("The options are: {names}.").format(names=names))
    try:
        value = setting.parse(text)
    except SettingError:
        raise _like_this(f"set {setting.key} {setting.wanted}") from None
    if setting.key != "seats":
        return adjusted(setup, setting, value)
    try:
        setup.options.check_seats(value)
    except OptionsError as error:
        raise NotationError(str(error)) from None
    return setting.set_in(setup, value)


def _person(room: Room, name: str) -> int:
    people = [(seat.name, seat.person) for seat in room.seats]
    for known, person in people + [(watcher.name, watcher.person) for watcher in room.watchers]:
        if person and known.casefold() == name.casefold():
            return person
    raise NotationError(_("Nobody here is called '{name}'.").format(name=quote(name)))
