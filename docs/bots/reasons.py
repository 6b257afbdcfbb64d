"""How many hints leave the obvious move, and with which reasons.

python docs/bots/reasons.py [GAMES]

One seat follows the hints against medium bots, at each of the tables below in turn.
"""

import sys
from collections import Counter

from durak_net.arena.match import Match, play_out
from durak_net.bots import choose
from durak_net.bots.advice import explain
from durak_net.bots.obvious import departs
from durak_net.engine import Options

TABLES = [
    (Options(), 2),
    (Options(variant="transfer"), 2),
    (Options(), 4),
    (Options(variant="transfer"), 3),
    (Options(variant="transfer", teams="on", show_trump="on"), 4),
]
reasons = Counter()


def follow_hints(match, game):
    def decide(knowledge):
        hinted = knowledge.seat == match.seat(game)
        move = choose("hard" if hinted else "medium", knowledge, game)
        if hinted and len(knowledge.view.legal) > 1:
            reasons[departs(knowledge.view, move) and explain(knowledge, move).because] += 1
        return move

    play_out(match.deal(game), decide)


for game in range(int(sys.argv[1]) if len(sys.argv) > 1 else 200):
    options, seats = TABLES[game % len(TABLES)]
    follow_hints(Match(bot="hard", other="medium", options=options, seats=seats, seed=2026), game)
hints, departing = reasons.total(), reasons.total() - reasons.pop(False)
for reason, count in reasons.most_common():
    print(f"{reason:20} {count:5}")
concrete = 1 - reasons["estimate"] / departing
print(f"{departing} of {hints} hints leave the obvious move; {concrete:.1%} have a concrete reason")
