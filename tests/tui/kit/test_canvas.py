import pytest
from hypothesis import given
from hypothesis import strategies as st

from durak_net.text import cells
from durak_net.tui.kit.canvas import Canvas, Size, Styled, newest, wrap
from durak_net.tui.kit.theme import Theme


def blank(width=10, height=2, **theme):
    return Canvas(Size(width, height), Theme(**theme))


def test_text_that_does_not_fit_is_cut_visibly_and_noted():
    canvas = blank()
    canvas.put(4, 0, "seven of clubs")
    canvas.put(0, 5, "off the page")
    assert str(canvas) == "    seven…\n"
    assert canvas.cut == ["seven of clubs", "off the page"]


def test_covering_half_of_a_wide_character_removes_the_other_half():
    canvas = blank()
    canvas.put(0, 0, "山田太郎")
    canvas.put(1, 0, "ab")
    assert str(canvas) == " ab 太郎\n"


@given(st.lists(st.tuples(st.integers(-2, 12), st.text())))
def test_any_text_leaves_a_row_printable_and_as_wide_as_before(writes):
    canvas = blank()
    for x, text in writes:
        canvas.put(x, 0, text)
    row = "".join(canvas.chars[0])
    assert row.isprintable()
    assert cells(row) == len(canvas.chars[0]) == 10


@given(st.text("ab 山", max_size=40), st.integers(2, 12))
def test_wrapping_loses_nothing_but_spaces(text, width):
    lines = wrap(text, width)
    assert max(map(cells, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


@pytest.mark.parametrize(
    ("rows", "shown"),
    [(1, ["Ivan: one…"]), (2, ["Ivan: one", "two"]), (3, ["hi", "Ivan: one", "two"])],
)
def test_the_newest_message_keeps_its_start(rows, shown):
    assert [
        line.text for line in newest([Styled("hi"), Styled("Ivan: one two")], 10, rows)
    ] == shown


@pytest.mark.parametrize("length", [8, 30])
@pytest.mark.parametrize("rows", [1, 2])
def test_one_long_word_is_shown_beside_or_under_its_name(length, rows):
    assert "aaa" in newest([Styled("Ivan: " + "a" * length)], 10, rows)[-1].text


def test_composed_emoji_are_drawn_simply():
    canvas = blank()
    assert canvas.put(0, 0, "🤷\u200d♀\ufe0f👍🏽❤\ufe0f1\ufe0f\u20e3|") == 7
    assert str(canvas) == "🤷👍❤1|\n"


def test_clicks_move_with_a_pasted_canvas():
    clicks, small, large = [], blank(3, 3), blank(10, 5)
    small.on_click(1, 2, 1, 1, lambda: clicks.append("hit"))
    large.paste(small, 4, 1, range(1, 3))
    large.click(1, 2)
    assert not clicks
    large.click(5, 2)
    assert clicks == ["hit"]
