"""Plays the matches of the tables in bots.md, and prints a row for each.

python docs/bots/table.py FOLDER [JOBS]

The results are kept in the folder, so the same command goes on after a stop.
"""

import sys
from pathlib import Path

from durak_net.arena.match import Match
from durak_net.arena.runner import run_match
from durak_net.arena.summary import summarise
from durak_net.engine import Options

SEED = 2026  # used for nothing but these figures
BOTH = ("throw-in", "transfer")
# The bot, the other bot, variants, seats, deck and games.
MATCHES = [
    ("hard", "greedy", BOTH, 2, 36, 1000),
    ("hard", "greedy-solver", BOTH[:1], 2, 36, 1000),
    ("hard", "sampler", BOTH, 2, 36, 1000),
    *(("hard", "medium", BOTH, 2, deck, 300) for deck in (36, 24, 52)),
    *(("hard", "greedy", BOTH, seats, 36, 300) for seats in (3, 4, 6)),
    ("medium", "greedy", BOTH, 2, 36, 1000),
    ("easy", "greedy", BOTH, 2, 36, 1000),
    ("greedy-solver", "greedy", BOTH[:1], 2, 36, 4000),
    ("sampler", "greedy", BOTH[:1], 2, 36, 300),
]


def row(match, games, folder, jobs):
    table = (match.bot, match.other, match.options.variant, match.seats, match.options.deck)
    logbook = folder / ("_".join(map(str, table)) + ".jsonl")
    result = summarise(match, list(run_match(match, games, jobs=jobs, logbook=logbook)))
    score = "{:.1%} ({:.1%} to {:.1%})".format(result.score, *result.score_interval)
    fool = "{:.1%} ({:.1%} to {:.1%})".format(result.fool_rate, *result.fool_interval)
    time = f"{result.bot_time.median_ms:.2f}, {result.bot_time.max_ms:.0f}"
    return "| " + " | ".join(map(str, (*table, games, score, fool, time))) + " |"


if __name__ == "__main__":
    folder, jobs = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else None
    folder.mkdir(parents=True, exist_ok=True)
    for bot, other, variants, seats, deck, games in MATCHES:
        for variant in variants:
            options = Options(variant=variant, deck=deck)
            match = Match(bot=bot, other=other, options=options, seats=seats, seed=SEED)
            print(row(match, games, folder, jobs), flush=True)
