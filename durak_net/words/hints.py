"""Why a hint suggests its move. durak_net.bots.advice gives a code only where it is true."""

from typing import Protocol

from durak_net.engine import Card, Move, Position, View
from durak_net.i18n import N_, _
from durak_net.words.cards import cards_text
from durak_net.words.moves import move_name

SENTENCES: dict[str, str] = {
    "only-move": N_("It is your only move."),
    "proven-win": N_("Every card is known now, and with this move you can force your way out."),
    "proven-draw": N_("Every card is known now, and this move holds at least a draw."),
    "proven-loss": N_("Perfect play beats you now, so hope for a mistake."),
    "team-win": N_("Every card is known now, and with this move your team can force a win."),
    "epaulettes": N_("Every card is known now, and with this move you can hang epaulettes."),
    "last-cards": N_("It empties your hand, and the stock is gone."),
    "unanswerable": N_("No card that the defender could hold beats it."),
    "pair": N_("You hold more than one of this rank, so you can shed them in one bout."),
    "cheapest-lead": N_("It is your cheapest card, and the better ones stay in your hand."),
    "give-away": N_("The defender is taking, so you get rid of this for free."),
    "press": N_("The defender must spend another card or take them all."),
    "transfer": N_("It passes the whole attack on, and spends no trump."),
    "transfer-trump": N_("It costs a trump, but passes the whole attack on."),
    "show": N_("It passes the whole attack on, and you keep the trump."),
    "same-rank": N_("This rank is on the table already, so it allows no new throw-in."),
    "no-throw-in": N_("Nobody else can hold this rank, so it allows no new throw-in."),
    "cheapest-beat": N_("It is the cheapest card that beats this one."),
    "cannot-beat": N_("You cannot beat the whole attack."),
    "save-trumps": N_("Beating would cost you a trump, and taking keeps it."),
    "keep-trumps": N_("You could only add trumps, and they are worth keeping."),
    "keep-cards": N_("The cards that you could add look more useful in your hand."),
    "best-chance": N_("By the hard bot's estimate, it gives you the best chance."),
    "rule-of-thumb": N_("The medium bot would play this."),
}

# For a move that is not the obvious one. These finish the sentence in `DEPARTURE`.
BECAUSE: dict[str, str] = {
    "hangs-epaulettes": N_("this way you can force a win with epaulettes"),
    "obvious-loses": N_("every card is known, and perfect play would then beat you"),
    "forces-win": N_("every card is known, and this way you can force your way out"),
    "team-forces-win": N_("every card is known, and this way your team can force a win"),
    "trap": N_("this way you can win if they play their cheapest cards"),
    "empties-hand": N_("{cards} empties your hand, and the stock is gone"),
    "draws-last-trump": N_("if the bout ends like this, you draw the last trump, {cards}"),
    "passes-on": N_("{cards} passes the whole attack on"),
    "saves-trump": N_("that would spend a trump, {cards}"),
    "rank-on-table": N_("the rank of {cards} is on the table, so they get no new throw-in"),
    "rank-gone": N_("they cannot hold the rank of {cards}, so they get no new throw-in"),
    "known-throw-in": N_("they are known to hold {cards} to throw in after that"),
    "unbeatable-throw-in": N_("they might then throw in {cards}, which you could not beat"),
    "takes-trump": N_("taking brings you a trump: {cards}"),
    "unbeatable": N_("no card that the defender could hold beats {cards}"),
    "sheds-pair": N_("this way you can shed {cards} in one bout"),
    "known-transfer": N_("they are known to hold {cards}, and could transfer that"),
    "known-answer": N_("they are known to hold {cards}, which beats that"),
    "costs-trump": N_("the defender can beat {cards} only with a trump"),
    "partner-holds": N_("your partner is known to hold {cards} to throw in after this"),
    "keeps-pair": N_("this way you keep {cards} together"),
    "keeps-best": N_("nobody holds a higher card of its suit than your {cards}"),
    "more-throw-ins": N_("that would let them throw in more cards: {cards}"),
    "beats-with-pair": N_("you also hold {cards}, to beat with next and let no new rank in"),
    "takes-pair": N_("the cards that you take match your {cards}"),
    "sheds-card": N_("showing sheds no card, and this sheds {cards}"),
    "possible-transfer": N_("they might hold {cards}, and could transfer that"),
    "fewer-answers": N_("fewer of the cards that they could hold beat {cards}"),
    "lets-out": N_("the defender might go out by beating {cards}"),
    "keeps-suit": N_("{cards} is your last card of its suit"),
    "better-than-stock": N_("{cards} is better than most cards that you could draw"),
    "estimate": N_("the hard bot rates this one higher"),
}
DEPARTURE = {"sentence": N_("The obvious move is to {move}, but {because}.")}


class Explained(Protocol):
    """A `Hint` from the wire, or a bot's `Advice`."""

    @property
    def reason(self) -> str: ...
    @property
    def obvious(self) -> Move | None: ...
    @property
    def because(self) -> str | None: ...
    @property
    def cards(self) -> tuple[Card, ...]: ...


def reason_text(hint: Explained, before: View | Position, ascii_only: bool = False) -> str:
    """One sentence, or none for a code from a later release."""
    if hint.obvious and hint.because in BECAUSE:
        because = _(BECAUSE[hint.because]).format(cards=cards_text(hint.cards, ascii_only))
        move = move_name(hint.obvious, before, ascii_only)
        return _(DEPARTURE["sentence"]).format(move=move, because=because)
    return _(SENTENCES[hint.reason]) if hint.reason in SENTENCES else ""
