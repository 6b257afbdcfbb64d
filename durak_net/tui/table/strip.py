"""The top row of whatever covers the table: that it is your move, and what was last said."""

from durak_net.i18n import _
from durak_net.text import cells
from durak_net.tui.kit.canvas import Canvas, shorten
from durak_net.tui.table.chat import ChatBox
from durak_net.tui.table.visit import Visit
from durak_net.wire.host_messages import Dealt, GameEnded, Notice, Said, Update
from durak_net.words.narration import narrate


class Strip:
    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self.text = ""

    def follow(self, update: Update) -> None:
        table = self._visit.screen
        if not table.above or isinstance(table.above[-1], ChatBox):
            return
        for event in update.events:
            if isinstance(event, Dealt):
                self.text = _("Game {number} has begun.").format(number=update.room.game)
            elif isinstance(event, Said | Notice | GameEnded):
                self.text = " ".join(narrate(event, update, table.shell.settings.ascii))
                self._visit.follower.unread += isinstance(event, Said) and table.hidden

    def clear(self) -> None:
        """The table is in view again. One line of chat has been read here."""
        if self.text and self._visit.follower.unread == 1:
            self._visit.follower.unread = 0
        self.text = ""

    def draw(self, canvas: Canvas) -> None:
        visit, theme, x = self._visit, canvas.theme, 0
        if call := visit.link_trouble() or _("Your move") * visit.update.my_move:
            x = canvas.put(0, 0, f" ▶ {call} ", theme.urgent)
        if self.text:
            x = canvas.put(x, 0, f" {shorten(self.text, canvas.width - x - 2)} ", theme.selected)
        if x:
            rest_of_title = "".join(canvas.chars[0][x:]).split("  ")[0]
            canvas.put(x, 0, " " * cells(rest_of_title))
            canvas.on_click(0, 0, x, 1, visit.screen.above[0].close)
