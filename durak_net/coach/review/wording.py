"""A review in words."""

from durak_net.coach.review.choices import Choice, Review, Weighed
from durak_net.i18n import _
from durak_net.words import hints
from durak_net.words.moves import move_name


def chance_text(weighed: Weighed) -> str:
    if weighed.proven and weighed.chance == 0.5:
        return _("a draw, proven")
    if weighed.proven:
        return _("{percent}%, proven").format(percent=round(100 * weighed.chance))
    # Only a proof may claim certainty.
    return _("about {percent}%").format(percent=max(1, min(99, round(100 * weighed.chance))))


def mistake_lines(choice: Choice, ascii_only: bool = False) -> tuple[str, str]:
    """What was played, and what was better."""

    def told(sentence: str, weighed: Weighed) -> str:
        move = move_name(weighed.move, choice.view, ascii_only)
        return sentence.format(bout=choice.bout, move=move, chance=chance_text(weighed))

    return (
        told(_("Bout {bout}, played: {move} ({chance})."), choice.played),
        told(_("Better: {move} ({chance})."), choice.best),
    )


def reason_text(choice: Choice, ascii_only: bool = False) -> str:
    """Why the better move is better; empty for a choice that was no mistake."""
    return hints.reason_text(choice.advice, choice.view, ascii_only) if choice.advice else ""


def progress_text(review: Review) -> str:
    sentence = _("Thinking: {done} of {total} choices weighed.")
    return sentence.format(done=len(review.choices), total=len(review.turns))


def verdict_text(review: Review) -> str:
    if not review.turns:
        return _("This seat had no choice to make, so there is nothing to review.")
    if review.mistakes:
        return _("The moves that cost most, judged by what could be known then:")
    return _("No move clearly cost anything, judged by what could be known then.")
