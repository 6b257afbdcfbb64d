"""Which table options a fast copy of the rules plays by.

The solver, the play-outs and the trainer do not call the engine, so a new rule would leave them
playing the old game. Each has a `Scope`, and stands aside at a table that it does not cover.
"""

from msgspec import Struct
from msgspec.structs import asdict

from durak_net.engine import Options

Values = dict[str, tuple[str | int, ...]]  # by the field of `Options`

SWITCH = ("on", "off")
# These have done their work once the cards are dealt.
DEALING: Values = {
    "deck": (24, 28, 32, 36, 40, 44, 48, 52),
    "next_lead": ("trump", "after-fool", "at-fool"),
    "redeal": SWITCH,
}
_DEFAULTS = asdict(Options())


class Scope(Struct, frozen=True):
    """Values are spelled out, so that a new value is as unknown as a new option."""

    models: Values
    declines: Values = {}  # only for the test that every value has been thought about

    def covers(self, options: Options) -> bool:
        """An option that is not listed is harmless only at its default."""
        return all(
            getattr(options, field) in self.models.get(field, (default,))
            for field, default in _DEFAULTS.items()
        )
