"""Why a hint suggests its move. durak_net.bots.advice gives a code only where it is true."""

from durak_net.i18n import N_

SENTENCES: dict[str, str] = {
    "only-move": N_("It is your only move."),
    "proven-win": N_("Every card is known now, and with this move you can force your way out."),
    "proven-draw": N_("Every card is known now, and this move holds at least a draw."),
    "proven-loss": N_("Perfect play beats you now, so hope for a mistake."),
    "last-cards": N_("It empties your hand, and the stock is gone."),
    "unanswerable": N_("No card that the defender could hold beats it."),
    "pair": N_("You hold more than one of this rank, so you can shed them in one bout."),
    "cheapest-lead": N_("It is your cheapest card, and the better ones stay in your hand."),
    "give-away": N_("The defender is taking, so you get rid of this for free."),
    "press": N_("The defender must spend another card or take them all."),
    "transfer": N_("It passes the whole attack on, and spends no trump."),
    "transfer-trump": N_("It costs a trump, but passes the whole attack on."),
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
