"""Cards and moves as people type them: any case, suit signs, Cyrillic, commas."""

import re
import unicodedata

from durak_net.engine.cards import RANKS, Card, Suit
from durak_net.engine.moves import Kind, Move
from durak_net.engine.reasons import SENTENCES, Reason
from durak_net.i18n import _
from durak_net.text import quote

# Besides В Д К Т, letters of one alphabet that look like the other's and can mean only one rank.
_RANKS = dict(zip([*RANKS, *"ВДКТАЈB"], [*RANKS, *"JQKAAJJ"], strict=True))
# Latin letters, their lookalikes, signs, and the initials of the Russian and Ukrainian names.
_SUITS = {
    spelling: suit
    for suit, spellings in {
        Suit.CLUBS: "C С ♣ ♧ Т К Ж",
        Suit.DIAMONDS: "D ♦ ♢ Б Д",
        Suit.HEARTS: "H Н ♥ ♡ ❤ Ч",
        Suit.SPADES: "S Ѕ ♠ ♤ П В",
    }.items()
    for spelling in spellings.split()
}
_KINDS = {
    word: kind
    for kind, words in {
        Kind.ATTACK: "attack хожу ходжу кладу подкидываю підкидаю",
        Kind.BEAT: "beat бью бю б'ю б’ю бʼю б‘ю б`ю",
        Kind.TRANSFER: "transfer перевожу переводжу",
        Kind.SHOW: "show показываю показую",
        Kind.TAKE: "take беру",
        Kind.PASS: "pass пас бито бери",
    }.items()
    for word in words.split()
}
_LOOKALIKES = str.maketrans("авсенікмортхуѕ", "abcehikmoptxys")
# Phones add a variation selector to suit signs, and pasted text brings zero-width characters.
_INVISIBLE = re.compile("[\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_GAP_BEFORE_SIGN = re.compile(" (?=[♠-♧❤])")


class NotationError(ValueError):
    """The text is not a card or a move. Whether a move is legal is another matter."""


def plain(text: str) -> str:
    """The text without its typographic variations."""
    if text.isascii():
        return text
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).translate(
        dict.fromkeys(map(ord, "‐‑‒–—−"), "-")
    )


def latin(word: str) -> str:
    """An English word in lower case, without the Cyrillic letters that pass for Latin ones."""
    return word.lower().translate(_LOOKALIKES)


def parse_suit(text: str) -> Suit:
    word = plain(text).strip().upper()
    if suit := _SUITS.get(word) or Suit.__members__.get(word):
        return suit
    raise NotationError(_("'{text}' is not a suit: write C, D, H or S.").format(text=quote(text)))


def parse_card(text: str) -> Card:
    word = plain(text).strip().upper()
    rank, suit = word[:-1], _SUITS.get(word[-1:])
    if suit and rank in _RANKS:
        return Card(_RANKS[rank] + suit)
    if rank in _RANKS and word.endswith("Х"):  # хрести, or the sound of H
        sentence = _("'{text}' could be clubs or hearts: write {rank}т or {rank}ч.")
        raise NotationError(sentence.format(text=quote(text), rank=rank))
    if suit and rank == "T":
        raise NotationError(
            _(
                "'{text}' is ambiguous: a Latin T could be a ten or a Cyrillic ace. "
                "Write 10{suit} or A{suit}."
            ).format(text=quote(text), suit=suit)
        )
    raise NotationError(
        _(
            "'{text}' is not a card: write a rank (2 to 10, J, Q, K, A) "
            "and a suit (C, D, H, S), such as 10H."
        ).format(text=quote(text))
    )


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, _words(text)))


def parse_move(text: str, seat: int | None = None) -> Move:
    """A record's move line. Given a `seat`, the line may leave its own out."""
    words = _words(text)
    if words and re.fullmatch(r"[0-9]{1,3}", words[0]):
        seat = int(words.pop(0))
    if seat is None:
        raise NotationError(_("A move starts with its seat's number, such as: 1 attack 6C."))
    word = words[0] if words else ""
    kind = _KINDS.get(word.lower()) or _KINDS.get(latin(word))
    if kind is None:
        raise NotationError(
            _("'{text}' is not a move: write attack, beat, transfer, show, take or pass.").format(
                text=quote(word)
            )
        )
    move = Move(seat, kind, tuple(map(parse_card, words[1:])))
    if not move.well_formed:
        raise NotationError(_(SENTENCES[Reason.CARD_COUNT]))
    return move


def _words(text: str) -> list[str]:
    return _GAP_BEFORE_SIGN.sub("", " ".join(plain(text).split())).replace(",", " ").split()
