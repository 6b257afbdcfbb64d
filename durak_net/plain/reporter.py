"""Tells one player the table's news as it comes."""

import sys
from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from durak_net.client.client import Client, Invitation
from durak_net.client.events import Answered, Ended, LinkState, News, Stranded, Trouble
from durak_net.i18n import _
from durak_net.plain import console, telling
from durak_net.plain.console import say
from durak_net.plain.keywords import ask_for_help, keyword
from durak_net.plain.prompt import describe, hint_line
from durak_net.plain.questions import has_controls, may_say_again, my_move
from durak_net.wire import limits
from durak_net.wire.codes import Happening
from durak_net.wire.host_messages import GameEnded, Hint, Notice, Said, Update
from durak_net.wire.room import ChatLine
from durak_net.words.refusals import refusal_text


class Reporter:
    def __init__(self, client: Client, ascii_only: bool) -> None:
        self.update: Update | None = None  # the last one told
        self._client = client
        self._ascii = ascii_only
        self._invitation: Invitation | None = None
        self._chat: deque[ChatLine] = deque(maxlen=limits.CHAT_KEPT)  # already printed

    def tell(self, news: News) -> None:
        match news:
            case Update():
                before, self.update = self.update, news
                self._follow(before, news) if before else self._arrive(news)
                self._chat += _chat_in(news)
            case Answered(_command, refusal, name) if refusal:
                say(refusal_text(refusal, name))
            case Hint() if self.update and self.update.view:
                say(hint_line(news, self.update.view, self._ascii))
            case LinkState.SILENT:
                say(_("The host is not answering. Waiting."))
            case LinkState.DOWN:
                say(_("The connection to the host is lost. Reconnecting; Ctrl-C leaves."))
            case LinkState.UP:
                say(_("Connected again."), *self._missed_chat())
            case Stranded():
                sentence = _(
                    "The host has vanished, and no other guest can vouch for the game. Keep "
                    "waiting, or type {open} to open the table here with the tally and a new deal."
                )
                say(sentence.format(open=keyword("open")))
            case Trouble(text) | Ended(text, True):
                print(text, file=sys.stderr, flush=True)
            case Ended(text):
                say(text)

    def look(self, update: Update) -> None:
        room, view = update.room, update.view
        if not view or view.over:
            self.who(update)
            return
        view = replace(view, legal=()) if room.paused else view
        say(*describe(view, [seat.name for seat in room.seats], self._ascii))
        if room.paused:
            say(_("The game is paused."))

    def who(self, update: Update) -> None:
        say(*telling.tell_room(update.room, solo=self._client.solo))
        if update.you.password:
            say(_("The table's password is: {password}").format(password=update.you.password))
        say(*telling.tell_standings(update.room))

    def _follow(self, before: Update, update: Update) -> None:
        room, you = update.room, update.you
        # A changed setting is told from the room, which a first-release host sends too.
        say(*self._events(update, lambda notice: notice.what != Happening.CHANGED))
        self._invite()
        say(*telling.tell_changes(before.room, room, solo=self._client.solo))
        if you.seat and telling.tell_heir(room) != telling.tell_heir(before.room):
            say(telling.tell_heir(room))
        say(*telling.tell_wishes(before.you, you))
        if you.name != before.you.name:
            say(_you_are(update))
        if you.seat != before.you.seat and room.game == before.room.game:
            self._catch_up(update)
        if GameEnded() in update.events and may_say_again(update) and not has_controls(update):
            say(_("Type {ready} to play again.").format(ready=keyword("ready")))

    def _arrive(self, update: Update) -> None:
        room, you = update.room, update.you
        self._invite()
        # "You are Olga" follows, so her own arrival is no news.
        say(*self._events(update, lambda notice: notice != Notice(Happening.BACK, you.name)))
        if not (self._client.solo and room.phase == "lobby"):
            self.who(update)
        elif rules := telling.tell_house_rules(room.setup):
            say(*rules)
        earlier = self._missed_chat()
        say(*earlier * console.typed(), _you_are(update))
        if you.wants_seat and not you.seat:
            say(_("No seat is free now. You are watching, and in the queue for one."))
        elif room.phase == "lobby" and not (has_controls(update) or you.can_deal):
            say(_("Waiting for the game to start."))
        self._catch_up(update)

    def _events(self, update: Update, wanted: Callable[[Notice], bool]) -> list[str]:
        events = tuple(e for e in update.events if not isinstance(e, Notice) or wanted(e))
        return telling.tell_update(replace(update, events=events), self._ascii)

    def _invite(self) -> None:
        """Say how to join, at first and whenever the table has come to this machine."""
        before, self._invitation = self._invitation, self._client.invitation
        if self._invitation and self._invitation != before:
            say(*telling.tell_invitation(self._invitation))

    def _catch_up(self, update: Update) -> None:
        """Show a game that is under way, unless a question is about to."""
        if update.room.phase == "playing" and not my_move(update):
            self.look(update)

    def _missed_chat(self) -> list[str]:
        """What the host remembers, less what has been printed or is about to be."""
        session = self._client.session
        updates = [news for news in (self.update, *session.news) if isinstance(news, Update)]
        known = {*self._chat, *(line for update in updates for line in _chat_in(update))}
        missed = [line for line in session.chat if line not in known]
        self._chat += missed
        return [f"{telling.CHAT_MARK}{line.name}: {line.text}" for line in missed]


def _chat_in(update: Update) -> list[ChatLine]:
    return [event.line for event in update.events if isinstance(event, Said)]


def _you_are(update: Update) -> str:
    return _("You are {name}.").format(name=update.you.name) + " " + ask_for_help()
