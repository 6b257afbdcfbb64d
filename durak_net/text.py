"""Private. Keeps what players type as plain text that takes a known number of cells."""

import re
import unicodedata

from wcwidth import wcwidth

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co"}
# Letters and marks that draw nothing, or change the width of a neighbour in some terminals only.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u20e3\u2800\u3164\ufe00-\ufe0f\uffa0\ufffe\uffff"
    "\U0001f3fb-\U0001f3ff\U000e0100-\U000e01ef]"
)
_MOST_MARKS = 2


def clean(text: str) -> str:
    """One line, without control, escape or direction characters or towers of accents."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept: list[str] = []
    marks = _MOST_MARKS
    for char in unicodedata.normalize("NFC", " ".join(text.split())):
        category = unicodedata.category(char)
        if category in _UNPRINTABLE or _INVISIBLE.match(char):
            continue
        # Whatever takes no cell counts, or a name of 20 cells could be of any length.
        marks = marks + 1 if category in ("Mn", "Me") or wcwidth(char) <= 0 else 0
        if marks <= _MOST_MARKS:
            kept.append(char)
    return " ".join("".join(kept).split())


def cells(text: str) -> int:
    """How wide the text is in a terminal."""
    return len(text) if text.isascii() else sum(max(0, wcwidth(char)) for char in text)


def clip(text: str, width: int, ellipsis: str = "") -> str:
    """The longest start of the text that fits, ending in `ellipsis` if something was cut."""
    if cells(text) <= width:
        return text
    room = width - cells(ellipsis)
    for end, char in enumerate(text):
        room -= cells(char)
        if room < 0:
            return text[:end].rstrip() + ellipsis
    return text


def quote(text: str) -> str:
    """Somebody's input, made safe and short enough to stand in an error message."""
    return clip(clean(text[:200]), 40, "...")
