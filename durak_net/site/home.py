"""A site as its visitors' requests meet it: the way to each table, and the home page's calls."""

from collections.abc import Callable
from http import HTTPStatus
from secrets import SystemRandom
from typing import Any

import trio
from msgspec import Struct
from msgspec.structs import replace

from durak_net.engine.options import adjusted
from durak_net.host.server import turn_away
from durak_net.host.transport import Attach, Transport
from durak_net.i18n import _
from durak_net.site.orders import flag_name, ordered_setup, ordered_table
from durak_net.site.rows import Row, saved_row, table_row
from durak_net.site.table import Note, SiteTable
from durak_net.site.tables import Tables
from durak_net.store.tables import checked_name, read_table, saved_tables
from durak_net.table.opening import state_from
from durak_net.table.state import State
from durak_net.web import limits, me
from durak_net.web.calls import Call, Caller, Created, Nothing
from durak_net.web.http import Refused
from durak_net.web.me import Invitation
from durak_net.web.server import NEEDS_LINK
from durak_net.wire.codes import Farewell
from durak_net.wire.room import LEVEL_NAMES, TABLE_SETTINGS, Secret
from durak_net.words.invitation import likely_causes
from durak_net.words.text import Text

_MOST_ROWS = 50


class Home(Struct, frozen=True):
    mine: list[Row]
    open: list[Row]
    levels: dict[str, str]
    link: str  # for the room
    desk: bool
    causes: list[str]  # why nobody may have come, for the desk
    has_games: bool


class Listed(Struct, frozen=True):
    on: bool


class Saved(Struct, frozen=True):
    table: Secret


class Change(Struct, frozen=True):
    order: dict[str, Any]
    changed: str


class Site:
    """A `Venue`."""

    has_home = True

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.stopped = trio.Event()
        self.unvisited: Callable[[], bool] = lambda: False
        self._calls: dict[str, Call] = {
            "tables": self.make,
            "site/play": self.play,
            "site/fit": fit,
            "site/home": self.home,
            "site/list": self.set_listed,
            "site/close": self.close,
            "site/saved": self.saved,
            "site/reopen": self.reopen,
            "me/forget": self.forget,
            "site/stop": self.stop,
            "me/invitation": self.invitation,
        }

    def table_at(self, link: str, own: Attach) -> Attach | None:
        table = self.tables.at(link)
        return own if link == "/" else table.attach if table else None

    def call(self, name: str) -> Call | None:
        return self._calls.get(name)

    async def seat_anywhere(
        self, transport: Transport, address: str, greeted: Callable[[], None]
    ) -> None:
        """A client that names no table gets the oldest open one, so a return finds the same."""
        if table := next((each for each in self.tables if each.listed), None):
            await table.serve(transport, address, greeted)
        else:
            await turn_away(Farewell.NEEDS_LINK, transport, address)

    def make(self, caller: Caller, order: dict[str, Any]) -> Created:
        _need_home(caller)
        name = order.pop("table", None)
        name = "" if name is None else checked_name(str(name))
        return self._made(caller, ordered_table(order, self.tables.charter()), name=name)

    def play(self, caller: Caller, order: dict[str, Any]) -> Created:
        """Deal a game against bots, in place of the one that this person has left unfinished."""
        _need_home(caller)
        charter = replace(self.tables.charter(), solo=True)
        state = ordered_table(order | {"hints": True, "hidden": True, "start-at": 1}, charter)
        for old in self.tables:
            if (
                old.state.charter.solo
                and _is_maker(caller, old)
                and not (old.attended or old.score.name)
            ):
                old.close()
        return self._made(caller, state)

    def home(self, caller: Caller, _asked: Nothing) -> Home:
        _need_home(caller)
        person = caller.person
        mine = [each for each in self.tables if person.id in each.note.people and _goes_on(each)]
        mine.sort(key=lambda each: (each.attended, each.last_seen), reverse=True)
        others = [each for each in self.tables.listed() if each not in mine]
        return Home(
            mine=[table_row(each) for each in mine[:_MOST_ROWS]],
            open=[table_row(each) for each in others[:_MOST_ROWS]],
            levels={level: _(name) for level, name in LEVEL_NAMES.items()},
            link=caller.link(caller.exposure.home_path),
            desk=caller.at_the_desk,
            causes=likely_causes() if caller.at_the_desk and self.unvisited() else [],
            has_games=person.folder.exists(),
        )

    def invitation(self, caller: Caller, _asked: Nothing) -> Invitation:
        table = self.tables.at(caller.path)
        if table and table.state.charter.solo:
            return Invitation(None)
        listed = not table.state.charter.hidden if table and _is_maker(caller, table) else None
        return Invitation(caller.link(caller.shared_path), listed)

    def set_listed(self, caller: Caller, asked: Listed) -> Invitation:
        self._own_table(caller).set_listed(asked.on)
        return self.invitation(caller, Nothing())

    def close(self, caller: Caller, _asked: Nothing) -> None:
        table = self._own_table(caller)
        table.unwanted = True
        table.close()

    async def saved(self, caller: Caller, _asked: Nothing) -> list[Row]:
        """Give the named tables that this computer has hosted or sat at, apart from the site's."""
        _need_desk(caller)
        kept = await trio.to_thread.run_sync(saved_tables)
        with caller.speaking():
            return [saved_row(one) for one in kept if one.name and not self.tables.with_id(one.id)]

    def reopen(self, caller: Caller, asked: Saved) -> Created:
        _need_desk(caller)
        if table := self.tables.with_id(asked.table):
            return _created(caller, table)
        state = state_from(read_table(asked.table).score, self.tables.charter(), SystemRandom())
        return self._made(caller, state, borrowed=True)

    async def forget(self, caller: Caller, asked: Nothing) -> None:
        for table in self.tables:
            table.forget(caller.person.id)
            if table.state.charter.solo and _is_maker(caller, table):
                table.unwanted = True
                table.close()
        await me.forget(caller, asked)

    def stop(self, caller: Caller, _asked: Nothing) -> None:
        _need_desk(caller)
        self.stopped.set()

    def _own_table(self, caller: Caller) -> SiteTable:
        table = self.tables.at(caller.path)
        if not (table and _is_maker(caller, table)):
            raise Refused(HTTPStatus.FORBIDDEN, _("Only whoever made the table can do that."))
        return table

    def _made(
        self, caller: Caller, state: State, *, name: str = "", borrowed: bool = False
    ) -> Created:
        most = (
            limits.TABLES_AT_THIS_MACHINE if caller.at_this_machine else limits.TABLES_PER_ADDRESS
        )
        note = Note(address=caller.address, maker=caller.person.id, borrowed=borrowed)
        table = self.tables.make(state, note, most)
        if name:
            table.name(name)
        return _created(caller, table)


def _created(caller: Caller, table: SiteTable) -> Created:
    return Created((caller.exposure.public or f"http://{caller.request.host}") + table.link)


def fit(_caller: Caller, asked: Change) -> dict[str, int]:
    """Give the seats and the deck that go with a changed order, as the terminal's menus do."""
    setup, setting = ordered_setup(asked.order), TABLE_SETTINGS.get(flag_name(asked.changed))
    if setting:
        setup = adjusted(setup, setting, setting.value_in(setup))
    return {"seats": setup.seats, "deck": setup.options.deck}


def _need_home(caller: Caller) -> None:
    if not caller.may_go_home:
        raise Refused(HTTPStatus.FORBIDDEN, Text(NEEDS_LINK))


def _need_desk(caller: Caller) -> None:
    if not caller.at_the_desk:
        why = Text("Only the browser that the program opened can do that.")
        raise Refused(HTTPStatus.FORBIDDEN, why)


def _is_maker(caller: Caller, table: SiteTable) -> bool:
    return bool(table.note.maker) and caller.person.id == table.note.maker


def _goes_on(table: SiteTable) -> bool:
    """Whether it is worth going back to."""
    return bool(table.score.name) or table.table.worth_keeping or not table.state.charter.solo
