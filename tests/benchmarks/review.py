"""Whole reviews of careless play: `python -m tests.benchmarks.review [GAMES]`.

It times them in processor seconds, and holds every reason that they show to the engine.
"""

import statistics
import sys
import time
from collections import Counter, defaultdict

from durak_net.coach.review.work import stories
from tests.support.careless import careless_game, story_of
from tests.support.reasons import tells_apart


def timed(record):
    """Returns the story, and the seconds until its chart is whole and until all of it is."""
    began, charted = time.process_time(), None
    for story in stories(record, 1):
        if story.end and charted is None:
            charted = time.process_time() - began
    return story, charted, time.process_time() - began


def main(games):
    began = time.process_time()
    story_of(careless_game(2), 1)
    print(f"The first review, with the loading of the network: {time.process_time() - began:.2f} s")
    times, shares, reasons, false = defaultdict(list), defaultdict(list), Counter(), 0
    for seed in range(games):
        record = careless_game(seed)
        story, *seconds = timed(record)
        times[len(record.game.start.hands)].append(seconds)
        for cause, share in story.shares.items():
            shares[cause].append(share)
        positions = list(record.game.positions())
        for choice in (moment.choice for moment in story.errors):
            code, cards = choice.reason()
            reasons[code] += 1
            pair = choice.other.move, choice.played.move
            false += bool(cards) and not tells_apart(code, cards, positions[choice.index], *pair)
    for seats, measured in sorted(times.items()):
        for what, seconds in zip(("chart", "all"), zip(*measured, strict=True), strict=True):
            middle, worst = statistics.median(seconds), max(seconds)
            print(f"{seats} seats, {len(seconds)} games, {what}: {middle:.2f} s, most {worst:.2f}")
    print(
        "Mean shares:",
        {cause: round(100 * statistics.mean(each), 1) for cause, each in shares.items()},
    )
    print("Reasons:", dict(reasons.most_common()))
    concrete = 1 - reasons["estimate"] / reasons.total()
    print(f"{reasons.total()} errors shown: {concrete:.1%} with a concrete reason, {false} false")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
