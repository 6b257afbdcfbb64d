"""The words for each thing that a player can do, for the terminal, line mode and the page."""

from enum import StrEnum
from functools import cache

from msgspec import Struct

from durak_net.engine.moves import Kind, Move
from durak_net.engine.position import Position
from durak_net.engine.view import View
from durak_net.i18n import _, language, pgettext
from durak_net.wire.host_messages import Moved, moved
from durak_net.words.cards import cards_text


class Act(StrEnum):
    """A move as players think of it: they have two words for an attack and three for a pass."""

    LEAD = "lead"
    THROW_IN = "throw-in"
    BEAT = "beat"
    TRANSFER = "transfer"
    SHOW = "show"
    TAKE = "take"
    PASS_BEATEN = "pass-beaten"  # the attacker's, when all is beaten
    PASS_TAKEN = "pass-taken"  # the attacker's, after take
    PASS = "pass"


class Phrases(Struct, frozen=True, kw_only=True):
    """{cards} are those from the hand, {attack} is the card beaten, and {name} is the player."""

    word: str  # on a button that names no card
    label: str  # on a button that has room for its cards
    typed: str  # one word, which line mode lists and reads
    named: str  # within a sentence
    told: str
    hint: str
    offer: str  # among the choices of a prompt
    alone: str  # the prompt when there is no other choice


def act_of(move: Move, before: View | Position) -> Act:
    return act_told(moved(move, before))


def act_told(event: Moved) -> Act:
    if event.move.kind is Kind.ATTACK:
        return Act.LEAD if event.lead else Act.THROW_IN
    return Act(f"pass-{event.closes}" if event.closes else event.move.kind.value)


def phrases() -> dict[Act, Phrases]:
    """In the reader's language."""
    return _phrases(language())


def fill(phrase: str, move: Move, ascii_only: bool = False, name: str = "") -> str:
    attack, cards = cards_text(move.cards[:1], ascii_only), cards_text(move.own, ascii_only)
    return phrase.format(name=name, attack=attack, cards=cards)


def move_word(move: Move, before: View | Position) -> str:
    return phrases()[act_of(move, before)].word


def move_label(move: Move, before: View | Position, ascii_only: bool = False) -> str:
    return fill(phrases()[act_of(move, before)].label, move, ascii_only)


def move_name(move: Move, before: View | Position, ascii_only: bool = False) -> str:
    return fill(phrases()[act_of(move, before)].named, move, ascii_only)


@cache
def _phrases(_language: str) -> dict[Act, Phrases]:
    take = pgettext("button", "take")
    return {
        Act.LEAD: Phrases(
            word=pgettext("button", "lead"),
            label=_("lead {cards}"),
            typed=pgettext("typed move, a lead", "attack"),
            named=_("lead {cards}"),
            told=_("{name} leads {cards}."),
            hint=_("Hint: play {cards}."),
            offer="",  # a lead has no rival
            alone=_("Your lead: play any card."),
        ),
        Act.THROW_IN: Phrases(
            word=pgettext("button", "throw in"),
            label=_("throw in {cards}"),
            typed=pgettext("typed move, a throw-in", "attack"),
            named=_("throw in {cards}"),
            told=_("{name} throws in {cards}."),
            hint=_("Hint: play {cards}."),
            offer=pgettext("offer", "throw in"),
            alone=_("You may throw in."),
        ),
        Act.BEAT: Phrases(
            word=pgettext("button", "beat"),
            label=_("beat {attack}"),
            typed=pgettext("button", "beat"),
            named=_("beat {attack} with {cards}"),
            told=_("{name} beats {attack} with {cards}."),
            hint=_("Hint: beat {attack} with {cards}."),
            offer=pgettext("offer", "beat"),
            alone="",  # the defender can always take
        ),
        Act.TRANSFER: Phrases(
            word=pgettext("button", "transfer"),
            label=_("transfer {cards}"),
            typed=pgettext("button", "transfer"),
            named=_("transfer with {cards}"),
            told=_("{name} transfers with {cards}."),
            hint=_("Hint: transfer with {cards}."),
            offer=pgettext("offer", "transfer"),
            alone="",
        ),
        Act.SHOW: Phrases(
            word=pgettext("button", "show"),
            label=_("show {cards}"),
            typed=pgettext("button", "show"),
            named=_("show {cards}"),
            told=_("{name} shows {cards} to transfer, and keeps it."),
            hint=_("Hint: show {cards} and keep it."),
            offer=pgettext("offer", "show the trump"),
            alone="",
        ),
        Act.TAKE: Phrases(
            word=take,
            label=take,
            typed=take,
            named=pgettext("move", "take"),
            told=_("{name} takes."),
            hint=_("Hint: take."),
            offer=pgettext("offer", "take"),
            alone=_("You must take."),
        ),
        Act.PASS_BEATEN: _pass(
            word=pgettext("all is beaten", "pass"),
            named=pgettext("move, all is beaten", "pass"),
            told=pgettext("all is beaten", "{name} passes."),
            offer=pgettext("offer, all is beaten", "pass"),
        ),
        Act.PASS_TAKEN: _pass(
            word=pgettext("after take", "pass"),
            named=pgettext("move, after take", "pass"),
            told=pgettext("after take", "{name} passes."),
            offer=pgettext("offer, after take", "pass"),
        ),
        Act.PASS: _pass(
            word=pgettext("button", "pass"),
            named=pgettext("move", "pass"),
            told=_("{name} passes."),
            offer=pgettext("offer", "pass"),
        ),
    }


def _pass(*, word: str, named: str, told: str, offer: str) -> Phrases:
    return Phrases(
        word=word,
        label=word,
        typed=word,
        named=named,
        told=told,
        hint=_("Hint: {move}.").format(move=offer),
        offer=offer,
        alone=_("You have nothing to throw in: {offer}.").format(offer=offer),
    )
