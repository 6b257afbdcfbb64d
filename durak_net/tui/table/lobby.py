"""The table before a deal: who sits where, the options, and how friends get here."""

from functools import partial

from durak_net.i18n import _
from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Canvas, Styled
from durak_net.tui.kit.menu import GAP, Item, Menu
from durak_net.tui.kit.shell import draw_title
from durak_net.tui.table.chat import draw_talk
from durak_net.tui.table.invitation import draw_invitation, draw_qr
from durak_net.tui.table.menus import TableOptions, configure, read_only, seat_items
from durak_net.tui.table.options import game_items
from durak_net.tui.table.visit import Visit
from durak_net.wire.commands import Start
from durak_net.words.cards import switch_text

_MENU_WIDTH = 48
_BENEATH = 5  # rows for a note and the chat


class LobbyPanel:
    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.menu = Menu(self.items)

    def items(self) -> list[Item]:
        visit, setup = self.visit, self.visit.update.room.setup
        options = game_items(setup, partial(configure, visit))[:3]
        more = Item(_("More options"), lambda: visit.shell.push(TableOptions(visit)))
        if visit.in_control:
            note = _("Bots fill the seats that no person takes.")
            deal = Item(_("Deal the cards"), partial(visit.send, Start()), note=note)
            return [deal, *seat_items(visit), GAP, *options, more]
        hints = Item(_("Hints"), value=switch_text(setup.hints))
        return [*seat_items(visit), GAP, *read_only([*options[1:], hints]), more]

    def actions(self) -> list[Action]:
        return self.menu.actions()

    def draw(self, canvas: Canvas) -> None:
        visit, theme = self.visit, canvas.theme
        room, invitation = visit.update.room, visit.client.invitation
        title = _("Lobby, locked with a password") if room.locked else _("Lobby")
        draw_title(canvas, title, visit.aside())
        # Without colour the code waits for the key that asks for it.
        link = invitation.link if invitation and theme.colour else None
        width = min(draw_qr(canvas, 2, link, _MENU_WIDTH + 2), 72) - 2
        y = 2
        if invitation:
            y = draw_invitation(canvas, 1, width - 1, invitation) + 1
        elif not visit.in_control:
            y = (
                canvas.paragraph(
                    2, y, width, _("The game starts when the host deals."), theme.accent
                )
                + 1
            )
        rows = min(len(self.items()), canvas.height - y - _BENEATH)
        self.menu.draw(canvas, 1, y, width, rows)
        note = visit.alert(theme) or Styled(self.menu.current.note, theme.dim)
        y = canvas.paragraph(2, y + rows + 1, width - 1, *note)
        draw_talk(canvas, y, width - 1, visit.follower)
