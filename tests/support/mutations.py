"""Small, seeded damage to sound messages, which reaches deeper than random bytes do."""

ODD_VALUES = [
    *(None, True, False, 0, 1, 2, 3, 6, 7, -1, 53, 2**53, 2**53 + 1, 2**64 - 1, -(2**63)),
    *(0.5, 1e300, float("nan"), float("inf"), b"", b"bytes"),
    *("", "x", "AS", "6C", "take", "beat", "lobby", "over", "away", "x" * 300, "\x1b[2J\u202e"),
    *([], [1], [7], [None], ["AS"], ["AS", "AS"], [[]], [["AS", None]] * 7, [{}]),
    *({}, {"type": "moved"}, {"type": []}, {b"type": 1}),
]


def mutated(value, rng):
    """A copy with one part replaced, dropped or doubled."""
    if not value or not isinstance(value, dict | list | tuple) or rng.random() < 0.05:
        return rng.choice(ODD_VALUES)
    copy = dict(value) if isinstance(value, dict) else list(value)
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    chance = rng.random()
    if chance < 0.1:
        del copy[key]
    elif chance < 0.2 and isinstance(copy, list):
        copy.append(copy[key])
    else:
        copy[key] = mutated(copy[key], rng)
    return copy


def damaged(data, rng):
    """The bytes with a few changed, cut out or put in."""
    data = bytearray(data)
    for _damage in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice((0, 1, 1, 1, 4))] = rng.randbytes(rng.choice((0, 1, 1, 1, 4)))
    return bytes(data)
