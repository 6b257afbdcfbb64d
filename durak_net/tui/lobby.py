"""The table before a deal: who sits where, the options, and how friends get here."""

from functools import partial
from typing import TYPE_CHECKING

from durak_net.i18n import _
from durak_net.tui.canvas import Canvas, Line
from durak_net.tui.invitation import draw_invitation, draw_qr
from durak_net.tui.menu import GAP, Item, Menu
from durak_net.tui.prompts import draw_talk
from durak_net.tui.screen import Action, draw_title
from durak_net.tui.setup import game_items
from durak_net.tui.table_menu import TableOptions, configure, read_only, seat_items
from durak_net.wire.commands import Start
from durak_net.words.cards import switch_text

if TYPE_CHECKING:
    from durak_net.tui.table import TableScreen

_MENU_WIDTH = 48
_BENEATH = 5  # rows for a note and the chat


class Lobby:
    def __init__(self, table: "TableScreen") -> None:
        self.table = table
        self.menu = Menu(self.items)

    def items(self) -> list[Item]:
        table, setup = self.table, self.table.update.room.setup
        options = game_items(setup, partial(configure, table))[:3]
        more = Item(_("More options"), lambda: table.shell.push(TableOptions(table)))
        if table.in_control:
            note = _("Bots fill the seats that no person takes.")
            deal = Item(_("Deal the cards"), partial(table.send, Start()), note=note)
            return [deal, *seat_items(table), GAP, *options, more]
        hints = Item(_("Hints"), value=switch_text(setup.hints))
        return [*seat_items(table), GAP, *read_only([*options[1:], hints]), more]

    def actions(self) -> list[Action]:
        return self.menu.actions()

    def draw(self, canvas: Canvas) -> None:
        table, theme = self.table, canvas.theme
        room, invitation = table.update.room, table.client.invitation
        title = _("Lobby, locked with a password") if room.locked else _("Lobby")
        draw_title(canvas, title, table.aside())
        # Without colour the code waits for the key that asks for it.
        link = invitation.link if invitation and theme.colour else None
        width = min(draw_qr(canvas, 2, link, _MENU_WIDTH + 2), 72) - 2
        y = 2
        if invitation:
            y = draw_invitation(canvas, 1, width - 1, invitation) + 1
        elif not table.in_control:
            y = (
                canvas.paragraph(
                    2, y, width, _("The game starts when the host deals."), theme.accent
                )
                + 1
            )
        rows = min(len(self.items()), canvas.height - y - _BENEATH)
        self.menu.draw(canvas, 1, y, width, rows)
        note = table.alert(theme) or Line(self.menu.current.note, theme.dim)
        y = canvas.paragraph(2, y + rows + 1, width - 1, *note)
        draw_talk(canvas, y, width - 1, table.follower)
