"""Turns what a terminal sends into the names of keys. No I/O: text and the time go in.

prompt-toolkit hands on a sequence that it does not know, and any chord with Alt, as Esc and then
characters, which would close the chat and play cards. So its keys are put together again here, by
the grammar of ECMA-48, and a sequence is either one key or nothing.
"""

import math
import re

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES

_ESC = "\x1b"
_LATE = 1.0  # seconds for the rest of a sequence to cross a slow link

_WHOLE = re.compile(
    r"""\x1b?\x1b (?:
        \[ (?: M... | \[[A-E] | \d+\$ | (?![M\[]) [0-?]* [ -/]* [@-~] )  # old mouse, Linux, rxvt
      | O [\d;]* [@-~]
      | [\]PX^_] .*? (?: \x07 | \x1b\\ )  # a report that holds a string
    )""",
    re.VERBOSE | re.DOTALL,
)
_BEGUN = re.compile(
    r"\x1b?\x1b(?:\[(?:M.?.?|\[|[0-?]*[ -/]*)|O[\d;]*|[\]PX^_].*)?|[\ud800-\udbff]", re.DOTALL
)
# A sequence that broke off, a chord with Alt, an emoji as Windows sends it, or one character.
_OTHER = re.compile(r"\x1b\[[0-?]*[ -/]*|\x1b[^\x1b]|[\ud800-\udbff][\udc00-\udfff]|.", re.DOTALL)
_BY_NUMBER = re.compile(r"\x1b\[(\d{1,3})(?:;(\d+))?u|\x1b\[27;(\d+);(\d{1,3})~")

_AS_NAMED = "left right up down escape delete home end pageup pagedown f1"
# By prompt-toolkit's name for a key, or by the sequence itself.
_NAMES = {name: name for name in _AS_NAMED.split()} | {
    sent: name
    for name, sents in {
        "enter": "c-m c-j \x1bOM",
        "tab": "c-i",
        "backtab": "s-tab",
        "backspace": "c-h",
        "interrupt": "c-c",
        "suspend": "c-z",
        "wheelup": "<scroll-up>",
        "wheeldown": "<scroll-down>",
        # For text fields.
        "line-start": "c-a",
        "line-end": "c-e",
        "char-left": "c-b",
        "char-right": "c-f",
        "word-left": "c-left \x1bb \x1b[1;3D \x1b[1;9D \x1b\x1b[D",
        "word-right": "c-right \x1bf \x1b[1;3C \x1b[1;9C \x1b\x1b[C",
        "erase-char": "c-d",
        "erase-word": "c-w \x1b\x7f \x1b\x08",
        "erase-next-word": "c-delete \x1bd",
        "erase-rest": "c-k",
        "clear": "c-u",
    }.items()
    for sent in sents.split(" ")
}


class Keyboard:
    def __init__(self) -> None:
        self._begun = ""
        self._begun_at = self._escaped_at = -math.inf

    def feed(self, text: str, now: float) -> list[str]:
        """The keys that this text completes."""
        if not self._begun or now - self._begun_at > _LATE:
            # After an Esc that was not one, the rest is dropped as a chord that means nothing.
            torn = text[:1] in ("[", "O") and now - self._escaped_at < _LATE
            self._begun, self._begun_at, self._escaped_at = 2 * _ESC * torn, now, -math.inf
        text, keys = self._begun + text.replace("\x9b", "\x1b["), []
        while found := _WHOLE.match(text) or (not _BEGUN.fullmatch(text) and _OTHER.match(text)):
            keys.append(_name(found[0]))
            text = text[found.end() :]
        self._begun = text
        return list(filter(None, keys))

    def pause(self, now: float) -> list[str]:
        """Nothing more has come, so an Esc that is waiting was pressed alone."""
        if set(self._begun) != {_ESC}:
            return []
        keys, self._begun, self._escaped_at = ["escape"] * len(self._begun), "", now
        return keys


def _name(sent: str) -> str:
    """Empty for what means nothing here."""
    if numbered := _BY_NUMBER.fullmatch(sent):
        char, held = chr(int(numbered[1] or numbered[4])), numbered[2] or numbered[3] or "1"
        if held == "5" and "a" <= char <= "z":  # Ctrl
            return _name(chr(ord(char) % 32))
        return _name(char) if held == "1" else ""
    if sent in _NAMES and len(sent) > 1:
        return _NAMES[sent]
    if key := ANSI_SEQUENCES.get(sent):
        return "" if isinstance(key, tuple) else _NAMES.get(key.value, "")
    if sent.startswith(_ESC):
        return ""
    return sent.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
