"""The page chooses the same sentences as the terminal, over whole games at a real table."""

from functools import cache
from itertools import cycle
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from durak_net import i18n
from durak_net.client.session import play_command
from durak_net.engine import Options
from durak_net.wire import commands as c
from durak_net.wire.codes import Happening
from durak_net.wire.host_messages import Hint, Notice, Update
from durak_net.wire.room import TABLE_SETTINGS
from durak_net.words import hints, narration, prompts
from tests.support.bench import Bench
from tests.web.node import needs_node, run_driver

TABLES = [
    (Options(deck=24, teams="on"), 4),
    (Options(deck=24, variant="transfer", show_trump="on"), 2),
    (Options(variant="transfer", next_lead="after-fool"), 3),
]
CHANGES = [
    *((key, each.spell(value)) for key, each in TABLE_SETTINGS.items() for value in each.values),
    *(("pace", "0.7"), ("variant", "later"), ("later", "on")),
]


def evening(options, seats, rng):
    """Every update that two people and a watcher get, in two games with some interruptions."""
    bench = Bench(options=options, seats=seats)
    olga, taras = guests = bench.seat("Olga", "Taras")
    watcher = bench.join("Ivan")
    for on in (True, False):
        olga.send(c.Pause(on))
        taras.send(c.Rest(on))
        watcher.send(c.WantSeat(not on))
    taras.drop()
    taras.connect()
    while bench.state.game < 2 or bench.state.phase == "playing":
        due = [guest for guest in (*guests, watcher) if guest.view and guest.view.legal]
        if bench.state.phase == "over":
            assert olga.send(c.Start()) is None
        elif due:
            guest = rng.choice(due)
            assert guest.send(play_command(rng.choice(guest.view.legal), guest.update)) is None
        else:
            bench.wait(0.5)
            assert bench.now < 3600, "the evening does not end"
    return [update for guest in (*guests, watcher) for update in guest.got(Update)]


@cache
def cases():
    rng, reasons = Random(1), cycle([*hints.SENTENCES, "of-a-later-version"])
    causes = cycle([*hints.BECAUSE, "of-a-later-version"])
    updates = [update for table in TABLES for update in evening(*table, rng)]
    notices = (
        *(Notice(what, "Olga", about) for what in (*Happening, "later") for about in ("", "teams")),
        *(Notice(Happening.CHANGED, "Olga", *change) for change in CHANGES),
    )
    found = []
    for update in (*updates, replace(updates[0], events=notices)):
        view = update.view
        legal = view.legal if view else ()
        uses = [[move for move in legal if card in move.own] for card in view.hand] if view else []
        advice = [Hint(move, next(reasons)) for move in legal]
        advice += [Hint(move, "pair", legal[0], next(causes), view.hand[:2]) for move in legal[1:]]
        found.append({"update": update, "uses": [u for u in uses if u[1:]], "hints": advice})
    return found


def terminal_words(update, uses, hints):
    view = update.view
    return {
        "told": [line for event in update.events for line in narration.narrate(event, update)],
        "prompt": view and prompts.prompt(update, view),
        "questions": [prompts.question(answers, view) for answers in uses],
        "hints": [prompts.hint_text(hint, view) for hint in hints],
    }


@needs_node
@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_the_page_says_what_the_terminal_says(language):
    said = run_driver("words", msgspec.to_builtins(cases()), language)
    i18n.set_language(language)
    for case, words in zip(cases(), said, strict=True):
        assert words == terminal_words(**case)
