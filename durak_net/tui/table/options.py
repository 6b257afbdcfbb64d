"""Menu rows for a table's options, shared by the start menu, the lobby and the table menu."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from durak_net.engine.options import CHOICES, SEATS
from durak_net.i18n import N_, _
from durak_net.tui.kit.menu import Item, choice
from durak_net.wire.room import Level, Setup
from durak_net.words.cards import OPTION_NAMES, seconds_text, switch_text, value_name

LEVELS: tuple[Level, ...] = ("easy", "medium", "hard")
_PACES = (0.0, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0)
_NOTES = {
    "variant": N_("With transfers, the defender may pass an attack on with a card of its rank."),
    "deck": N_("How many cards are in play. Each seat needs six."),
    "first_five": N_("Until the first discard, an attack has at most five cards."),
    "throwers": N_("Everyone may throw in, or only the two players next to the defender."),
    "next_lead": N_("Who leads first: the lowest trump, or the player after the last fool."),
}

Change = Callable[[Setup], object]


def switch(label: str, on: bool, choose: Callable[[bool], object], note: str = "") -> Item:
    return choice(label, on, (False, True), choose, switch_text, note)


def duration(
    label: str, now: float, usual: Sequence[float], choose: Callable[[float], object], note: str
) -> Item:
    return choice(label, now, sorted({now, *usual}), choose, seconds_text, note)


def pace_item(pace: float, choose: Callable[[float], object]) -> Item:
    return duration(_("Pause between moves"), pace, _PACES, choose, _("Time to follow the bots."))


def game_items(setup: Setup, change: Change) -> list[Item]:
    """What can change only between games: the seats, the variant, the deck, the house rules."""

    def set_seats(seats: int) -> None:
        decks = (int(deck) for deck in CHOICES["deck"] if int(deck) >= setup.options.deck)
        fitting = (replace(setup.options, deck=deck) for deck in decks)
        options = next(options for options in fitting if options.most_seats >= seats)
        change(replace(setup, seats=seats, options=options))

    def set_option(field: str, value: Any) -> None:
        options = replace(setup.options, **{field: value})
        change(replace(setup, options=options, seats=min(setup.seats, options.most_seats)))

    note = _("Bots fill the seats that no person takes.")
    return [
        choice(_("Seats"), setup.seats, SEATS, set_seats, note=note),
        *(
            choice(
                _(OPTION_NAMES[field]),
                getattr(setup.options, field),
                values,
                partial(set_option, field),
                value_name,
                _(_NOTES[field]),
            )
            for field, values in CHOICES.items()
        ),
    ]


def table_items(setup: Setup, change: Change, *, solo: bool) -> list[Item]:
    """What can change at any time."""

    def setter(field: str) -> Callable[[Any], object]:
        return lambda value: change(replace(setup, **{field: value}))

    items = [
        pace_item(setup.pace, setter("pace")),
        switch(_("Hints"), setup.hints, setter("hints"), _("H shows a strong move, and why.")),
        duration(
            _("Time for a move"),
            setup.turn_time,
            (0, 10, 20, 30, 60, 120),
            setter("turn_time"),
            _("When it runs out, a safe move is made for the player."),
        ),
    ]
    with_people = [
        duration(
            _("Wait for a lost player"),
            setup.grace,
            (0, 10, 30, 60, 120, 300),
            setter("grace"),
            _("After that, a bot stands in until the player is back."),
        ),
        switch(
            _("The fool gives up the seat"),
            setup.fool_leaves,
            setter("fool_leaves"),
            _("Only when somebody is waiting for a seat."),
        ),
    ]
    return items if solo else items + with_people
