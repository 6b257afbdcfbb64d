"""How strong the bots are, on the scale of the players' ratings.

The scale is Elo's: of two players 400 points apart, the weaker is the fool ten times as often. The
even bot can play from a little below easy's mark up to hard's, and "even:1130" names one rating.
"""

import re
from collections.abc import Sequence

# tests/benchmarks/even.py measures the gaps. Medium's own mark is a convention.
MARKS = {"easy": 810, "medium": 1000, "hard": 1330}
EVEN, WEAKEST = "even", 700
_EVEN_AT = re.compile(EVEN + r":([0-9]{1,4})")


def even_level(ratings: Sequence[float]) -> str:
    """The even bot for people with these ratings. With nobody to match, it is as good as medium."""
    mean = sum(ratings) / len(ratings) if ratings else MARKS["medium"]
    return f"{EVEN}:{_within_reach(mean)}"


def rating_of(level: str) -> int | None:
    """None for a bot of unknown strength, such as a program."""
    found = _EVEN_AT.fullmatch(level)
    return _within_reach(int(found[1])) if found else MARKS.get(level)


def level_name(level: str) -> str:
    """The level as players choose it, so without the even bot's rating."""
    return EVEN if _EVEN_AT.fullmatch(level) else level


def _within_reach(rating: float) -> int:
    return min(max(round(rating), WEAKEST), MARKS["hard"])
