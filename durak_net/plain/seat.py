"""A seat at a table in line mode: it tells the news, puts the questions and obeys the lines."""

import sys
from collections.abc import Callable

import trio
from msgspec.structs import replace

from durak_net.client.client import Client, Invitation
from durak_net.client.events import (
    Answered,
    Ended,
    LinkState,
    News,
    Recorded,
    Stranded,
    Trouble,
)
from durak_net.engine.notation import NotationError
from durak_net.engine.record_reader import read_record
from durak_net.i18n import _
from durak_net.plain import console, questions, telling
from durak_net.plain.console import say
from durak_net.plain.keywords import keyword, split_command
from durak_net.plain.prompt import describe, hint_line, numbered, read_move, read_number, your_hand
from durak_net.plain.questions import Question, has_controls
from durak_net.plain.typed_commands import help_lines, mistyped, read_command, settings_lines
from durak_net.store.settings import Settings
from durak_net.wire.codes import Happening
from durak_net.wire.host_messages import Hint, Notice, Update
from durak_net.words.refusals import refusal_text


class Seat:
    def __init__(self, client: Client, settings: Settings) -> None:
        self._client = client
        self._settings = settings
        self._person = console.typed()  # and not a script
        self._update: Update | None = None
        self._invitation: Invitation | None = None
        self._question: Question | None = None
        self._record: str | None = None
        self._awaiting_hint: Update | None = None
        self._stranded = False  # the host has vanished, and the player has not said what to do
        self._reading = False  # the rules or a review

    def hear(self, news: News) -> None:
        match news:
            case Update():
                self._see(news)
            case Answered(_command, refusal) if refusal:
                self._awaiting_hint = None
                say(refusal_text(refusal))
            case Hint() if self._update and self._update.view:
                self._awaiting_hint = None
                say(hint_line(news, self._update.view, self._settings.ascii))
            case Recorded(text):
                self._record = text
            case LinkState.SILENT:
                say(_("The host is not answering. Waiting."))
            case LinkState.DOWN:
                say(_("The connection to the host is lost. Reconnecting; Ctrl-C leaves."))
            case LinkState.UP:
                self._stranded = False
                say(_("Connected again."))
            case Stranded():
                self._stranded = self._person
                sentence = _(
                    "The host has vanished, and no other guest can vouch for the game. Keep "
                    "waiting, or type {open} to open the table here with the tally and a new deal."
                )
                say(sentence.format(open=keyword("open")))
            case Trouble(text) | Ended(text, True):
                print(text, file=sys.stderr, flush=True)
            case Ended(text):
                say(text)
        self._ask()

    async def listen(self, input_ended: Callable[[], None]) -> None:
        client = self._client
        while not client.leaving:
            line = await trio.to_thread.run_sync(console.next_line, abandon_on_cancel=True)
            while not self._wants(line):
                await client.changed()
            if line is None:
                break
            console.take_line()
            await self._answer(line)
            self._ask()
        input_ended()

    def _wants(self, line: str | None) -> bool:
        client, update = self._client, self._update
        if update is None or client.wish or client.ended:
            return False
        if self._person or self._question:
            return True
        at_rest = not (client.session.news or client.session.pending)
        return at_rest and questions.read_unasked(line, update)

    def _see(self, update: Update) -> None:
        before, self._update = self._update, update
        if self._awaiting_hint and self._awaiting_hint.view != update.view:
            self._awaiting_hint = None
        if before is None:
            self._arrive(update)
            return
        say(*telling.tell_update(update, self._settings.ascii))
        self._invite()
        say(*telling.tell_changes(before.room, update.room))
        say(*telling.tell_wishes(before.you, update.you))
        if update.you.name != before.you.name:
            self._tell_name(update)
        if update.you.seat != before.you.seat and update.room.game == before.room.game:
            self._catch_up(update)

    def _arrive(self, update: Update) -> None:
        room, you, solo = update.room, update.you, self._client.solo
        self._invite()
        # "You are Olga" follows, so her own arrival is no news.
        news = [e for e in update.events if e != Notice(Happening.BACK, you.name)]
        say(*telling.tell_update(replace(update, events=tuple(news)), self._settings.ascii))
        if not (solo and room.phase == "lobby"):
            say(*telling.tell_room(room, solo=solo))
        self._tell_name(update)
        if you.wants_seat and not you.seat:
            say(_("No seat is free now. You are watching, and in the queue for one."))
        elif room.phase == "lobby" and not has_controls(update):
            say(_("Waiting for the game to start."))
        self._catch_up(update)

    def _invite(self) -> None:
        """Say how to join, at first and whenever the table has come to this machine."""
        before, self._invitation = self._invitation, self._client.invitation
        if self._invitation and self._invitation != before:
            say(*telling.tell_invitation(self._invitation))

    def _tell_name(self, update: Update) -> None:
        say(_("You are {name}.").format(name=update.you.name) + " " + _ask_for_help())

    def _catch_up(self, update: Update) -> None:
        """Show a game that is under way, unless a question is about to."""
        due = questions.due(update, self._client, person=self._person)
        if update.room.phase == "playing" and (not due or due.choices):
            self._look(update)

    def _ask(self) -> None:
        """Put the question that is due, unless it is already open."""
        client, update = self._client, self._update
        if client.session.news or client.session.pending or self._awaiting_hint or not update:
            return
        if client.leaving or client.ended or client.wish or (self._reading and not self._person):
            return
        question = questions.due(update, client, person=self._person)
        if self._stranded:
            question = questions.stranded(update)
        if question and self._question and self._question.stands(question, person=self._person):
            return
        self._question = question
        if question and question.choices:
            say(*numbered(list(question.choices)))
        elif question:
            self._look(update)
            if seconds := update.room.seat(update.you.seat or 1).turn_left:
                say(_("Seconds left: {count}.").format(count=round(seconds)))
        client.wake()

    def _look(self, update: Update) -> None:
        room, view = update.room, update.view
        if not view or view.over:
            say(*telling.tell_room(room, solo=self._client.solo))
            return
        view = replace(view, legal=()) if room.paused else view
        say(*describe(view, [seat.name for seat in room.seats], self._settings.ascii))
        if room.paused:
            say(_("The game is paused."))

    async def _answer(self, line: str) -> None:
        question = self._question
        # A person still has the list before them; a script waits to be shown the next.
        self._question = question if self._person else None
        try:
            await self._obey(line, question)
        except NotationError as error:
            if line.rstrip(".)").isdecimal():
                say(str(error))
                return
            say(f"{error} {_ask_for_help()}")
            self._question = question
            if question and not question.choices and question.update.view:
                say(your_hand(question.update.view, self._settings.ascii))

    async def _obey(self, line: str, question: Question | None) -> None:
        update = self._update
        assert update
        if question and (choices := list(question.choices.values())):
            index = read_number(line, len(choices))
            line = line if index is None else choices[index]
        word, rest = split_command(line or "look")
        if word is None:
            self._move(line, question, update)
        elif not await self._do_here(word, rest, update):
            command = read_command(word, rest, update)
            self._awaiting_hint = update if word == "hint" else None
            self._client.send(command)

    def _move(self, line: str, question: Question | None, update: Update) -> None:
        shown = question.update if question else update  # a move answers the list that was printed
        view = shown.view
        if view and view.seat and not view.over and (question or not line.isdecimal()):
            self._client.play(read_move(line, view), shown)
        else:
            say(_("It is not your move.") + " " + _ask_for_help())

    async def _do_here(self, word: str, rest: str, update: Update) -> bool:
        """Whatever needs no command to the table. False for anything else."""
        client = self._client
        match word, rest:
            case "look", "":
                if not self._question_shows_the_cards(update):
                    self._look(update)
                self._question = None
            case "help", _:
                say(*help_lines(has_controls=has_controls(update), hosting=bool(client.invitation)))
            case "who", "":
                say(*telling.tell_room(update.room, solo=client.solo))
            case "set", "":
                say(str(mistyped("set")), *settings_lines(update.room.setup))
            case "rules", "":
                await self._read(lambda: _show_rules(update, self._settings))
            case "review", "" if record := self._record:
                if update.room.phase == "playing":
                    say(_("This is the last game that you finished, not the one being played."))
                await self._read(lambda: _review(record, self._settings))
            case "review", "":
                say(_("There is no finished game to review yet."))
            case "leave", "":
                client.leave()
            case "wait", "" if self._stranded:
                self._stranded = False
            case "handover" | "detach" | "open", "":
                self._move_the_table(word)
            case _:
                return False
        return True

    def _question_shows_the_cards(self, update: Update) -> bool:
        due = questions.due(update, self._client, person=self._person)
        return bool(due and not due.choices)

    def _move_the_table(self, word: str) -> None:
        client = self._client
        if word == "open" and client.session.link is LinkState.DOWN:
            self._stranded = False
            client.open_here()
        elif word == "open":
            say(_("The host is still there, so the table stays where it is."))
        elif not client.invitation:
            say(_("The table is not on this machine, so you can simply leave."))
        elif word == "detach":
            client.detach()
        elif client.heir:
            client.hand_over()
        else:
            sentence = _(
                "There is no heir: that takes a seated guest in a terminal, whose machine can be "
                "reached. Type {detach} to leave the table open here, or {leave} to close it."
            )
            say(sentence.format(detach=keyword("detach"), leave=keyword("leave")))

    async def _read(self, activity: Callable[[], None]) -> None:
        """Print something long. News goes on meanwhile, and the open question follows it."""
        self._reading = True
        await trio.to_thread.run_sync(activity, abandon_on_cancel=True)
        self._reading, self._question = False, None


def _ask_for_help() -> str:
    return _("Type {help} for the commands.").format(help=keyword("help"))


def _show_rules(update: Update, settings: Settings) -> None:
    from durak_net.plain import guide

    guide.show(update.room.setup.options, settings)


def _review(record: str, settings: Settings) -> None:
    from durak_net.plain.review import review

    review(read_record(record), None, settings.ascii)
