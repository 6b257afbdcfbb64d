"""The player's settings, in one TOML file. docs/settings.md lists them.

Reading uses the standard library. Only saving loads tomlkit, which keeps the player's comments.
"""

import re
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from durak_net.engine.options import CHOICES, Options, OptionsError
from durak_net.engine.record_reader import MOST_BYTES, RecordError, decode
from durak_net.errors import Problem
from durak_net.i18n import N_, _
from durak_net.store.files import cause_of, replace_file
from durak_net.store.folders import settings_file
from durak_net.text import clean, quote

VERSION = 1

Language = Literal["system", "en", "ru", "uk"]
Theme = Literal["classic", "four-colour", "no-colour"]
Sorting = Literal["rank", "suit"]
Level = Literal["easy", "medium", "hard"]
Pace = Annotated[float, Meta(ge=0, le=10)]
Seats = Annotated[int, Meta(ge=2, le=6)]


class Settings(Struct, frozen=True, kw_only=True):
    name: str = ""
    language: Language = "system"
    theme: Theme = "classic"
    ascii: bool = False
    sorting: Sorting = "rank"  # trumps come last either way
    pace: Pace = 1.0
    auto_pass: bool = True
    bell: bool = True
    # The last table that was started from the menu.
    options: Options = Options()
    seats: Seats = 4
    bots: Level = "medium"


class _Key(Struct, frozen=True):
    field: str
    accepts: Any  # a type, or a tuple of the values
    comment: str
    section: str = ""

    @property
    def name(self) -> str:
        return self.field.replace("_", "-")

    @property
    def wanted(self) -> str:
        if isinstance(self.accepts, tuple):
            return " | ".join(f'"{v}"' if isinstance(v, str) else str(v) for v in self.accepts)
        if self.accepts is str:
            return _("a text in double quotes")
        return {bool: "true | false", Pace: "0 ... 10", Seats: "2 ... 6"}[self.accepts]

    def value_in(self, settings: Settings) -> object:
        return getattr(settings.options if self.field in CHOICES else settings, self.field)


_KEYS = (
    _Key("name", str, N_("Your name at the table")),
    _Key("language", get_args(Language), N_("Language")),
    _Key("theme", get_args(Theme), N_("The colours of the cards")),
    _Key("ascii", bool, N_("Draw with ASCII characters only")),
    _Key("sorting", get_args(Sorting), N_("The order of your hand")),
    _Key("pace", Pace, N_("The pause between moves, in seconds")),
    _Key("auto_pass", bool, N_("Pass for you when you have nothing to throw in")),
    _Key("bell", bool, N_("Ring when the table is waiting for you")),
    _Key("seats", Seats, N_("Seats"), "table"),
    _Key("bots", get_args(Level), N_("Bots"), "table"),
    _Key("variant", CHOICES["variant"], N_("Variant"), "table"),
    _Key("deck", CHOICES["deck"], N_("Deck"), "table"),
    _Key("first_five", CHOICES["first_five"], N_("First attack of five"), "table"),
    _Key("throwers", CHOICES["throwers"], N_("Who throws in"), "table"),
    _Key("next_lead", CHOICES["next_lead"], N_("Next game's lead"), "table"),
)


def load_settings() -> tuple[Settings, str | None]:
    """The settings, or the defaults and a sentence that says what is wrong with the file."""
    try:
        return _read()[1], None
    except Problem as problem:
        return Settings(), str(problem)


def save_settings(settings: Settings) -> None:
    """Raises `Problem` if the file cannot be written, or is broken and so must be left alone."""
    import tomlkit

    text, saved = _read()
    seats = min(settings.seats, settings.options.most_seats)
    settings = msgspec.structs.replace(settings, name=clean(settings.name), seats=seats)
    document = tomlkit.parse(text if text.strip() else _template())
    for key in _KEYS:
        if (value := key.value_in(settings)) != key.value_in(saved):
            if key.section and key.section not in document:
                document[key.section] = tomlkit.table()
            section: Any = document[key.section] if key.section else document
            written = (name for name in section if _spelling(name) == key.name)
            section[next(written, key.name)] = value
    edited = tomlkit.dumps(document)
    if edited == text:
        return
    try:
        _parse(edited)  # never write what could not be read back
        replace_file(settings_file(), edited.encode())
    except (OSError, RecordError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error.reason
        sentence = _(
            "The settings cannot be saved in {file} ({cause}): "
            "make it writable, or set DURAK_HOME to another folder."
        )
        raise Problem(sentence.format(file=settings_file(), cause=cause)) from None


def _template() -> str:
    import tomlkit

    lines = ["# " + _("durak-net's settings. The menu edits this file and keeps your comments.")]
    lines += [f"version = {VERSION}"]
    for key in _KEYS:
        if key.section and f"[{key.section}]" not in lines:
            lines += ["", "# " + _("The last table started from the menu."), f"[{key.section}]"]
        lines += ["", f"# {_(key.comment)}: {key.wanted}"]
        lines += [tomlkit.dumps({key.name: key.value_in(Settings())}).strip()]
    return "\n".join([*lines, ""])


def _read() -> tuple[str, Settings]:
    path = settings_file()
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise RecordError(1, _("This is over 1 MB, too large to be a settings file."))
        text = decode(data).lstrip("\ufeff").replace("\r\n", "\n")
        return text, _parse(text)
    except (FileNotFoundError, NotADirectoryError):
        return "", Settings()
    except OSError as error:
        fault = _("{file} cannot be read ({cause}).").format(file=path, cause=cause_of(error))
    except RecordError as error:
        fault = f"{path}: {error}"
    raise Problem(fault + " " + _("Correct or delete the file; until then the defaults apply."))


def _parse(text: str) -> Settings:
    top = _toml(text)
    version = top.pop("version", VERSION)
    if version != VERSION:
        reason = _("This version reads only 'version = 1': update durak-net.")
        raise RecordError(_line_of("version", text), reason)
    table = top.pop("table") if isinstance(top.get("table"), dict) else {}
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for section, given in (("", top), ("table", table)):
        for name, value in given.items():
            line = _line_of(name, text, after=_line_of(section, text) - 1 if section else 0)
            key = _key(section, name, line)
            if key.field in lines:
                reason = _("'{key}' is already given on line {line}.")
                raise RecordError(line, reason.format(key=name, line=lines[key.field]))
            values[key.field], lines[key.field] = _value(key, value, line), line
    options = Options(**{field: values.pop(field) for field in CHOICES if field in values})
    settings = Settings(options=options, **values)
    try:
        options.check_seats(settings.seats)
    except OptionsError as error:
        raise RecordError(lines["seats"], str(error)) from None
    return settings


def _toml(text: str) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        line = min(int(place[1]), len(lines)) if place else len(lines)
        raise RecordError(line, _unreadable(lines[line - 1], "overwrite" in str(error))) from None


def _unreadable(line: str, twice: bool) -> str:
    name = _spelling(line.partition("=")[0].strip())
    key = next((key for key in _KEYS if key.name == name), None)
    if key and "=" in line and not twice:
        return _("'{key}' must be: {wanted}.").format(key=key.name, wanted=key.wanted)
    reason = _("'{text}' cannot be read: write each key once, like this: name = \"Olga\".")
    return reason.format(text=quote(line))


def _key(section: str, name: str, line: int) -> _Key:
    keys = {key.name: key for key in _KEYS}
    key = keys.get(_spelling(name))
    if key and key.section == section:
        return key
    if key and key.section:
        reason = _("'{key}' belongs under the line [table].")
    elif key:
        reason = _("'{key}' belongs above the line [table].")
    else:
        from difflib import get_close_matches

        reason = _("'{key}' is not a setting.")
        if close := get_close_matches(name[:40], {*keys, "table", "version"} - {name}, 1):
            reason += " " + _("Did you mean '{word}'?").format(word=close[0])
    raise RecordError(line, reason.format(key=quote(name)))


def _value(key: _Key, value: object, line: int) -> object:
    if isinstance(key.accepts, tuple):
        for choice in key.accepts:
            if isinstance(value, str | int) and str(value).strip().lower() == str(choice):
                return choice
    else:
        try:
            checked = msgspec.convert(value, key.accepts)
            return clean(checked) if isinstance(checked, str) else checked
        except msgspec.ValidationError:
            pass
    reason = _("'{key}' must be: {wanted}.")
    raise RecordError(line, reason.format(key=key.name, wanted=key.wanted))


def _spelling(name: str) -> str:
    return name.lower().replace("_", "-")


def _line_of(name: str, text: str, after: int = 0) -> int:
    """Where a key or section is written, which tomllib does not say."""
    written = re.compile(rf"""(^|[\[{{,.])\s*["']?{re.escape(name)}["']?\s*[=\].]""")
    for number, line in enumerate(text.split("\n"), 1):
        if number > after and written.search(line.partition("#")[0]):
            return number
    return 1
