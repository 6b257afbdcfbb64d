"""The review's chart: a bar for each choice, as high as the chance of not being the fool."""

from durak_net.coach.review.choices import Choice, Review
from durak_net.i18n import _
from durak_net.tui.kit.canvas import Canvas

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LEFT = 8  # room for the scale
_WIDEST_BAR = 6


def draw_chart(
    canvas: Canvas, review: Review, mistakes: list[Choice], width: int, rows: range
) -> None:
    """The rows hold a heading, the bars, the axis, the mistakes' numbers and a key."""
    theme = canvas.theme
    bars, axis = rows[1:-3], rows[-3]
    canvas.put(2, rows[0], _("The chance of not being the fool, after each choice"), theme.dim)
    scale = {bars[0]: "100%┤", bars[len(bars) // 2]: "50%┤", axis: "0%└"}
    for y in (*bars, axis):
        canvas.right(_LEFT, y, scale.get(y, "│"), theme.dim)

    room, count = width + 2 - _LEFT, len(review.turns)
    columns = min(room, count * _WIDEST_BAR)
    columns -= columns % count if columns >= count else 0  # bars of equal width
    canvas.put(_LEFT, axis, "─" * columns, theme.dim)
    for column in range(columns):
        first = column * count // columns
        sharing = review.choices[first : max(first + 1, (column + 1) * count // columns)]
        if not sharing:
            break
        choice = max(sharing, key=lambda choice: choice.cost)
        _draw_bar(canvas, _LEFT + column, bars, choice, choice in mistakes)
    x = 0
    for number, choice in enumerate(mistakes, 1):
        # Numbers that would share a column stand side by side.
        x = max(x, _LEFT + review.choices.index(choice) * columns // count)
        x = min(x, _LEFT + room - 1 - (len(mistakes) - number))
        x = canvas.put(x, axis + 1, str(number), theme.bad)

    x = 2
    for sign, style, meaning in (
        ("─", theme.accent, _("estimated")),
        ("━", theme.good, _("proven")),
        ("░", theme.bad, _("lost by a mistake")),
    ):
        x = canvas.put(canvas.put(x, rows[-1], sign * 2, style) + 1, rows[-1], meaning) + 3


def _draw_bar(canvas: Canvas, x: int, rows: range, choice: Choice, mistake: bool) -> None:
    theme, played = canvas.theme, choice.played
    style = theme.good if played.proven else theme.accent
    eighths = round(played.chance * len(rows) * 8)
    lost_up_to = max(round(choice.best.chance * len(rows)), -(-eighths // 8) + 1) if mistake else 0
    for level, y in enumerate(reversed(rows)):
        if (filled := min(8, eighths - level * 8)) > 0:
            canvas.put(x, y, _EIGHTHS[filled], style)
        elif level < lost_up_to:
            canvas.put(x, y, "░", theme.bad)
    canvas.put(x, rows.stop, "━" if played.proven else "─", style)
