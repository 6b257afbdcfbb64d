"""One of a site's tables, with what the site knows of it. Its faults and its crowd stay its own."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from secrets import SystemRandom

import msgspec
import trio

from durak_net.bots.process.thinker import open_thinker
from durak_net.engine.game import Game
from durak_net.engine.records.record import Record
from durak_net.host.awake import stay_awake
from durak_net.host.journal_file import Journal
from durak_net.host.runner import Runner
from durak_net.host.server import Porch
from durak_net.host.transport import Transport
from durak_net.score.entries import Named
from durak_net.score.keeper import Keeper
from durak_net.score.results import record_text
from durak_net.store.folders import site_folder
from durak_net.store.private import replace_private
from durak_net.store.scores import FileShelf
from durak_net.table.controls import use_controls
from durak_net.table.state import Charter, Person, State
from durak_net.table.table import Table
from durak_net.web import limits, people
from durak_net.web.page_link import PageLink
from durak_net.wire.commands import GiveControls
from durak_net.wire.limits import RECORDS_KEPT

_PEOPLE_NOTED = 200


class Note(msgspec.Struct):
    """It is stored beside the table's journal. People are named by the ids of `web.people`."""

    version: int = 1
    address: str = ""  # from which the table was made
    maker: str = ""  # A program that makes a table is nobody.
    borrowed: bool = False  # Its score was on this machine before the site opened it.
    people: list[str] = []  # who have sat at it from a browser


class _Shelf(FileShelf):
    """A game's record belongs to those who played it, and not to the site's own machine."""

    finished: Callable[[Record], None]

    def save_record(self, key: str, record: Record) -> None:
        self.finished(record)


class SiteTable:
    def __init__(
        self, link: str, note: Note, journal: Journal, state: State, game: Game | None
    ) -> None:
        self.link, self.note, self.journal, self.state = link, note, journal, state
        self._shelf = _shelf_of(state.charter)
        self._shelf.finished = self._keep_for_the_absent
        self._keeper = Keeper(state.charter.id, self._shelf)
        self.score, now = self._keeper.score, trio.current_time()
        self.table = Table(state, game, score=self.score, rng=SystemRandom(), today=_today, now=now)
        self.unwanted = False  # Its maker has asked for it to be deleted.
        self._browsers: dict[str, people.Person] = {}  # by the player that each is
        self.last_seen = time.time()
        self._runner: Runner
        self._running = trio.Event()
        self._porch = Porch()
        self._connections: set[trio.CancelScope] = set()
        self._maker_is_owed_controls = True

    @property
    def attended(self) -> bool:
        return any(link.person for link in self.table.live.links.values())

    @property
    def listed(self) -> bool:
        """A program's table waits for guests. A person's is listed only while somebody is there."""
        return not self.state.charter.hidden and (self.attended or not self.note.maker)

    @property
    def idle_time(self) -> float:
        if self.score.name and not self.note.borrowed:
            return math.inf
        return limits.IDLE_TIME if self.table.worth_keeping else limits.EMPTY_TIME

    async def run(self, warn: Callable[[str], None]) -> None:
        """Returns when the table has closed."""
        try:
            async with open_thinker(warn) as thinker, trio.open_nursery() as self._nursery:
                self._runner = Runner(
                    self.table, self.journal, thinker, self._nursery, warn, self._keeper
                )
                self._running.set()
                await self._runner.run()
                self._nursery.cancel_scope.cancel()
        finally:
            self.journal.close()
            for connection in self._connections:
                connection.cancel()

    async def attach(self, transport: Transport, address: str) -> None:
        await self._porch.admit(self.serve, transport, address)

    async def serve(self, transport: Transport, address: str, greeted: Callable[[], None]) -> None:
        page = transport if isinstance(transport, PageLink) and transport.person.id else None
        if page and page.person.id == self.note.maker:
            page.password = self.state.password

        def welcomed() -> None:
            greeted()
            stay_awake(self, True)
            if page:
                self._nursery.start_soon(self._meet, page)

        with trio.CancelScope() as connection:
            self._connections.add(connection)
            try:
                await self._running.wait()
                await self._runner.attach(transport, address, welcomed)
            finally:
                self._connections.remove(connection)
                self.last_seen = time.time()
                stay_awake(self, self.attended)
        if page and page.person.id == self.note.maker and (maker := self._person_of(page)):
            self._maker_is_owed_controls = self.state.controls == maker.id
        if (
            self.state.charter.solo
            and self.state.game
            and not (self.state.people or self.score.name)
        ):
            self.close()

    def set_listed(self, on: bool) -> None:
        self.state.charter = msgspec.structs.replace(self.state.charter, hidden=not on)
        self._runner.settle()

    def name(self, name: str) -> None:
        self.score.decide(Named(time=int(time.time()), name=name))
        self._keeper.save()

    def close(self) -> None:
        self.table.close()
        if self._running.is_set():
            self._runner.settle()

    def delete(self) -> None:
        """Remove the files of a table that has closed."""
        self.journal.delete()
        with suppress(OSError):
            note_path(self.journal.path).unlink(missing_ok=True)
            if not self.note.borrowed and (self.unwanted or not self.score.name):
                self._shelf.delete()

    def forget(self, person: str) -> None:
        self._browsers = {key: one for key, one in self._browsers.items() if one.id != person}
        if person in self.note.people:
            self.note.people.remove(person)
            self.save_note()

    def save_note(self) -> None:
        """A table plays on without it, and the journal has complained of the disk already."""
        with suppress(OSError):
            replace_private(note_path(self.journal.path), msgspec.json.encode(self.note))

    async def _meet(self, page: PageLink) -> None:
        if page.person.id not in self.note.people:
            self.note.people = [*self.note.people, page.person.id][-_PEOPLE_NOTED:]
            self.save_note()
        if not (person := self._person_of(page)):
            return
        known = {one.player for one in self.state.everybody()}
        self._browsers = {key: one for key, one in self._browsers.items() if key in known}
        self._browsers[person.player] = page.person
        # A phone drops its connection while its owner is in a messenger, sending the link.
        owed = page.person.id == self.note.maker and self._maker_is_owed_controls
        if owed and person.id in self.state.people:
            use_controls(self.table.live, person, GiveControls(person.id))
            self._runner.settle()

    def _keep_for_the_absent(self, record: Record) -> None:
        """Whoever is connected gets the record over their own connection, and it is kept there."""
        here = {link.person.player for link in self.table.live.links.values() if link.person}
        for result in self.score.results[-RECORDS_KEPT:]:
            for player in self._browsers.keys() - here:
                seat = result.seat_of(player) if result.record_id == record.extras["x-game"] else 0
                if seat:
                    keep = partial(self._browsers[player].keep_game, record_text(result, seat))
                    self._nursery.start_soon(trio.to_thread.run_sync, keep)

    def _person_of(self, page: PageLink) -> Person | None:
        """They may have left already, since a page can answer before a task has started."""
        return next((one for one in self.state.everybody() if one.token == page.token), None)


def _shelf_of(charter: Charter) -> _Shelf:
    """A table of friends is among this machine's own, which `durak tables --saved` lists."""
    return _Shelf(charter.id, site_folder() / "tables" if charter.solo else None, sync=False)


def note_path(journal: Path) -> Path:
    return journal.with_suffix(".json")


def _today() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
