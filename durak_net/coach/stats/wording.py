"""The statistics and the list of games in words: as a table, or as sentences to be read aloud."""

from datetime import datetime
from typing import NamedTuple

from durak_net.coach.stats.archive import Archive
from durak_net.coach.stats.counts import Score, Stats, Streak, Trend, count_up
from durak_net.i18n import _, ngettext, pgettext
from durak_net.store.summaries import Summary
from durak_net.text import cells, clip
from durak_net.words.cards import value_name

_MOST_PEOPLE = 20
_LABEL, _COLUMN = 28, 14


class Row(NamedTuple):
    text: str = ""
    heading: bool = False


def stats_lines(archive: Archive, *, table: bool, ascii_only: bool = False) -> list[Row]:
    """Team games stand apart: half of the table loses each of them."""
    alone, teams = (
        count_up([saved.game for saved in archive.games if saved.game.teams == with_teams])
        for with_teams in (False, True)
    )
    title = _("Games without teams") if teams.total.games else _("All your games")
    lines = _part(alone, title, table, ascii_only)
    if team_lines := _part(teams, _("Team games"), table, ascii_only):
        lines += [Row(), Row(_("Team games").upper(), heading=True), *team_lines]
    if not alone.total.games + teams.total.games:
        lines.insert(0, Row(_("You have no finished games yet. Play one, and it is counted here.")))
    if count := alone.unfinished + teams.unfinished:
        lines += [Row(), Row(_("Unfinished games, not counted: {count}.").format(count=count))]
    return lines if lines[0].text else lines[1:]


def _part(stats: Stats, title: str, table: bool, ascii_only: bool) -> list[Row]:
    row = _table_row if table else _sentence_row
    lines = []
    if stats.total.games:
        lines += [Row(_table_head(), heading=True)] if table else []
        lines += [Row(row(title, stats.total)), Row()]
        lines += map(Row, _streaks(stats) + _trend(stats.trend, table, ascii_only))
    for heading, scores in _sections(stats):
        lines += [Row(), Row(_table_head(heading) if table else heading, heading=True)]
        lines += [Row(row("  " + label, scores[label])) for label in list(scores)[:_MOST_PEOPLE]]
        if (more := len(scores) - _MOST_PEOPLE) > 0:
            lines += [Row("  " + _("And more: {count}.").format(count=more))]
    return lines


def damage_lines(archive: Archive) -> list[str]:
    return [_("Skipped: {fault}").format(fault=fault) for fault in archive.damaged.values()]


def reading_text(done: int, total: int) -> str:
    return _("Reading the records: {done} of {total}.").format(done=done, total=total)


def game_date(game: Summary) -> str:
    return f"{datetime.fromtimestamp(game.time):%Y-%m-%d %H:%M}" if game.time else _("no date")


def outcome(game: Summary) -> str:
    end, me = game.outcome, game.me
    if end is None:
        return pgettext("result", "unfinished")
    if me is None:
        return pgettext("result", "hosted")
    if me in end.winners:
        return pgettext("result", "team win") if game.teams else pgettext("result", "win")
    if me in end.fools:
        return pgettext("result", "team loss") if game.teams else pgettext("result", "fool")
    if end.score(me) < 1:
        return pgettext("result", "draw")
    return (
        pgettext("result", "2nd place"),
        pgettext("result", "3rd place"),
        pgettext("result", "4th place"),
        pgettext("result", "5th place"),
    )[game.out.index(me) - 1]


def company(game: Summary) -> str:
    """The others at the table, people first."""
    seats = [seat for seat in range(len(game.names)) if seat + 1 != game.me]
    return ", ".join(
        seat_name(game.names[seat], seat + 1)
        for seat in sorted(seats, key=lambda seat: bool(game.bots[seat]))
    )


def seat_name(name: str | None, seat: int) -> str:
    return clip(name, 20) if name else _("Seat {seat}").format(seat=seat)


def padded(text: str, width: int) -> str:
    text = clip(text, width)
    return text + " " * (width - cells(text))


def _sections(stats: Stats) -> list[tuple[str, dict[str, Score]]]:
    sizes = {
        ngettext("{count} seat", "{count} seats", size).format(count=size): score
        for size, score in stats.by_size.items()
    }
    sections = [
        (_("By variant"), {value_name(key): score for key, score in stats.by_variant.items()}),
        (_("By table size"), sizes),
        (_("By bot level"), {value_name(key): score for key, score in stats.by_level.items()}),
        (_("By partner"), stats.by_partner),
        (_("By opponent"), stats.by_opponent),
        (_("Others, without you"), stats.hosted),
    ]
    return [(title, scores) for title, scores in sections if scores]


def _table_head(title: str = "") -> str:
    heads = (pgettext("column", "Games"), pgettext("column", "Wins"), pgettext("column", "Fool"))
    return padded(title, _LABEL) + "".join(head.rjust(_COLUMN) for head in heads)


def _table_row(label: str, score: Score) -> str:
    shares = [f"{count} {count / score.games:4.0%}" for count in (score.wins, score.fools)]
    return padded(label, _LABEL) + "".join(f"{n:>{_COLUMN}}" for n in (score.games, *shares))


def _sentence_row(label: str, score: Score) -> str:
    return _("{group}: games {games}, wins {wins}, times the fool {fools}.").format(
        group=label,
        games=score.games,
        wins=f"{score.wins} ({score.wins / score.games:.0%})",
        fools=f"{score.fools} ({score.fools / score.games:.0%})",
    )


def _streaks(stats: Stats) -> list[str]:
    told: list[tuple[str, Streak]] = [
        (_("Wins in a row: {now} now, {longest} at most."), stats.winning),
        (_("Games in a row without being the fool: {now} now, {longest} at most."), stats.escaping),
        (_("Times the fool in a row: {now} now, {longest} at most."), stats.losing),
    ]
    lines = [sentence.format(now=run.now, longest=run.longest) for sentence, run in told]
    if stats.epaulettes_hung or stats.epaulettes_worn:
        epaulettes = _("Epaulettes: {hung} hung on others, {worn} worn.")
        lines.append(epaulettes.format(hung=stats.epaulettes_hung, worn=stats.epaulettes_worn))
    return lines + ([_("Draws: {count}.").format(count=stats.draws)] if stats.draws else [])


def _trend(trend: Trend | None, drawn: bool, ascii_only: bool) -> list[str]:
    if trend is None:
        return [_("A trend is shown from your tenth game on.")]
    sentence = _(
        "Trend: the fool in {lately} of the last {games}, and {before} of the {games} before."
    )
    lines = [
        sentence.format(lately=trend.fools_lately, before=trend.fools_before, games=trend.games)
    ]
    if drawn and len(trend.escapes) > 2:
        bars = "_.:-=+*#" if ascii_only else "▁▂▃▄▅▆▇█"
        chart = "".join(bars[round(share * (len(bars) - 1))] for share in trend.escapes)
        lines.append(
            _("Not the fool, from your first game to your last: {chart}").format(chart=chart)
        )
    return lines
