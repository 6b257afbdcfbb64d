"""Gets a table of this program's own ready: a new one, or one from its journal."""

import re
import secrets
from datetime import datetime

from msgspec.structs import replace

from durak_net.client.events import Ended
from durak_net.engine.game import Game
from durak_net.errors import Problem
from durak_net.host.journal_file import Journal, TableKind, journals_of
from durak_net.i18n import _
from durak_net.launch.plans import Hosting, Solo
from durak_net.score.entries import Named, time_of
from durak_net.score.keeper import Keepers
from durak_net.score.score import Score
from durak_net.table.opening import is_interrupted, state_from, with_rules
from durak_net.table.state import Charter, State
from durak_net.wire import limits
from durak_net.wire.codes import Farewell
from durak_net.wire.room import clean_name
from durak_net.words.refusals import farewell_text

Prepared = tuple[Journal | None, State, Game | None]


def prepare(plan: Solo | Hosting, keepers: Keepers, *, seated: bool) -> Prepared:
    """`seated` says that this process has a player, who then holds the controls."""
    journal, state, game = _load_or_create(plan, keepers, seated)
    # A table may be resumed with a seated host or without one, however it began.
    if not seated:
        for person in state.people.values():
            person.owner = False
    elif not any(person.owner for person in state.people.values()):
        state.controls = None
    if isinstance(plan, Hosting):
        charter = state.charter
        public = plan.public or charter.public
        state.charter = replace(
            charter,
            bind=plan.bind or charter.bind,
            port=charter.port if plan.port is None else plan.port,
            public=public,
            hidden=charter.hidden or plan.hidden or bool(public),
            web=(charter.web and plan.web) or bool(public),
            # Far guests could not follow the table to an heir, and must not learn its address.
            heir=charter.heir and plan.heir and not (plan.solo or public),
        )
    return journal, state, game


def today() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def closed_here(*, finished: bool, resumable: bool, solo: bool, name: str | None = None) -> Ended:
    """Tell the hosting player that their table has closed, and whether it can be brought back."""
    if name and not finished and not solo:
        spelled = name if re.fullmatch(r"\w+", name) else f'"{name}"'
        sentence = _("The table is saved. Open it again from the menu, or with: {command}")
        return Ended(sentence.format(command=f"durak host --table {spelled}"), failed=False)
    if finished or not resumable:
        return Ended(farewell_text(Farewell.FINISHED if finished else Farewell.LEFT), failed=False)
    sentence = _("The game is saved. Go on with it from the menu, or with: {command}")
    command = "durak play --resume" if solo else "durak host --resume"
    return Ended(sentence.format(command=command), failed=False)


def _load_or_create(plan: Solo | Hosting, keepers: Keepers, seated: bool) -> Prepared:
    kind: TableKind = "solo" if isinstance(plan, Solo) else "web" if plan.solo else "host"
    if kind == "host" and isinstance(plan, Hosting) and (plan.table or plan.resume):
        from durak_net.launch import named  # Solo play never needs it.

        if table := named.chosen_table(plan):
            return _reopen(plan, keepers(table).score, seated)
    if plan.resume:
        saved = Journal.resume(kind, getattr(plan, "port", None))
        return _resumed(plan, keepers(saved[1].charter.id).score, saved)
    journal, state = _create(plan, kind)
    if isinstance(plan, Hosting) and plan.table:
        keepers(state.charter.id).score.decide(Named(time=time_of(today()), name=plan.table))
    return journal, state, None


def _reopen(plan: Hosting, score: Score, seated: bool) -> Prepared:
    """Open a table that has a score here. Tonight's unfinished game goes on, if there is one."""
    journal, old, game = None, None, None
    if journals_of(score.table, "host"):
        journal, old, game = Journal.resume("host", None, score.table)
    state = _hosted(plan, score.table)
    state = state_from(score, state.charter, secrets.SystemRandom())
    state = with_rules(state, plan.rules, plan.overrides)
    if old and (plan.resume or is_interrupted(old, state, score, time_of(today()))):
        return _resumed(plan, score, (journal, old, game))
    if known := plan.password or (old.password if old and state.password else None):
        state.password = known
    elif state.password and not seated:  # Nobody would be shown the new one.
        raise Problem(_("This table has a password. Give it, or a new one, with --password."))
    state.removed = old.removed if old else []
    return journal or Journal.new("host", score.table), state, None


def _resumed(plan: Solo | Hosting, score: Score, saved: Prepared) -> Prepared:
    _journal, state, _game = saved
    if plan.games:
        # A named table has counted its games for years, so there the number is from now on.
        before = state.game - (state.phase == "playing") if score.name else 0
        state.charter = replace(state.charter, games=before + plan.games)
    state.setup = replace(state.setup, **plan.overrides)
    if isinstance(plan, Hosting) and plan.password:
        state.password, state.guests_password = plan.password, None
    return saved


def _hosted(plan: Hosting, table: str) -> State:
    charter = Charter(
        id=table,
        bots=plan.bots,
        games=plan.games,
        seed=plan.seed,
        name=clean_name(plan.name),
        solo=plan.solo,
        port=limits.PORT,
        web=True,
        start_at=plan.start_at,
    )
    return State(charter=charter, setup=plan.setup, grows=plan.grows, password=plan.password)


def _create(plan: Solo | Hosting, kind: TableKind) -> tuple[Journal | None, State]:
    table = secrets.token_hex(8)
    if isinstance(plan, Hosting):
        return Journal.new(kind, table), _hosted(plan, table)
    charter = Charter(id=table, bots=plan.bots, games=plan.games, seed=plan.seed)
    setup = plan.setup
    if plan.start:
        setup = replace(setup, options=plan.start.options, seats=len(plan.start.hands))
    state = State(
        charter=replace(charter, solo=True, start_at=1, first_seat=plan.seat), setup=setup
    )
    return Journal.new(kind, charter.id) if plan.keep else None, state
