"""The table after a game: who won, who is the fool, the evening's tally, and what next."""

from functools import partial

import trio

from durak_net.engine import RecordError, read_record
from durak_net.engine.outcome import Outcome
from durak_net.engine.view import View
from durak_net.i18n import _
from durak_net.tui.felt import epaulettes
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas, Styled, wrap
from durak_net.tui.kit.menu import Item, Menu
from durak_net.tui.kit.shell import draw_title
from durak_net.tui.table import standings
from durak_net.tui.table.chat import draw_talk
from durak_net.tui.table.game import REACTION_TIME
from durak_net.tui.table.leaving import leave_item
from durak_net.tui.table.visit import Visit
from durak_net.wire.commands import Command, OpenLobby, Ready, Start
from durak_net.words.narration import tell_outcome

_FRAME = 0.1  # seconds
_MENU_WIDTH = 38
_BENEATH = 8  # rows for the menu and what comes next


class ResultPanel:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.menu = Menu(self.items)
        self._ready_at = trio.current_time() + REACTION_TIME
        self._frame = 0
        view = visit.update.view
        if view and view.outcome and view.outcome.epaulettes:
            visit.screen.spawn(partial(self._hang, view.outcome.epaulettes))

    def items(self) -> list[Item]:
        visit, items = self.visit, self._rematch()
        if not items:  # first, so that a late Enter opens nothing that would hold the program up
            items.append(leave_item(visit))
        if visit.follower.record:
            items.append(Item(_("Review this game"), self._review, key="r"))
        if visit.in_control and visit.can_deal:
            items.append(visit.sends(_("Change seats and options"), OpenLobby()))
        return items + [leave_item(visit)] * bool(self._rematch())

    def _rematch(self) -> list[Item]:
        visit, room, mine = self.visit, self.visit.update.room, self.visit.update.you.seat
        deal = partial(self._send, Start())
        others = [s for n, s in enumerate(room.seats, 1) if n != mine and s.status == "here"]
        if room.last_game:
            return []
        if visit.can_deal and not others:
            return [Item(_("Play again"), deal)]
        items = []
        if mine:
            ready = room.seat(mine).ready
            label = _("Not yet") if ready else _("Play again")
            items.append(Item(label, partial(self._send, Ready(on=not ready))))
        return items + [Item(_("Deal without waiting"), deal, key="d")] * visit.can_deal

    def actions(self) -> list[Action]:
        page = self.visit.screen.opens(partial(standings.StandingsScreen, self.visit))
        return [*self.menu.actions(), Action("s", _("standings"), page, optional=True)]

    def draw(self, canvas: Canvas) -> None:
        visit, theme, view = self.visit, canvas.theme, self.visit.update.view
        assert view and view.outcome
        draw_title(canvas, _("The game is over."), visit.aside())
        air = max(0, canvas.height - 23) // 4
        y = self._draw_verdict(canvas, 1 + air, view, view.outcome) + air
        x = (canvas.width - standings.WIDTH) // 2
        table = standings.standings(visit, theme, teams=view.options.teams == "on")
        rows = min(table.height, canvas.height - y - _BENEATH)
        canvas.paste(table, x, y, range(rows))
        if more := table.height - rows:
            canvas.put(
                x + 12, y + rows, _("and {count} more: press S").format(count=more), theme.dim
            )
        y += rows + 1
        y = canvas.paragraph(x, y, standings.WIDTH, *(visit.alert(theme) or self._next(canvas)))
        self.menu.draw(canvas, x - 1, y, _MENU_WIDTH, min(len(self.items()), canvas.height - y))
        left = x + _MENU_WIDTH + 1
        draw_talk(canvas, left, y, canvas.width - left - 1, visit.follower)

    def _draw_verdict(self, canvas: Canvas, y: int, view: View, outcome: Outcome) -> int:
        """Returns the row after it."""
        theme, names = canvas.theme, [seat.name for seat in self.visit.update.room.seats]
        figure = epaulettes.SIZE.width + 2 if outcome.hung else 0
        width = standings.WIDTH - figure
        told = " ".join(tell_outcome(outcome, names, theme.ascii))
        lines = [Styled(verdict, theme.on_felt)] if (verdict := _verdict(view, outcome)) else []
        lines += [Styled(line, "" if verdict else theme.on_felt) for line in wrap(told, width)]
        height = max(epaulettes.SIZE.height if figure else 4, len(lines))
        x = (canvas.width - standings.WIDTH) // 2
        canvas.fill(0, y, canvas.width, height, theme.felt)
        if figure:
            epaulettes.draw_fool(canvas, x, y, outcome.hung, self._frame)
        for row, line in enumerate(lines, y + (height - len(lines)) // 2):
            canvas.centre(row, *line, x + figure, width)
        return y + height

    def _next(self, canvas: Canvas) -> Styled:
        room = self.visit.update.room
        if room.last_game:
            text = _("That was the last game. Thanks for playing!")
        elif room.deals_itself:
            text = _("The next game starts in a moment.")
        elif self.visit.can_deal and len(self._rematch()) == 1:
            text = ""
        else:
            text = _("The next game starts when all want to play again.")
        return Styled(text, canvas.theme.accent)

    async def _hang(self, count: int) -> None:
        for self._frame in range(count * epaulettes.FRAMES_EACH + 1):
            self.visit.shell.redraw()
            await trio.sleep(_FRAME * (1 if self._frame % epaulettes.FRAMES_EACH else 4))

    def _send(self, command: Command) -> None:
        """An earlier key was meant for the last bout, and a quick second one is a bounce."""
        if (now := trio.current_time()) >= self._ready_at:
            self._ready_at = now + REACTION_TIME
            self.visit.send(command)

    def _review(self) -> None:
        try:
            record = read_record(self.visit.follower.record or "")
        except RecordError as error:
            self.visit.tell(str(error))
        else:
            self.visit.shell.push(self.visit.shell.opener.review(record))


def _verdict(view: View, outcome: Outcome) -> str:
    if not view.seat or outcome.draw:
        return ""
    if view.partners_of(view.seat):
        return (
            _("Your team loses this time.") if view.seat in outcome.fools else _("Your team wins!")
        )
    if view.seat in outcome.fools:
        return _("You are the fool this time.")
    return _("You win!") if view.seat in outcome.winners else _("You are not the fool.")
