"""What a peer says that it understands, beyond what the first release did."""

from collections.abc import Collection

from durak_net.engine.options import OPTIONS, RELEASED, Options, unreleased

PARTIAL_CONFIGURE = "partial-configure"
WITNESS, HEIR = "witness", "heir"  # the parts that a guest can play in passing a table on
RULES = tuple(
    f"{key}={value}"
    for key, option in OPTIONS.items()
    for value in option.values
    if value not in RELEASED.get(option.field, (option.default,))
)


def lacking(understands: Collection[str], options: Options) -> list[str]:
    """The keys of the rules in force that such a peer could not play."""
    return [
        rule.key
        for rule in unreleased(options)
        if f"{rule.key}={rule.value_in(options)}" not in understands
    ]
