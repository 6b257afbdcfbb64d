"""A player's turn in lines: what they are told, and how their answer is read."""

from collections.abc import Sequence

from durak_net.engine.moves import Move
from durak_net.engine.notation import NotationError, parse_move
from durak_net.engine.view import View
from durak_net.i18n import _, language
from durak_net.words.cards import SUIT_NAMES, card_text, cards_text
from durak_net.words.moves import act_of, phrases
from durak_net.words.narration import together


def spelled(ascii_only: bool = False) -> bool:
    """English gets the record's spelling, which is also what its readers can type."""
    return ascii_only or language() == "en"


def move_text(move: Move, view: View, ascii_only: bool = False) -> str:
    verb = phrases()[act_of(move, view)].typed
    return f"{verb} {cards_text(move.cards, spelled(ascii_only))}".strip()


def describe(view: View, names: Sequence[str], ascii_only: bool = False) -> list[str]:
    """The stock, the hands, the table and the numbered moves."""
    ascii_only = spelled(ascii_only)
    stock = _("Trumps: {suit}. Stock: {count}.")
    if view.stock and view.shown:
        stock = _("Trumps: {suit}. Stock: {count}, with {card} at the bottom.")
    shown = card_text(view.shown, ascii_only) if view.shown else ""
    hands = ", ".join(
        f"{name} {count}"
        for seat, (name, count) in enumerate(zip(names, view.counts, strict=True), 1)
        if seat not in view.out and seat != view.seat
    )
    pairs = ", ".join(
        (_("{attack} beaten by {defence}") if defence else _("{attack} unbeaten")).format(
            attack=card_text(attack, ascii_only),
            defence=card_text(defence, ascii_only) if defence else "",
        )
        for attack, defence in view.table
    )
    lines = [
        stock.format(suit=_(SUIT_NAMES[view.trump]), count=view.stock, card=shown),
        _("Cards held: {hands}.").format(hands=hands),
        _("Table: {cards}.").format(cards=pairs) if pairs else _("The table is empty."),
    ]
    lines += _partners(view, names)
    if view.shown_trump and view.shown_by:
        card, name = card_text(view.shown_trump, ascii_only), names[view.shown_by - 1]
        lines.append(_("{name} has shown {card}, and holds it.").format(name=name, card=card))
    if view.seat:
        lines.append(_("Your hand: {cards}").format(cards=cards_text(view.hand, ascii_only)))
    if view.legal:
        lines.append(_task(view).format(name=names[view.defender - 1]))
        lines += numbered([move_text(move, view, ascii_only) for move in view.legal])
    return lines


def numbered(labels: Sequence[str]) -> list[str]:
    return [f"  {number}. {label}" for number, label in enumerate(labels, 1)]


def read_number(line: str, count: int) -> int | None:
    """The index of the numbered choice, or None if the line is not a number."""
    digits = line.strip().rstrip(".)")
    if not digits.isdecimal():
        return None
    if len(digits) > 3 or not 1 <= int(digits) <= count:
        raise NotationError(_("Choose a number from 1 to {count}.").format(count=count))
    return int(digits) - 1


def read_move(line: str, view: View) -> Move:
    """A number from the list, or a move in the record's words. Raises `NotationError`."""
    if view.legal and (index := read_number(line, len(view.legal))) is not None:
        return view.legal[index]
    move = parse_move(line, view.seat)
    if move.seat != view.seat:
        raise NotationError(_("Type a number alone, or a move without a number."))
    return move


def _partners(view: View, names: Sequence[str]) -> list[str]:
    """Who plays with whom, and who has taken over the place of a partner who is out."""
    lines = []
    if partners := view.partners_of(view.seat):
        mine = together([names[seat - 1] for seat in partners])
        lines.append(_("On your side: {names}.").format(names=mine))
    for seat, name in enumerate(names, 1):
        if places := view.plays_for(seat):
            absent = together([names[place - 1] for place in places])
            lines.append(_("{name} also plays for: {names}.").format(name=name, names=absent))
    return lines


def _task(view: View) -> str:
    if view.seat == view.defender:
        return _("Your move: you defend.")
    if not view.table:
        return _("Your move: you lead, and {name} defends.")
    if view.taking:
        return _("Your move: {name} takes, and you may throw in more.")
    return _("Your move: {name} defends, and you may throw in.")
