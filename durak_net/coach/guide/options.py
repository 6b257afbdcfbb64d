"""The guide's pages on house rules: all of them, or those of one table."""

from durak_net.coach.guide.parts import Entry, Section
from durak_net.engine import Options
from durak_net.engine.cards import deck_of
from durak_net.engine.options import CHOICES
from durak_net.i18n import N_, _
from durak_net.words.cards import OPTION_NAMES, rank_text, value_name

_MEANINGS = {
    ("variant", "throw-in"): N_("The defender beats or takes."),
    ("variant", "transfer"): N_("The defender may also pass the attack on."),
    ("first_five", "on"): N_("Until the first discard, an attack has at most five cards."),
    ("first_five", "off"): N_("An attack may have six cards from the start."),
    ("throwers", "all"): N_("Everybody but the defender may throw in."),
    ("throwers", "neighbours"): N_("Only the players on each side of the defender throw in."),
    ("next_lead", "trump"): N_("The lowest trump leads in every game."),
    ("next_lead", "after-fool"): N_("The player on the last fool's left leads in the next game."),
}


def this_table(options: Options) -> Section:
    entries = tuple(_entry(field, getattr(options, field)) for field in CHOICES)
    return Section("table", _("At this table"), entries)


def every_option() -> Section:
    entries = [
        _entry(field, value) for field in CHOICES if field != "deck" for value in CHOICES[field]
    ]
    decks = _("24 to 52 cards, usually 36. There must be six cards for each seat.")
    entries.insert(len(CHOICES["variant"]), Entry(_(OPTION_NAMES["deck"]), decks))
    return Section("options", _("House rules"), tuple(entries))


def _entry(field: str, value: str | int) -> Entry:
    heading = f"{_(OPTION_NAMES[field])}: {value_name(value)}"
    if isinstance(value, int):
        lowest = rank_text(deck_of(value)[0])
        return Entry(heading, _("Each suit runs from {rank} to the ace.").format(rank=lowest))
    return Entry(heading, _(_MEANINGS[field, value]))
