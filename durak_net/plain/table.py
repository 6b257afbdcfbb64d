"""A seat at a table in line mode.

A person may type at any time. Piped input is read only when a question is open, one line for each.
"""

import signal
import sys
from collections.abc import Callable
from dataclasses import dataclass

import trio
from msgspec.structs import replace

from durak_net.client.address import spell_address
from durak_net.client.client import Client
from durak_net.client.events import Answered, Ended, LinkState, News, Recorded, Trouble
from durak_net.engine.notation import NotationError
from durak_net.engine.record_reader import read_record
from durak_net.errors import PasswordNeeded
from durak_net.i18n import _
from durak_net.launch.plans import Joining, Plan
from durak_net.launch.sit import sit_down, unwrap_group
from durak_net.plain import console
from durak_net.plain.console import say
from durak_net.plain.prompt import describe, move_text, numbered, read_move, read_number
from durak_net.plain.telling import (
    tell_changes,
    tell_invitation,
    tell_room,
    tell_update,
    tell_wishes,
)
from durak_net.plain.typed_commands import help_lines, read_command
from durak_net.store.settings import Settings
from durak_net.wire.codes import Happening
from durak_net.wire.host_messages import Hint, Notice, Update
from durak_net.words import hints
from durak_net.words.refusals import refusal_text


def run_plan(plan: Plan, settings: Settings) -> int:
    while True:
        try:
            with unwrap_group():
                return trio.run(_sit, plan, settings)
        except PasswordNeeded as problem:
            if not console.typed():
                raise PasswordNeeded(f"{problem} {_('Give it with --password.')}") from None
            say(str(problem))
            if not (password := console.ask(_("Password: "))):
                return 1
            plan = replace(plan, password=password)


async def _sit(plan: Plan, settings: Settings) -> int:
    if isinstance(plan, Joining):
        address = spell_address(plan.host, plan.port)
        say(_("Connecting to {address}. Ctrl-C cancels.").format(address=address))
    async with sit_down(plan) as client, trio.open_nursery() as nursery:
        seat = _Seat(client, settings)
        nursery.start_soon(seat.listen)
        nursery.start_soon(_leave_on_interrupt, client)
        async for news in client:
            seat.hear(news)
        nursery.cancel_scope.cancel()
    return int(bool(client.ended and client.ended.failed))


async def _leave_on_interrupt(client: Client) -> None:
    with trio.open_signal_receiver(signal.SIGINT) as interrupts:
        async for _interrupt in interrupts:
            client.leave()


@dataclass
class _Question:
    update: Update  # what the player was shown
    choices: dict[str, str]  # between games: each label, and the command that it stands for


class _Seat:
    def __init__(self, client: Client, settings: Settings) -> None:
        self._client = client
        self._settings = settings
        self._update: Update | None = None
        self._question: _Question | None = None
        self._record: str | None = None
        self._awaiting_hint: Update | None = None
        self._held: list[str] | None = None  # what is not printed while the player reads elsewhere

    def hear(self, news: News) -> None:
        match news:
            case Update():
                self._see(news)
            case Answered(_command, refusal) if refusal:
                self._awaiting_hint = None
                self._say(refusal_text(refusal))
            case Hint(move, reason) if self._update and (view := self._update.view):
                self._awaiting_hint = None
                hint = _("Hint: {move}.").format(move=move_text(move, view, self._settings.ascii))
                self._say(
                    f"{hint} {_(hints.SENTENCES[reason])}" if reason in hints.SENTENCES else hint
                )
            case Recorded(text):
                self._record = text
            case LinkState.SILENT:
                self._say(_("The host is not answering. Waiting."))
            case LinkState.DOWN:
                self._say(_("The connection to the host is lost. Reconnecting; Ctrl-C leaves."))
            case LinkState.UP:
                self._say(_("Connected again."))
            case Trouble(text) | Ended(text, True):
                print(text, file=sys.stderr, flush=True)
            case Ended(text):
                self._say(text)
        self._ask()

    async def listen(self) -> None:
        client = self._client
        while not client.leaving:
            more = await trio.to_thread.run_sync(console.wait_for_line, abandon_on_cancel=True)
            while not self._wants_line(more):
                await client.changed()
            if not more:
                client.leave()
                return
            line = console.take_line()
            try:
                await self._obey(line)
            except NotationError as error:
                say(str(error))
            # A person who chats or reads the help still has the list before them.
            if not (console.typed() and line.lower().startswith(("say ", "help", "?", "who"))):
                self._question = None
            self._ask()

    def _wants_line(self, more: bool) -> bool:
        if self._update is None:
            return False
        # A script that has nothing more to say cannot play the game that it is waiting for.
        idle = not more and self._update.room.phase == "lobby" and bool(self._update.you.seat)
        return idle or console.typed() or self._question is not None

    def _say(self, *lines: str) -> None:
        if self._held is None:
            say(*lines)
        else:
            self._held = [*self._held, *lines][-200:]

    def _see(self, update: Update) -> None:
        before, self._update = self._update, update
        if self._awaiting_hint and self._awaiting_hint.view != update.view:
            self._awaiting_hint = None
        if before is None:
            self._arrive(update)
            return
        self._say(*tell_update(update, self._settings.ascii))
        self._say(*tell_changes(before.room, update.room), *tell_wishes(before.you, update.you))
        if update.you.name != before.you.name:
            self._tell_name(update)
        if update.you.seat != before.you.seat and update.room.game == before.room.game:
            self._catch_up(update)

    def _arrive(self, update: Update) -> None:
        room, you, solo = update.room, update.you, self._client.solo
        if self._client.invitation:
            self._say(*tell_invitation(self._client.invitation))
        # "You are Olga" follows, so her own arrival is no news.
        news = [e for e in update.events if e != Notice(Happening.BACK, you.name)]
        self._say(*tell_update(replace(update, events=tuple(news)), self._settings.ascii))
        if not (solo and room.phase == "lobby"):
            self._say(*tell_room(room, solo=solo))
        self._tell_name(update)
        if you.wants_seat and not you.seat:
            self._say(_("No seat is free now. You are watching, and in the queue for one."))
        elif room.phase == "lobby" and not self._has_controls:
            self._say(_("Waiting for the game to start."))
        self._catch_up(update)

    def _tell_name(self, update: Update) -> None:
        self._say(_("You are {name}. Type help for the commands.").format(name=update.you.name))

    def _catch_up(self, update: Update) -> None:
        """Show a game that is under way, unless a question is about to."""
        due = self._due(update)
        if update.room.phase == "playing" and (not due or due.choices):
            self._look(update)

    @property
    def _has_controls(self) -> bool:
        return self._update is not None and self._update.room.controls == self._update.you.person

    def _ask(self) -> None:
        """Put the question that is due, unless it is already open."""
        session, update = self._client.session, self._update
        if session.news or session.pending or self._awaiting_hint or self._held is not None:
            return
        if self._client.leaving or self._client.ended or not update:
            return
        question = self._due(update) if session.link is not LinkState.DOWN else None
        if question and self._question and self._still_stands(self._question, question):
            return
        self._question = question
        if question and question.choices:
            say(*numbered(list(question.choices)))
        elif question:
            self._look(update)
            if seconds := update.room.seat(update.you.seat or 1).turn_left:
                say(_("Seconds left: {count}.").format(count=round(seconds)))
        self._client.wake()

    def _due(self, update: Update) -> _Question | None:
        room, you, view = update.room, update.you, update.view
        if room.paused:
            return _Question(update, {_("Go on"): "resume"}) if self._has_controls else None
        if room.phase == "playing":
            if not view or not you.seat or you.will_pass or room.seat(you.seat).stand_in:
                return None
            return _Question(update, {}) if you.seat in view.waiting else None
        if room.deals_itself or not self._has_controls:
            return None
        if room.phase == "lobby":
            return _Question(update, {_("Start the game"): "start", _("Leave"): "leave"})
        choices = {_("Play again"): "start", _("Change the table"): "lobby"}
        if you.seat:
            choices[_("Review the game")] = "review"
        return _Question(update, choices | {_("Leave"): "leave"})

    def _still_stands(self, old: _Question, new: _Question) -> bool:
        before, now = old.update.view, new.update.view
        if old.choices or new.choices or not before or not now:
            return old.choices == new.choices
        if (old.update.room.game, before.bout) != (new.update.room.game, now.bout):
            return False
        # A script answers each list once, so it is not shown another until it has.
        return not console.typed() or (before.legal, before.table) == (now.legal, now.table)

    def _look(self, update: Update) -> None:
        room, view = update.room, update.view
        if not view or view.over:
            self._say(*tell_room(room, solo=self._client.solo))
            return
        view = replace(view, legal=()) if room.paused else view
        self._say(*describe(view, [seat.name for seat in room.seats], self._settings.ascii))
        if room.paused:
            self._say(_("The game is paused."))

    async def _obey(self, line: str) -> None:
        question, client, update = self._question, self._client, self._update
        assert update
        shown = question.update if question else update  # a move answers the list that was printed
        if question and (choices := list(question.choices.values())):
            index = read_number(line, len(choices))
            line = line if index is None else choices[index]
        match line.lower():
            case "" | "look":
                if not question or (line and question.choices):
                    self._look(update)
            case "help" | "?":
                say(*help_lines(self._has_controls))
            case "who":
                say(*tell_room(update.room, solo=client.solo))
            case "leave" | "quit":
                client.leave()
            case "rules":
                await self._aside(lambda: _show_rules(update, self._settings))
            case "review" if record := self._record:
                await self._aside(lambda: _review(record, self._settings))
            case "review":
                say(_("There is no finished game to review yet."))
            case _ if command := read_command(line, update):
                self._awaiting_hint = update if line.lower() == "hint" else None
                client.send(command)
            case _ if shown.view and shown.view.seat and (question or not line.isdecimal()):
                client.play(read_move(line, shown.view), shown)
            case _:
                say(_("It is not your move. Type help for the commands."))

    async def _aside(self, activity: Callable[[], None]) -> None:
        """Run something with its own questions, while the table's news waits."""
        self._held = []
        try:
            await trio.to_thread.run_sync(activity, abandon_on_cancel=True)
        finally:
            held, self._held = self._held, None
            say(*held)


def _show_rules(update: Update, settings: Settings) -> None:
    from durak_net.plain import guide

    guide.show(update.room.setup.options, settings)


def _review(record: str, settings: Settings) -> None:
    from durak_net.plain.review import review

    review(read_record(record), None, settings.ascii)
