"""What the table says to the player: whose move it is, and what they can do."""

from durak_net.engine.moves import Kind, Move
from durak_net.engine.position import unbeaten_on
from durak_net.engine.view import View
from durak_net.i18n import _, pgettext
from durak_net.wire.host_messages import Hint, Update
from durak_net.words.cards import cards_text
from durak_net.words.hints import SENTENCES


def my_move(update: Update) -> bool:
    """Whether the game cannot go on until this player does something."""
    view, room = update.view, update.room
    if not view or not view.seat or view.seat not in view.waiting:
        return False
    return not (room.paused or update.you.will_pass or room.seat(view.seat).status == "resting")


def can_hurry(update: Update) -> bool:
    """Whether the host would agree: nobody else has a stake in the rest of the game."""
    room, you, view = update.room, update.you, update.view
    if not view or view.over or room.hurrying or not (you.seat or room.controls == you.person):
        return False
    return all(
        seat.person is None or (number == you.seat and seat.status == "resting")
        for number, seat in enumerate(room.seats, 1)
        if number not in view.out
    )


def prompt(update: Update, view: View) -> str:
    room, you = update.room, update.you
    if room.paused:
        return _("The game is paused.")
    if view.over:
        return _("The game is over.")
    if not view.seat:
        if you.wants_seat:
            return _("You are watching, and get a seat when one is free at a deal.")
        return _("You are watching.")
    if view.seat in view.out:
        return _("You are out, so you are not the fool. The others play on.")
    if room.seat(view.seat).status == "resting":
        return _("A bot is playing for you.")
    if you.passing_bout:
        return _("You pass for the rest of this bout.")
    if you.will_pass:
        return _("You have nothing to throw in, so you pass.")
    return _choices(view) or _waiting(update, view)


def _choices(view: View) -> str:
    kinds = {move.kind for move in view.legal}
    if Kind.TAKE in kinds:
        if Kind.TRANSFER in kinds:
            if Kind.BEAT in kinds:
                return _("Your move: beat, transfer or take.")
            return _("Your move: transfer or take.")
        return _("Your move: beat or take.") if Kind.BEAT in kinds else _("You must take.")
    if Kind.PASS in kinds:
        if Kind.ATTACK in kinds:
            return _("Your move: throw in or pass.")
        return _("You have nothing to throw in: pass.")
    if Kind.ATTACK in kinds:
        return _("You may throw in.") if view.table else _("Your lead: play any card.")
    return ""


def _waiting(update: Update, view: View) -> str:
    seats = [update.room.seat(seat) for seat in view.waiting]
    for seat in seats:
        if seat.status == "away" and not seat.stand_in:
            return _("{name} is away, and the game waits.").format(name=seat.name)
    if len(seats) == 1:
        return _("{name} is thinking…").format(name=seats[0].name)
    return _("The others may throw in.") if seats else ""


def question(answers: list[Move], ascii_only: bool) -> str:
    card = cards_text(answers[0].played, ascii_only)
    if answers[-1].kind is Kind.TRANSFER:
        return _("Beat with {card}, or transfer?").format(card=card)
    return _("Which card does {card} beat?").format(card=card)


def move_label(move: Move, view: View, ascii_only: bool) -> str:
    """For the hint bar and the buttons."""
    cards = cards_text(move.played, ascii_only)
    match move.kind:
        case Kind.BEAT:
            return _("beat {card}").format(card=cards_text(move.cards[:1], ascii_only))
        case Kind.TRANSFER:
            return pgettext("button", "transfer")
        case Kind.TAKE:
            return pgettext("button", "take")
        case Kind.ATTACK if view.table:
            return _("throw in {cards}").format(cards=cards)
        case Kind.ATTACK:
            return _("lead {cards}").format(cards=cards)
    if view.seat != view.attacker:
        return pgettext("button", "pass")
    if unbeaten_on(view.table):
        return pgettext("button, the attacker after take", "pass")
    return pgettext("button, the attacker when all is beaten", "pass")


def hint_text(hint: Hint, ascii_only: bool) -> str:
    move = hint.move
    advice = {
        Kind.ATTACK: _("Hint: play {cards}."),
        Kind.BEAT: _("Hint: beat {attack} with {cards}."),
        Kind.TRANSFER: _("Hint: transfer with {cards}."),
        Kind.TAKE: _("Hint: take."),
        Kind.PASS: _("Hint: pass."),
    }[move.kind].format(
        attack=cards_text(move.cards[:1], ascii_only), cards=cards_text(move.played, ascii_only)
    )
    return f"{advice} {_(SENTENCES[hint.reason])}" if hint.reason in SENTENCES else advice
