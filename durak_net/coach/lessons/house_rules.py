"""The lessons on house rules. With teams, Ivan is the learner's partner."""

from durak_net.coach.lessons.exercises import Drill, Lesson, Step
from durak_net.i18n import N_

_BACK_UP = Drill(
    record="teams: on; shown: KH; hand 1: 7D 9S JS QC AD 10H; hand 2: 6S 8C 10D KC QS 7H;"
    "hand 3: 7C 8D 9D JC KS 9H; hand 4: 10C 6C 8S 10S AS AC; lead: 3;"
    "3 attack 7C; 4 beat 7C 10C; 3 pass",
    steps=(
        Step(
            task=N_(
                "Two against two: you and Ivan play Olga and Nina. Ivan has attacked Nina and "
                "passed. Back him up."
            ),
            answer="attack 7D",
            otherwise=N_("Your {7D} presses Nina, and costs you nothing."),
            replies="4 take; 3 pass",
        ),
        Step(
            task=N_("Nina takes. Keep {10H}, which is a trump, and pass."),
            answer="pass",
            otherwise=N_("That would give an opponent a trump."),
        ),
    ),
    moral=N_(
        "Olga could not join in, for Nina is her partner. In the same way, you never throw in "
        "at Ivan."
    ),
)
_TWO_PLACES = Drill(
    record="teams: on; trump: H; stock: ; hand 1: 6C 6D 10S; hand 2: 8S 7C AD; hand 3:;"
    "hand 4: JS QS KS; lead: 2; 2 attack 8S",
    steps=(
        Step(
            task=N_(
                "Ivan is out, but his place is not skipped: you play it for him. Olga leads {8S} "
                "to that place. Answer it."
            ),
            answer="beat 8S 10S",
            otherwise=N_("There is no need to take: {10S} beats it."),
            replies="2 pass; 4 pass",
        ),
        Step(
            task=N_("Now Ivan's place leads, so you attack Nina. Finish with both sixes."),
            answer="attack 6C 6D",
            replies="4 take",
        ),
    ),
    moral=N_(
        "Your whole team is out, so Olga and Nina are the fools. And the sixes that Nina took "
        "at the very end are her epaulettes."
    ),
)

_SHOW = Drill(
    record="variant: transfer; show-trump: on; shown: QH; hand 1: 7H 6S 10S JD KD AS;"
    "hand 2: 9C 8D 8S 9S QS KS; hand 3: 7C 9D JS QD AC 10H; lead: 3; 3 attack 7C",
    steps=(
        Step(
            task=N_(
                "At this table you may transfer by only showing the trump of the attack's rank. "
                "Pass {7C} on to Olga, and keep {7H}."
            ),
            answer="show 7H",
            otherwise=N_("That is allowed, but showing {7H} costs you nothing at all."),
            replies="2 beat 7C 9C",
        ),
    ),
    moral=N_(
        "Olga had to defend, and the trump is still yours. But now everybody knows that you "
        "have it, and it works only once in a bout."
    ),
)
_SHOW_TO_A_SHORT_HAND = Drill(
    record="variant: transfer; show-trump: on; trump: H; stock: ; hand 1: 9H 9D 7C; hand 2: KC;"
    "hand 3: 9S 10C JD; lead: 3; 3 attack 9S",
    steps=(
        Step(
            task=N_("Olga has only one card. Can you still pass {9S} on to her?"),
            answer="show 9H",
            otherwise=N_("You can: showing {9H} adds no card to the attack."),
            replies="2 take",
        ),
    ),
    moral=N_("A shown trump does not join the attack, so one card in her hand was enough."),
)

HOUSE_LESSONS = (
    Lesson("partner", N_("Playing with a partner"), (_BACK_UP, _TWO_PLACES)),
    Lesson("shown-trump", N_("The shown trump"), (_SHOW, _SHOW_TO_A_SHORT_HAND)),
)
