"""A hint: the hard bot's move, with a reason that is true of it."""

from random import Random

from msgspec import Struct

from durak_net.bots.bits import PLAIN, can_cover, pack
from durak_net.bots.candidates import every_move
from durak_net.bots.endgame.solver import Solver, solvable
from durak_net.bots.roster import choose
from durak_net.engine import Card, Kind, Move
from durak_net.engine.knowledge import Knowledge, imagine
from durak_net.engine.position import cards_on, unbeaten_on

_BUDGET = 100_000


class Advice(Struct, frozen=True):
    move: Move
    reason: str  # a key of durak_net.words.hints.SENTENCES


def advise(knowledge: Knowledge, seed: int) -> Advice:
    move = choose("hard", knowledge, seed)
    if len(knowledge.view.legal) == 1:
        return Advice(move, "cannot-beat" if move.kind is Kind.TAKE else "only-move")
    reason = _proof(knowledge, move) or plain_reason(knowledge, move)
    return Advice(move, reason or "best-chance")


def _proof(knowledge: Knowledge, move: Move) -> str | None:
    if not solvable(knowledge.view):
        return None
    solver = Solver(imagine(knowledge, Random(0)), _BUDGET)
    if solver.wins(move):
        return "proven-win"
    if solver.holds(move):
        return "proven-draw"
    return "proven-loss" if all(map(solver.loses, every_move(knowledge.view))) else None


def plain_reason(knowledge: Knowledge, move: Move) -> str | None:
    """A fact in the move's favour that the player can check, if there is one."""
    view = knowledge.view
    if not view.stock and len(move.played) == len(view.hand):
        return "last-cards"
    match move.kind:
        case Kind.ATTACK:
            return _for_attack(knowledge, move.cards[0])
        case Kind.BEAT:
            return _for_beat(knowledge, *move.cards)
        case Kind.TRANSFER:
            trump = any(card.suit is view.trump for card in move.cards)
            return "transfer-trump" if trump else "transfer"
        case Kind.SHOW:
            return "transfer"
        case Kind.TAKE:
            attacks, hand = pack(unbeaten_on(view.table), view.trump), pack(view.hand, view.trump)
            if not can_cover(attacks, hand):
                return "cannot-beat"
            return None if can_cover(attacks, hand & PLAIN) else "save-trumps"
        case Kind.PASS:
            trumps = [other.cards[0].suit is view.trump for other in view.legal if other.cards]
            return "only-move" if not trumps else "keep-trumps" if all(trumps) else "keep-cards"


def _for_attack(knowledge: Knowledge, card: Card) -> str | None:
    view = knowledge.view
    if view.taking:
        return "give-away"
    possible = knowledge.known[view.defender - 1]
    if len(possible) < view.counts[view.defender - 1]:
        possible += knowledge.unseen
    if not any(other.beats(card, view.trump) for other in possible):
        return "unanswerable"
    if view.table:
        return "press"
    if view.room > 1 and sum(other.rank == card.rank for other in view.hand) > 1:
        return "pair"
    return "cheapest-lead" if card is view.hand[0] else None


def _for_beat(knowledge: Knowledge, attack: Card, card: Card) -> str | None:
    view = knowledge.view
    if card is next(other for other in view.hand if other.beats(attack, view.trump)):
        return "cheapest-beat"
    if any(other.rank == card.rank for other in cards_on(view.table)):
        return "same-rank"
    elsewhere = {*knowledge.unseen}.union(*knowledge.known).difference(view.hand)
    return None if any(other.rank == card.rank for other in elsewhere) else "no-throw-in"
