"""The guide's common questions and tips."""

from durak_net.coach.guide.parts import Entry, Paragraph, Section
from durak_net.i18n import _


def questions() -> Section:
    entries = (
        Entry(
            _("Must I beat a card if I can?"),
            _("No. You may take at any time while a card is unbeaten."),
        ),
        Entry(
            _("Why can I not throw in a card of the right rank?"),
            _(
                "The attacker has not passed yet, the attack is full, the defender has too few "
                "cards or is your partner, or at this table only the neighbours throw in."
            ),
        ),
        Entry(
            _("Why am I asked to pass when I have nothing to add?"),
            _(
                "Skipping you would tell the others what you do not hold. The automatic pass "
                "does it for you, after a natural pause."
            ),
        ),
        Entry(
            _("I have played my last card. Why am I not out?"),
            _("While the stock lasts, you draw again at the end of the bout."),
        ),
        Entry(
            _("Does a trump of the attack's rank beat it or transfer it?"),
            _("In transfer Durak it can do either, and you are asked which."),
        ),
        Entry(
            _("What if the deal leaves no stock, or nobody has a trump?"),
            _(
                "With no stock, the last card dealt is shown to all and sets trumps. If nobody "
                "has a trump, the lowest card leads."
            ),
        ),
        Entry(
            _("May I look through the discard pile?"),
            _("No, but you may remember it. The bots see no more than you do."),
        ),
        Entry(
            _("Can a game go on for ever?"),
            _("No. If for 50 bouts cards only change hands and nobody goes out, it is a draw."),
        ),
    )
    return Section("questions", _("Common questions"), entries)


def tips() -> Section:
    """Only habits that docs/bots.md measures as a clear gain, the greatest first."""
    blocks = (
        Paragraph(_("Each of these habits made a bot win more often over 2,000 games for two.")),
        Entry(
            _("Transfer when you can."),
            _("It sheds a card and spares you the defence. But do not waste a trump on it."),
        ),
        Entry(
            _("Count out the ending."),
            _(
                "Remember the discards. With two players and an empty stock, every card that "
                "you have not seen go is in your opponent's hand, so you can plan each move."
            ),
        ),
        Entry(
            _("Keep your trumps."),
            _("While there is a stock, do not throw them in."),
        ),
        Entry(
            _("Press the attack."),
            _("While the defender is still beating, throw in even kings and aces, if not trumps."),
        ),
    )
    return Section("tips", _("Tips"), blocks)
