"""Leaving a table, and the question that comes first where that costs something."""

from functools import partial

from durak_net.i18n import _
from durak_net.tui.kit.dialogs import Dialog
from durak_net.tui.kit.menu import Item
from durak_net.tui.table.visit import Visit


class LeaveDialog(Dialog):
    def __init__(self, visit: Visit) -> None:
        stay = Item(_("Stay"), lambda: None, key="n")
        super().__init__(cost_of_leaving(visit), [stay, Item(_("Leave"), visit.leave, key="y")])


def ask_to_leave(visit: Visit) -> None:
    if cost_of_leaving(visit):
        visit.shell.push(LeaveDialog(visit))
    else:
        visit.leave()


def leave_item(visit: Visit) -> Item:
    return Item(_("Leave the table"), partial(ask_to_leave, visit), key="q")


def cost_of_leaving(visit: Visit) -> str:
    room, view = visit.update.room, visit.update.view
    live = room.phase == "playing"
    people = sum(seat.person is not None for seat in room.seats) + len(room.watchers)
    if visit.coaching:
        return ""
    if visit.client.solo:
        question = _("Leave this game?") * live
    elif visit.client.invitation:
        question = _("Leaving closes the table for everyone.") * (live or people > 1)
    else:
        holds_cards = live and bool(view and view.seat and view.seat not in view.out)
        question = _("If you leave, a bot finishes your game.") * holds_cards
    saved = _("You can resume the game from the start menu.") * (live and visit.resumable)
    return f"{question} {saved}".strip()
