"""Saved games with known results."""

from datetime import UTC, datetime, timedelta

from durak_net.engine import Record
from durak_net.store.games import save_game
from tests.support.games import game_of

# As seat 1 sees them.
ENDINGS = {
    "win": "hand 1: 6C; hand 2: 7C 8D; lead: 1; 1 attack 6C; 2 take",
    "fool": "hand 1: 7C 8D; hand 2: 6C; lead: 2; 2 attack 6C; 1 take",
    "draw": "hand 1: 6C; hand 2: 7C; lead: 1; 1 attack 6C; 2 beat 6C 7C",
    "second": "hand 1: 6C; hand 2: 7C 8D; hand 3:; lead: 1; 1 attack 6C; 2 take",
    "teams": "teams: on; hand 1: 6C; hand 2: 7C 8D; hand 3:; hand 4:; lead: 1; 1 attack 6C; 2 take",
    "unfinished": "hand 1: 6C; hand 2: 7C 8D; lead: 1; 1 attack 6C",
}


def ended(ending, day=0, *, variant="throw-in", names=("Olga", "Ivan"), bots=(), me=1):
    game = game_of(f"variant: {variant}; trump: H; {ENDINGS[ending]}")
    date = datetime(2026, 1, 1, 12, tzinfo=UTC) + timedelta(days=day)
    seated = dict(enumerate(names, 1))
    return Record(game, seated, dict(bots), me, date.isoformat(), {"x-game": f"day-{day}"})


def save_run(endings, **details):
    return [save_game(ended(ending, day, **details)) for day, ending in enumerate(endings.split())]
