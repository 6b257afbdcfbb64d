"""Why a move is illegal: a stable code, and a sentence that teaches the rule."""

from enum import StrEnum

from durak_net.i18n import N_, _


class Reason(StrEnum):
    GAME_OVER = "game-over"
    NO_SUCH_SEAT = "no-such-seat"
    OUT = "out"
    CARD_COUNT = "card-count"
    CARD_TWICE = "card-twice"
    NOT_HELD = "not-held"
    NOT_YOUR_LEAD = "not-your-lead"
    MUST_LEAD = "must-lead"
    DEFENDING = "defending"
    NO_CARDS = "no-cards"
    NEIGHBOURS_ONLY = "neighbours-only"
    ATTACKER_FIRST = "attacker-first"
    PASSED = "passed"
    RANK_NOT_ON_TABLE = "rank-not-on-table"
    ATTACK_FULL = "attack-full"
    FIRST_FIVE = "first-five"
    DEFENDER_SHORT = "defender-short"
    NOT_SETTLED = "not-settled"
    NOT_DEFENDING = "not-defending"
    TAKING = "taking"
    NOTHING_TO_ANSWER = "nothing-to-answer"
    NOT_UNBEATEN = "not-unbeaten"
    TOO_LOW = "too-low"
    WRONG_SUIT = "wrong-suit"
    NO_TRANSFERS = "no-transfers"
    ALREADY_BEATING = "already-beating"
    TRANSFER_RANK = "transfer-rank"
    NEIGHBOUR_SHORT = "neighbour-short"
    PARTNER_DEFENDING = "partner-defending"
    FIRST_BOUT = "first-bout"
    NO_SHOWS = "no-shows"
    SHOW_CARD = "show-card"
    ALREADY_SHOWN = "already-shown"


SENTENCES = {
    Reason.GAME_OVER: N_("The game is over."),
    Reason.NO_SUCH_SEAT: N_("There is no such seat at this table."),
    Reason.OUT: N_("You are out, and make no more moves in this game."),
    Reason.CARD_COUNT: N_(
        "Write a move like this: attack 7C, beat 7C 9C, transfer 7D, show 7H, take, pass."
    ),
    Reason.CARD_TWICE: N_("The same card is named twice."),
    Reason.NOT_HELD: N_("That card is not in your hand."),
    Reason.NOT_YOUR_LEAD: N_("It is not your lead: the attacker plays the first card."),
    Reason.MUST_LEAD: N_("The lead cannot be passed: play any card."),
    Reason.DEFENDING: N_("You are defending: beat the attack or take it."),
    Reason.NO_CARDS: N_("You have no cards, so the bout goes on without you."),
    Reason.NEIGHBOURS_ONLY: N_("At this table only the defender's neighbours throw in."),
    Reason.ATTACKER_FIRST: N_("The attacker goes first: the others throw in after their pass."),
    Reason.PASSED: N_("You have passed: you may throw in again after the defender's move."),
    Reason.RANK_NOT_ON_TABLE: N_("Only a rank that is already on the table can be thrown in."),
    Reason.ATTACK_FULL: N_("An attack has at most six cards."),
    Reason.FIRST_FIVE: N_("Until the first discard, an attack has at most five cards."),
    Reason.DEFENDER_SHORT: N_("The defender has too few cards to answer that many."),
    Reason.NOT_SETTLED: N_("Pass only after the defender has beaten everything or said take."),
    Reason.NOT_DEFENDING: N_("Only the defender beats, takes or transfers."),
    Reason.TAKING: N_("You have said take, so you can no longer beat or transfer."),
    Reason.NOTHING_TO_ANSWER: N_("There is no unbeaten card on the table."),
    Reason.NOT_UNBEATEN: N_("Name an unbeaten card on the table first, then your own."),
    Reason.TOO_LOW: N_("That card is too low: beat with a higher card of the same suit."),
    Reason.WRONG_SUIT: N_("Only a higher card of the same suit, or a trump, beats a card."),
    Reason.NO_TRANSFERS: N_("This table plays throw-in: there are no transfers."),
    Reason.ALREADY_BEATING: N_("Once a card is beaten, the attack cannot be transferred."),
    Reason.TRANSFER_RANK: N_("A transfer needs a card of the same rank as the attack."),
    Reason.NEIGHBOUR_SHORT: N_("The next player has too few cards to receive the transfer."),
    Reason.PARTNER_DEFENDING: N_("Your partner is defending: only the other team throws in."),
    Reason.FIRST_BOUT: N_("At this table the game's first attack cannot be transferred."),
    Reason.NO_SHOWS: N_("At this table a transfer is made by playing a card, not by showing it."),
    Reason.SHOW_CARD: N_("Only the trump of the attack's rank can be shown."),
    Reason.ALREADY_SHOWN: N_("That trump has been shown: in this bout it cannot transfer again."),
}


class IllegalMove(ValueError):
    """The rules forbid the move. Nothing has changed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return _(SENTENCES[self.reason])
