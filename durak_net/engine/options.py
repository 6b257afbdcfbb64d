"""The house rules of a table, in one value."""

from typing import Literal, get_args

from msgspec import Struct

from durak_net.i18n import _

HAND = 6
SEATS = range(2, 7)

Variant = Literal["throw-in", "transfer"]
Deck = Literal[24, 28, 32, 36, 40, 44, 48, 52]
Switch = Literal["on", "off"]
Throwers = Literal["all", "neighbours"]
NextLead = Literal["trump", "after-fool"]

# Each option's field and values. Records and flags spell the field with a hyphen.
CHOICES: dict[str, tuple[str | int, ...]] = {
    "variant": get_args(Variant),
    "deck": get_args(Deck),
    "first_five": get_args(Switch),
    "throwers": get_args(Throwers),
    "next_lead": get_args(NextLead),
}


class OptionsError(ValueError):
    """No game can be played with these options."""


class Options(Struct, frozen=True, kw_only=True):
    variant: Variant = "throw-in"
    deck: Deck = 36
    first_five: Switch = "on"
    throwers: Throwers = "all"
    next_lead: NextLead = "trump"

    def __post_init__(self) -> None:
        for field, values in CHOICES.items():
            if getattr(self, field) not in values:
                raise OptionsError(
                    _("{option} must be one of: {values}.").format(
                        option=field.replace("_", "-"), values=", ".join(map(str, values))
                    )
                )

    @property
    def most_seats(self) -> int:
        return min(SEATS[-1], self.deck // HAND)

    def check_seats(self, seats: int) -> None:
        if seats not in SEATS:
            raise OptionsError(_("A table has 2 to 6 seats, not {seats}.").format(seats=seats))
        if seats > self.most_seats:
            raise OptionsError(
                _(
                    "A deck of {deck} is too small for {seats} seats: "
                    "use at most {most} seats, or a deck of {enough} or more."
                ).format(
                    deck=self.deck,
                    seats=seats,
                    most=self.most_seats,
                    enough=(seats * HAND + 3) // 4 * 4,
                )
            )
