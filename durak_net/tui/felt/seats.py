"""The other players, along the top of the table, clockwise from the viewer's left."""

from collections.abc import Sequence

from durak_net.engine.cards import trumps_last
from durak_net.engine.moves import Kind, Move
from durak_net.i18n import _, pgettext
from durak_net.text import cells
from durak_net.tui.felt.cards import draw_chip
from durak_net.tui.felt.scene import Scene
from durak_net.tui.kit.canvas import Canvas, Styled, shorten
from durak_net.words.cards import card_text
from durak_net.words.moves import move_word

PARTNER = "◆"
_WIDE_SLOT = 39
_MOST_BACKS = 12


def draw_seats(canvas: Canvas, y: int, scene: Scene) -> int:
    """Returns the row after them."""
    seats = _others(scene)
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


def draw_plates(canvas: Canvas, y: int, scene: Scene) -> None:
    """With teams, on the felt's edge in front of each seat: its side, or whose place it plays."""
    view, seats = scene.view, _others(scene)
    slot = canvas.width // len(seats)
    for index, seat in enumerate(seats):
        plate = place_of(scene, seat, slot - 2)
        if not plate and seat in view.partners_of(view.seat):
            plate = f"{PARTNER} " + _("partner")
        elif not plate and not view.seat and view.partners_of(seat):
            plate = team_name(seat)
        if plate:
            canvas.centre(y, f" {plate} ", canvas.theme.on_felt, index * slot, slot)


def team_name(seat: int) -> str:
    return _("team {number}").format(number=2 - seat % 2)


def place_of(scene: Scene, seat: int, width: int) -> str:
    """Whose place the seat attacks or defends from, unless it is its own."""
    view, place = scene.view, scene.view.defending_place
    if not place or not view.places or scene.finished or seat not in (view.attacker, view.defender):
        return ""
    if seat == view.attacker:
        place = (place - 2) % len(view.places) + 1
    if place not in view.plays_for(seat):
        return ""
    return shorten(pgettext("place", "for {name}").format(name=scene.names[place - 1]), width)


def name_of(canvas: Canvas, scene: Scene, seat: int, width: int) -> Styled:
    """The name, with an arrow and the countdown while the game waits for that seat."""
    view, name, style = scene.view, scene.names[seat - 1], canvas.theme.strong
    if seat in view.partners_of(view.seat):
        name, style = f"{PARTNER} {name}", canvas.theme.good
    if seat not in view.waiting or scene.finished:
        return Styled(shorten(name, width), style)
    clock = f" {scene.clocks[seat]}" if seat in scene.clocks else ""
    return Styled(f"▶ {shorten(name, width - 3 - len(clock))}{clock} ", canvas.theme.urgent)


def role_of(canvas: Canvas, scene: Scene, seat: int) -> Styled:
    view, theme, bout = scene.view, canvas.theme, scene.finished
    if view.outcome and seat in view.outcome.fools:
        return Styled(pgettext("role", "the fool"), theme.bad)
    if seat in (view.outcome.winners if view.outcome else (view.winner,)):
        return Styled(pgettext("role", "winner"), theme.good)
    if seat in view.out:
        return Styled(pgettext("role", "out"), theme.good)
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
    return move_word(Move(seat, Kind.PASS), scene.view) if passed else ""


def shown_by(canvas: Canvas, scene: Scene, seat: int) -> Styled:
    """The trump that this seat has shown in this bout, face up."""
    card = scene.view.shown_trump
    if not card or seat != scene.view.shown_by:
        return Styled("")
    return Styled(f"[{card_text(card, canvas.theme.ascii)}]", canvas.theme.face(card.suit, "lit"))


def bot_tag(level: str) -> str:
    """`level` is already in the reader's language."""
    return _("bot, {level}").format(level=level)


def _others(scene: Scene) -> Sequence[int]:
    count, me = len(scene.view.counts), scene.view.seat
    return [(me + step) % count + 1 for step in range(count - 1)] if me else range(1, count + 1)


def _fan(canvas: Canvas, scene: Scene, seat: int, width: int) -> list[Styled]:
    """The seat's cards, how many they are, and whether it has passed; or who has its place."""
    view, theme = scene.view, canvas.theme
    if seat in view.out:
        player = f"→ {scene.names[view.places[seat - 1] - 1]}" if view.places else ""
        return [Styled(shorten(player, width), theme.dim)]
    count, shown = view.counts[seat - 1], shown_by(canvas, scene, seat)
    rest = [shown, Styled(str(count), theme.strong), Styled(pass_of(scene, seat), theme.dim)]
    room = width - sum(cells(part.text) + 1 for part in rest if part.text)
    return [Styled("▒" * min(count - bool(shown.text), _MOST_BACKS, room), theme.back), *rest]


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
        x = (
            draw_chip(canvas, x, y, card, "lit" if card is scene.view.shown_trump else "plain")
            + gap
        )
    return y + 1
