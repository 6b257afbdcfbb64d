"""The guide's lists of options: all of them, or those of one table."""

from durak_net.coach.guide.parts import Entry, Section
from durak_net.engine import Options
from durak_net.engine.cards import deck_of
from durak_net.engine.options import OPTIONS
from durak_net.i18n import _
from durak_net.registry import Setting
from durak_net.words.cards import rank_text


def this_table(options: Options) -> Section:
    """Leaves out the rules that are off, as they usually are, and those that do nothing here."""
    chosen = [(option, option.value_in(options)) for option in OPTIONS.values()]
    entries = tuple(
        _entry(option, value)
        for option, value in chosen
        if option.applies(options) and (value, option.default) != ("off", "off")
    )
    return Section("table", _("At this table"), entries)


def every_option() -> Section:
    entries = []
    for option in OPTIONS.values():
        if option.field == "deck":
            decks = _("24 to 52 cards, usually 36. There must be six cards for each seat.")
            entries.append(Entry(option.label, decks))
        else:
            entries += [_entry(option, value) for value in option.values]
    return Section("options", _("House rules"), tuple(entries))


def _entry(option: Setting, value: str | int) -> Entry:
    heading = f"{option.label}: {option.name_of(value)}"
    if isinstance(value, int):
        lowest = rank_text(deck_of(value)[0])
        return Entry(heading, _("Each suit runs from {rank} to the ace.").format(rank=lowest))
    return Entry(heading, option.meaning_of(value))
