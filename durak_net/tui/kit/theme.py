"""Colours, as prompt-toolkit style strings: `canvas.put(x, y, text, canvas.theme.dim)`.

Text colours are mid-tones that read on light and dark terminals. Whatever has a background sets
its foreground too. Without colour a style may be empty, so never tell anything by style alone.
"""

import os

from durak_net.engine.cards import Suit
from durak_net.store.settings import Settings

_BLACK, _RED = "#000000", "#d70000"
_TWO_INKS = {Suit.CLUBS: _BLACK, Suit.DIAMONDS: _RED, Suit.HEARTS: _RED, Suit.SPADES: _BLACK}
_FOUR_INKS = _TWO_INKS | {Suit.CLUBS: "#008700", Suit.DIAMONDS: "#005fd7"}
_PAPERS = {"plain": "#ffffff", "faded": "#bcbcbc", "lit": "#ffffaf"}


class Theme:
    def __init__(self, name: str = "classic", *, ascii_only: bool = False) -> None:
        self.ascii = ascii_only
        self.colour = name != "no-colour"
        self._inks = _FOUR_INKS if name == "four-colour" else _TWO_INKS
        self.strong = "bold"
        self.dim = self._either("fg:#808080", "")
        self.accent = self._either("bold fg:#0087d7", "bold")
        self.good = self._either("bold fg:#00875f", "bold")
        self.bad = self._either("bold fg:#d75f00", "bold")
        self.selected = self._either("bold fg:#ffffff bg:#005faf", "bold reverse")
        self.urgent = self._either("bold fg:#000000 bg:#ffd75f", "bold reverse")
        self.felt = self._either("fg:#d7ffd7 bg:#005f00", "")
        self.on_felt = self._either("bold fg:#ffff87", "bold")
        self.back = self._either("fg:#87afff bg:#00005f", "")
        self.qr = "fg:#000000 bg:#ffffff"  # it scans only with its colours forced

    @classmethod
    def of(cls, settings: Settings) -> "Theme":
        name = "no-colour" if os.environ.get("NO_COLOR") else settings.theme
        return cls(name, ascii_only=settings.ascii)

    def face(self, suit: Suit, paper: str = "plain") -> str:
        """A card's rank and suit, on "plain", "faded" or "lit" paper."""
        return self._either(
            f"bold fg:{self._inks[suit]} bg:{_PAPERS[paper]}", "" if paper == "faded" else "bold"
        )

    def edge(self, paper: str = "plain") -> str:
        return self._either(f"fg:#6c6c6c bg:{_PAPERS[paper]}", "bold" if paper == "lit" else "")

    def _either(self, coloured: str, plain: str) -> str:
        return coloured if self.colour else plain
