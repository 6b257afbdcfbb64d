"""The evening's tally, for everybody who has played: seated, watching or gone."""

from collections.abc import Iterator

from durak_net.i18n import _, pgettext
from durak_net.text import cells
from durak_net.tui.kit.canvas import Canvas, Size, Styled, shorten
from durak_net.tui.kit.pager import PagerScreen
from durak_net.tui.kit.theme import Theme
from durak_net.tui.table.visit import Visit
from durak_net.wire.room import Seat, Standing, Tally

WIDTH = 76
_NAME_COLUMN = 12


def standings(visit: Visit, theme: Theme, *, teams: bool) -> Canvas:
    """Of the team games, or of the others. After a game the seats stand in their order out."""
    room, players = visit.update.room, list(_players(visit, theme))
    heads = [pgettext("tally", "games"), pgettext("tally", "wins"), pgettext("tally", "fool")]
    if any(player.tally.epaulettes for player in room.standings):
        heads.append(pgettext("tally", "epaulettes"))
    ends = [WIDTH - sum(cells(h) + 2 for h in heads[n + 1 :]) for n in range(len(heads))]
    canvas = Canvas(Size(WIDTH, 1 + len(players)), theme)
    canvas.put(_NAME_COLUMN, 0, _("In teams") * teams, theme.dim)
    for end, head in zip(ends, heads, strict=True):
        canvas.right(end, 0, head, theme.dim)
    for y, (place, player) in enumerate(players, 1):
        style = theme.strong if player.person == visit.update.you.person else ""
        canvas.put(0, y, *place, _NAME_COLUMN - 1)
        x = canvas.put(_NAME_COLUMN, y, shorten(player.name, 20), style) + 1
        tag = _tag(visit, player, theme)
        canvas.put(x, y, shorten(tag.text, ends[0] - 4 - x), tag.style)
        for end, count in zip(ends, _counts(player.tally, teams), strict=False):
            canvas.right(end, y, str(count), style)
    return canvas


def _players(visit: Visit, theme: Theme) -> Iterator[tuple[Styled, Seat | Standing]]:
    room, view = visit.update.room, visit.update.view
    outcome, out = (view.outcome, view.out) if view and view.outcome else (None, ())
    fools, winners = (outcome.fools, outcome.winners) if outcome else ((), ())
    order = [*out, *(seat for seat in range(1, len(room.seats) + 1) if seat not in out)]
    for place, seat in enumerate(sorted(order, key=lambda seat: seat in fools), 1):
        if seat in fools:
            yield Styled(pgettext("role", "the fool"), theme.bad), room.seat(seat)
        elif seat in winners:
            yield Styled(pgettext("role", "winner"), theme.good), room.seat(seat)
        elif outcome and outcome.score(seat) < 1:
            yield Styled(pgettext("result", "draw")), room.seat(seat)
        else:
            yield Styled(f"{place}." * (seat in out)), room.seat(seat)
    for player in sorted(room.unseated, key=lambda player: player.status == "bot"):
        yield Styled(""), player


def _tag(visit: Visit, player: Seat | Standing, theme: Theme) -> Styled:
    if isinstance(player, Standing):
        tags = {"watching": _("watches"), "gone": pgettext("tally", "gone"), "bot": _("bot")}
        return Styled(tags[player.status], theme.dim)
    if player.ready:
        return Styled("✓ " + _("again"), theme.good)
    return Styled(visit.follower.tag(player), theme.dim)


def _counts(tally: Tally, teams: bool) -> tuple[int, ...]:
    if teams:
        return tally.team_games, tally.team_wins, tally.team_fools, tally.epaulettes
    return tally.games, tally.wins, tally.fools, tally.epaulettes


class StandingsScreen(PagerScreen):
    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def title(self) -> str:
        return _("Standings")

    def page(self, width: int, theme: Theme) -> Canvas:
        tallies = [player.tally for player in self._visit.update.room.standings]
        kinds = [teams for teams in (False, True) if any(_counts(t, teams)[0] for t in tallies)]
        tables = [standings(self._visit, theme, teams=teams) for teams in kinds or [False]]
        page = Canvas(Size(WIDTH, sum(table.height + 1 for table in tables) - 1), theme)
        for index, table in enumerate(tables):
            page.paste(table, 0, index * (table.height + 1))
        return page
