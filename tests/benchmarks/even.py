"""Plays the even bot's matches of docs/bots.md, and prints its two tables.

python -m tests.benchmarks.even FOLDER [PERCENT]

The results are kept in the folder, so the same command goes on after a stop, or with a larger share
of the games. Half of each match is throw-in and half transfer, at two seats.
"""

import math
import sys
from pathlib import Path
from statistics import fmean

from durak_net.arena.match import Following, Match
from durak_net.arena.runner import run_match
from durak_net.arena.summary import wilson
from durak_net.bots.strength import MARKS, rating_of
from durak_net.engine import Options

SEED = 4000  # this and the next few are used for nothing but these figures
VARIANTS = ("throw-in", "transfer")
# The bots that play medium, and their games.
LADDER = {"easy": 2000, "even:700": 2000, "even:810": 2000}
LADDER |= {f"even:{rating}": 400 for rating in (900, 1000, 1100, 1200)} | {"hard": 100}
SETTLING, SETTLED = 30, 50  # the games of a newcomer that are left out, and then those that count
NEWCOMERS = {"easy": 24, "medium": 12, "hard": 3}


def play(folder, bot, other, number, games):
    options = Options(variant=VARIANTS[number % 2])
    match = Match(bot=bot, other=other, options=options, seats=2, seed=SEED + number)
    logbook = folder / f"{bot} {other} {number}.jsonl".replace(":", "-")
    return match, list(run_match(match, games, logbook=logbook))


def score(scores):
    return "{:.1%} ({:.1%} to {:.1%})".format(fmean(scores), *wilson(fmean(scores), len(scores)))


def rung(folder, bot, games):
    scores = [
        one.score for half in (0, 1) for one in play(folder, bot, "medium", half, games // 2)[1]
    ]
    # As in the players' ratings, a draw says nothing.
    rating = MARKS["medium"] + 400 * math.log10(scores.count(1) / scores.count(0))
    return f"| `{bot}` | {len(scores)} | {score(scores)} | {rating:.0f} |"


def settling(folder, person, newcomers):
    scores, ratings = [], []
    for number in range(newcomers):
        match, results = play(folder, "even", person, 2 + number, SETTLING + SETTLED)
        scores += [result.score for result in results[SETTLING:]]
        ratings.append(rating_of(Following(match, results[:SETTLING]).level(SETTLING)))
    return f"| `{person}` | {newcomers} | {fmean(ratings):.0f} | {len(scores)} | {score(scores)} |"


if __name__ == "__main__":
    folder, percent = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 100
    folder.mkdir(parents=True, exist_ok=True)
    for bot, games in LADDER.items():
        print(rung(folder, bot, max(games * percent // 400 * 4, 40)), flush=True)
    for person, newcomers in NEWCOMERS.items():
        print(settling(folder, person, max(newcomers * percent // 100, 1)), flush=True)
