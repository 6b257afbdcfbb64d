"""The table after a game: who won, who is the fool, the evening's tally, and what next."""

from functools import partial

import trio

from durak_net.engine.record_reader import RecordError, read_record
from durak_net.engine.view import View
from durak_net.i18n import _, pgettext
from durak_net.text import cells
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas, shorten
from durak_net.tui.kit.menu import Item, Menu
from durak_net.tui.kit.shell import draw_title
from durak_net.tui.table.chat import draw_talk, open_chat
from durak_net.tui.table.game import REACTION_TIME
from durak_net.tui.table.leaving import leave_item
from durak_net.tui.table.visit import Visit
from durak_net.wire.commands import OpenLobby, Start
from durak_net.words.narration import tell_result

_WIDTH = 76


class ResultPanel:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.menu = Menu(self.items)
        self._ready_at = trio.current_time() + REACTION_TIME

    def items(self) -> list[Item]:
        visit, items = self.visit, []
        if visit.in_control:
            items.append(Item(_("Play again"), self._rematch))
        if visit.follower.record:
            items.append(Item(_("Review this game"), self._review, key="r"))
        if visit.in_control:
            items.append(Item(_("Change seats and options"), partial(visit.send, OpenLobby())))
        elif not visit.client.solo:
            items.insert(0, Item(_("Chat"), partial(open_chat, visit)))
        return [*items, leave_item(visit)]

    def actions(self) -> list[Action]:
        return self.menu.actions()

    def draw(self, canvas: Canvas) -> None:
        visit, theme = self.visit, canvas.theme
        room, view = visit.update.room, visit.update.view
        assert view
        draw_title(canvas, _("The game is over."), visit.aside())
        y = 1 + max(0, canvas.height - 23) // 4
        canvas.fill(0, y, canvas.width, 4, theme.felt)
        told = " ".join(tell_result(view.winner, view.fool, [seat.name for seat in room.seats]))
        canvas.centre(y + 1, _verdict(view) or told, theme.on_felt)
        canvas.centre(y + 2, told if _verdict(view) else "")
        x = (canvas.width - _WIDTH) // 2
        y = self._draw_tally(canvas, x, y + 5, view) + 1
        self.menu.draw(canvas, (canvas.width - 40) // 2, y, 40, len(self.items()))
        y += len(self.items()) + 1
        if alert := visit.alert(theme):
            y = canvas.paragraph(x, y, _WIDTH, *alert)
        elif room.deals_itself:
            canvas.centre(y, _("The next game starts in a moment."), theme.accent)
        elif not visit.in_control:
            canvas.centre(y, _("The game starts when the host deals."), theme.accent)
        draw_talk(canvas, y + 1, canvas.width - 4, visit.follower)

    def _draw_tally(self, canvas: Canvas, x: int, y: int, view: View) -> int:
        theme, room = canvas.theme, self.visit.update.room
        heads = (pgettext("tally", "games"), pgettext("tally", "wins"), pgettext("tally", "fool"))
        ends = [x + _WIDTH - 20, x + _WIDTH - 10, x + _WIDTH]
        for end, head in zip(ends, heads, strict=True):
            canvas.put(end - min(9, cells(head)), y, head, theme.dim, 9)
        order = [*view.out, *(n for n in range(1, len(room.seats) + 1) if n not in view.out)]
        for place, number in enumerate(order, 1):
            seat, row = room.seat(number), y + place
            style = theme.strong if number == view.seat else ""
            if number == view.fool:
                canvas.put(x, row, pgettext("role", "the fool"), theme.bad, 11)
            elif number == view.winner:
                canvas.put(x, row, pgettext("role", "winner"), theme.good, 11)
            else:
                canvas.put(x, row, f"{place}." if number in view.out else "", style)
            end = canvas.put(x + 12, row, shorten(seat.name, 20), style)
            canvas.put(end + 1, row, self.visit.follower.tag(seat), theme.dim)
            counts = (seat.tally.games, seat.tally.wins, seat.tally.fools)
            for end, count in zip(ends, counts, strict=True):
                canvas.right(end, row, str(count), style)
        return y + len(order) + 1

    def _rematch(self) -> None:
        if trio.current_time() >= self._ready_at:  # or it was a key meant for the last bout
            self.visit.send(Start())

    def _review(self) -> None:
        try:
            record = read_record(self.visit.follower.record or "")
        except RecordError as error:
            self.visit.tell(str(error))
        else:
            self.visit.shell.push(self.visit.shell.opener.review(record))


def _verdict(view: View) -> str:
    if not view.seat or not view.fool:
        return ""
    if view.seat == view.fool:
        return _("You are the fool this time.")
    return _("You win!") if view.seat == view.winner else _("You are not the fool.")
