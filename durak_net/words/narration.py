"""Events as sentences.

A name is always the subject of a verb in the present tense, which needs no gender or case in
Russian or Ukrainian. The reader's own moves are told by name too.
"""

from collections.abc import Sequence

from durak_net.engine.moves import Kind, Move
from durak_net.engine.position import Bout, cards_on
from durak_net.engine.view import View
from durak_net.i18n import N_, _, ngettext
from durak_net.wire.codes import Happening
from durak_net.wire.host_messages import (
    BoutEnded,
    Dealt,
    Event,
    GameEnded,
    Moved,
    Notice,
    Said,
    Update,
)
from durak_net.words.cards import SUIT_NAMES, card_text, cards_text

NOTICES: dict[str, str] = {
    Happening.JOINED: N_("{name} sits down."),
    Happening.WATCHING: N_("{name} is watching."),
    Happening.SEATED: N_("{name} takes a seat."),
    Happening.LEFT: N_("{name} leaves the table."),
    Happening.REMOVED: N_("{name} leaves the table: the host's decision."),
    Happening.AWAY: N_("{name} is away: the connection is lost."),
    Happening.BACK: N_("{name} is back."),
    Happening.STAND_IN: N_("{name} is still away, so a bot stands in."),
    Happening.RESTING: N_("{name} takes a break, and a bot stands in."),
    Happening.CONTROLS: N_("{name} now runs the table."),
    Happening.PAUSED: N_("{name} pauses the game."),
    Happening.RESUMED: N_("{name} resumes the game."),
    Happening.TIMED_OUT: N_("{name} is out of time, so a safe move is made."),
    Happening.OTHER_VERSION: N_(
        "Somebody cannot join with another version of durak-net: update the older one."
    ),
}


def narrate(event: Event, update: Update, ascii_only: bool = False) -> list[str]:
    """The sentences for one of the update's events."""
    names = [seat.name for seat in update.room.seats]
    match event:
        case Moved(move, lead):
            return [tell_move(move, names, lead, ascii_only)]
        case BoutEnded(bout):
            return tell_bout(bout, names)
        case Dealt() if update.view:
            return _tell_deal(event, update.view, names, ascii_only)
        case GameEnded() if update.view:
            return tell_result(update.view.winner, update.view.fool, names)
        case Said(line):
            return [f"{line.name}: {line.text}"]
        case Notice(what, name) if what in NOTICES:
            return [_(NOTICES[what]).format(name=name)]
    return []


def tell_move(move: Move, names: Sequence[str], lead: bool, ascii_only: bool = False) -> str:
    sentence = {
        Kind.ATTACK: _("{name} leads {cards}.") if lead else _("{name} throws in {cards}."),
        Kind.BEAT: _("{name} beats {attack} with {cards}."),
        Kind.TRANSFER: _("{name} transfers with {cards}."),
        Kind.TAKE: _("{name} takes."),
        Kind.PASS: _("{name} passes."),
    }[move.kind]
    return sentence.format(
        name=names[move.seat - 1],
        attack=cards_text(move.cards[:1], ascii_only),
        cards=cards_text(move.played, ascii_only),
    )


def tell_bout(bout: Bout, names: Sequence[str]) -> list[str]:
    count = len(cards_on(bout.table))
    ending = (
        ngettext("{name} picks up {count} card.", "{name} picks up {count} cards.", count)
        if bout.taken
        else _("{name} beats off the attack.")
    )
    return [
        ending.format(name=names[bout.defender - 1], count=count),
        *(_("{name} is out.").format(name=names[seat - 1]) for seat in bout.out),
    ]


def tell_standing(view: View, names: Sequence[str]) -> list[str]:
    """For somebody who did not see the last moves."""
    if not view.table and view.last_bout:
        return tell_bout(view.last_bout, names)
    attacker, defender = names[view.attacker - 1], names[view.defender - 1]
    if view.taking:
        return [_("{name} takes.").format(name=defender)]
    sentence = _("{attacker} attacks, and {defender} defends.")
    return [sentence.format(attacker=attacker, defender=defender)]


def tell_result(winner: int | None, fool: int | None, names: Sequence[str]) -> list[str]:
    told = [_("{name} wins.").format(name=names[winner - 1])] if winner else []
    if fool:
        return [*told, _("{name} is the fool.").format(name=names[fool - 1])]
    return [*told, _("A draw: nobody is the fool.")]


def _tell_deal(dealt: Dealt, view: View, names: Sequence[str], ascii_only: bool) -> list[str]:
    told = [_("Trumps are {suit}.").format(suit=_(SUIT_NAMES[view.trump]))]
    if dealt.shown_to and view.shown:
        told.append(
            _("{name} shows {card}, the last card dealt.").format(
                name=names[dealt.shown_to - 1], card=card_text(view.shown, ascii_only)
            )
        )
    if not dealt.lowest:
        lead = _("{name} has the first lead.")
    elif dealt.lowest.suit is view.trump:
        lead = _("{name} has the lowest trump, {card}, and leads.")
    else:
        lead = _("Nobody has a trump. {name} has the lowest card, {card}, and leads.")
    card = card_text(dealt.lowest, ascii_only) if dealt.lowest else ""
    return [*told, lead.format(name=names[dealt.leader - 1], card=card)]
