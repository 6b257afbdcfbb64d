"""The other players, along the top of the table, clockwise from the viewer's left."""

from durak_net.engine.cards import trumps_last
from durak_net.i18n import _, pgettext
from durak_net.text import cells
from durak_net.tui.felt.cards import draw_chip
from durak_net.tui.felt.scene import Scene
from durak_net.tui.kit.canvas import Canvas, Styled, shorten

_WIDE_SLOT = 39
_MOST_BACKS = 12


def draw_seats(canvas: Canvas, y: int, scene: Scene) -> int:
    """Returns the row after them."""
    count, me = len(scene.view.counts), scene.view.seat
    seats = [(me + step) % count + 1 for step in range(count - 1)] if me else range(1, count + 1)
    if scene.hands:
        for seat in seats:
            y = _draw_open(canvas, y, scene, seat)
        return y
    slot = canvas.width // len(seats)
    wide = slot >= _WIDE_SLOT
    for index, seat in enumerate(seats):
        tag = Styled(scene.tags.get(seat, ""), canvas.theme.dim)
        name = name_of(canvas, scene, seat, slot - 1 - wide * (cells(tag.text) + 2))
        fan, role = _fan(canvas, scene, seat, slot - 1), role_of(canvas, scene, seat)
        rows = [[name, tag], [role, *fan]] if wide else [[name], [tag], fan, [role]]
        for row, parts in enumerate(rows, y):
            _draw_centred(canvas, index * slot, row, slot, parts)
    return y + (2 if wide else 4)


def name_of(canvas: Canvas, scene: Scene, seat: int, width: int) -> Styled:
    """The name, with an arrow and the countdown while the game waits for that seat."""
    name = scene.names[seat - 1]
    if seat not in scene.view.waiting or scene.finished:
        return Styled(shorten(name, width), canvas.theme.strong)
    clock = f" {scene.clocks[seat]}" if seat in scene.clocks else ""
    return Styled(f"▶ {shorten(name, width - 3 - len(clock))}{clock} ", canvas.theme.urgent)


def role_of(canvas: Canvas, scene: Scene, seat: int) -> Styled:
    view, theme, bout = scene.view, canvas.theme, scene.finished
    if seat == view.fool:
        return Styled(pgettext("role", "the fool"), theme.bad)
    if seat in view.out:
        return Styled(
            pgettext("role", "winner") if seat == view.winner else pgettext("role", "out"),
            theme.good,
        )
    if view.over:
        return Styled("")
    if seat == (bout.defender if bout else view.defender):
        if bout.taken if bout else view.taking:
            return Styled(pgettext("role", "takes"), theme.bad)
        return Styled(pgettext("role", "defends"), theme.accent)
    attacks = seat == view.attacker and not bout
    return Styled(pgettext("role", "attacks") * attacks, theme.bad)


def pass_of(scene: Scene, seat: int) -> str:
    passed = seat in scene.view.passed and not scene.finished
    return pgettext("role", "passes") * passed


def bot_tag(level: str) -> str:
    """`level` is already in the reader's language."""
    return _("bot, {level}").format(level=level)


def _fan(canvas: Canvas, scene: Scene, seat: int, width: int) -> list[Styled]:
    """The backs of the cards, how many they are, and whether the seat has passed."""
    if seat in scene.view.out:
        return []
    count, passed = scene.view.counts[seat - 1], pass_of(scene, seat)
    backs = "▒" * min(count, _MOST_BACKS, width - cells(f" {count} {passed}"))
    theme = canvas.theme
    return [Styled(backs, theme.back), Styled(str(count), theme.strong), Styled(passed, theme.dim)]


def _draw_centred(canvas: Canvas, x: int, y: int, width: int, parts: list[Styled]) -> None:
    parts = [part for part in parts if part.text]
    end = x + width
    x += max(0, (width + 1 - sum(cells(part.text) + 1 for part in parts)) // 2)
    for part in parts:
        x = canvas.put(x, y, *part, end - x) + 1


def _draw_open(canvas: Canvas, y: int, scene: Scene, seat: int) -> int:
    assert scene.hands
    canvas.put(1, y, *name_of(canvas, scene, seat, 14))
    role = role_of(canvas, scene, seat)
    canvas.put(16, y, pass_of(scene, seat) or role.text, role.style, 13)
    hand = trumps_last(scene.hands[seat - 1], scene.view.trump)
    x = left = 30
    gap = sum(len(card) + 1 for card in hand) <= canvas.width - left
    for card in hand:
        if x + len(card) > canvas.width:
            x, y = 1, y + 1
        x = draw_chip(canvas, x, y, card) + gap
    return y + 1
