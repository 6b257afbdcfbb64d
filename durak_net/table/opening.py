"""Opens a table from its score alone, as any machine that has a copy can."""

from random import Random
from typing import Any

from msgspec.structs import replace

from durak_net.bots import LEVELS
from durak_net.engine.options import OptionsError
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.score.entries import time_of
from durak_net.score.score import NIGHT, Score
from durak_net.table.state import Charter, State
from durak_net.wire.room import MOST_COUNT, Setup


def state_from(score: Score, charter: Charter, rng: Random) -> State:
    """An empty lobby with the table's rules. Its people are known by their tokens as they come.
    No score holds a password, so a locked table gets a new one."""
    rules = score.rules
    # The level is another machine's word, and must never be taken for a program to run.
    bots = rules.bots if rules and rules.bots in LEVELS else charter.bots
    game = min(max([score.games, *(one.number for one in score.results)]), MOST_COUNT // 4)
    return State(
        charter=replace(
            charter, id=score.table, bots=bots, games=charter.games and game + charter.games
        ),
        setup=rules.setup if rules else Setup(),
        grows=rules.grows if rules else True,
        game=game,
        password=rng.randbytes(3).hex() if rules and rules.locked else None,
    )


def with_rules(state: State, rules: dict[str, Any], manners: dict[str, Any]) -> State:
    """Lay flags over the table's own rules. Raises `Problem` if they do not go together."""
    given = {field: rules[field] for field in rules.keys() - {"seats", "bots"}}
    options = replace(state.setup.options, **given)
    seats = rules.get("seats") or options.fit_seats(state.setup.seats)
    try:
        options.check_seats(seats)
    except OptionsError as error:
        raise Problem(str(error)) from None
    state.setup = replace(state.setup, options=options, seats=seats, **manners)
    state.grows = state.grows and "seats" not in rules
    state.charter = replace(state.charter, bots=rules.get("bots", state.charter.bots))
    if (state.charter.start_at or 0) > (options.most_seats if state.grows else seats):
        raise Problem(_("--start-at is more than --seats, so no game would start. Lower it."))
    return state


def is_interrupted(old: State, new: State, score: Score, now: int) -> bool:
    """Whether `old` has a game in hand from this evening, under the rules that `new` asks for."""
    dealt = time_of(old.date)
    played_since = any(one.time > dealt or one.number >= old.game for one in score.results[-1:])
    same = old.setup.options == new.setup.options and (
        new.grows or old.setup.seats == new.setup.seats
    )
    return old.phase == "playing" and now - dealt < NIGHT and same and not played_since
