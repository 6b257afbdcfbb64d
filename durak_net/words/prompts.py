"""One sentence on whose move it is and what the player can do."""

from collections.abc import Sequence

from durak_net.engine.moves import Move
from durak_net.engine.view import View
from durak_net.i18n import N_, _
from durak_net.wire.host_messages import Hint, Update
from durak_net.words import hints
from durak_net.words.cards import cards_text
from durak_net.words.moves import Act, act_of, fill, phrases

PROMPTS = {
    "paused": N_("The game is paused."),
    "over": N_("The game is over."),
    "queued": N_("You are watching, and get a seat when one is free at a deal."),
    "watching": N_("You are watching."),
    "out": N_("You are out, so you are not the fool. The others play on."),
    "partner-plays-on": N_("You are out, and your team plays on."),
    "resting": N_("A bot is playing for you."),
    "passing-bout": N_("You pass for the rest of this bout."),
    "will-pass": N_("You have nothing to throw in, so you pass."),
    "choices": N_("Your move: {choices} or {last}."),
    "away": N_("{name} is away, and the game waits."),
    "thinking": N_("{name} is thinking…"),
    "others": N_("The others may throw in."),
}
# For a card with several uses, by their acts in the order of `Act`.
QUESTIONS = {
    "beat": N_("Which card does {card} beat?"),
    "beat transfer": N_("Beat with {card}, or transfer?"),
    "beat show": N_("Beat with {card}, or show it and keep it?"),
    "beat transfer show": N_("Beat with {card}, transfer, or show it and keep it?"),
}


def prompt(update: Update, view: View) -> str:
    if key := _standing(update, view):
        return _(PROMPTS[key])
    return choices(view) or _waiting(update, view)


def choices(view: View) -> str:
    """Empty if the seat has no move."""
    offered = [phrases()[act] for act in _acts(view.legal, view)]
    if len(offered) < 2:
        return offered[0].alone if offered else ""
    *others, last = (each.offer for each in offered)
    return _(PROMPTS["choices"]).format(choices=", ".join(others), last=last)


def question(answers: Sequence[Move], view: View, ascii_only: bool = False) -> str:
    """`answers` are the uses of one card, which can always beat."""
    sentence = QUESTIONS.get(" ".join(_acts(answers, view)), QUESTIONS["beat"])
    return _(sentence).format(card=cards_text(answers[0].own, ascii_only))


def hint_text(hint: Hint, view: View, ascii_only: bool = False) -> str:
    advice = fill(phrases()[act_of(hint.move, view)].hint, hint.move, ascii_only)
    return f"{advice} {hints.reason_text(hint, view, ascii_only)}".strip()


def _acts(moves: Sequence[Move], view: View) -> list[Act]:
    found = {act_of(move, view) for move in moves}
    return [act for act in Act if act in found]


def _standing(update: Update, view: View) -> str | None:
    """Why this person has nothing to choose, whoever's move it is."""
    room, you = update.room, update.you
    if room.paused:
        return "paused"
    if view.over:
        return "over"
    if not view.seat:
        return "queued" if you.wants_seat else "watching"
    if view.seat in view.out:
        return "partner-plays-on" if view.options.teams == "on" else "out"
    if room.seat(view.seat).status == "resting":
        return "resting"
    if you.passing_bout:
        return "passing-bout"
    return "will-pass" if you.will_pass else None


def _waiting(update: Update, view: View) -> str:
    seats = [update.room.seat(seat) for seat in view.waiting]
    for seat in seats:
        if seat.status == "away" and not seat.stand_in:
            return _(PROMPTS["away"]).format(name=seat.name)
    if len(seats) == 1:
        return _(PROMPTS["thinking"]).format(name=seats[0].name)
    return _(PROMPTS["others"]) if seats else ""
