import pytest

from durak_net import i18n
from durak_net.coach.lessons import wording
from durak_net.coach.lessons.course import COURSE
from durak_net.coach.lessons.progress import Progress
from durak_net.engine import Kind
from durak_net.tui.learn.lessons import LessonsScreen
from tests.support.answers import turns
from tests.tui.tables import Player

READING = 10  # seconds: longer than any run of replies


async def makes(player, move):
    """By keys alone."""
    if not move.cards:
        await player.presses("t" if move.kind is Kind.TAKE else "p")
    else:
        chooser = player.shell.screens[-1].panel.chooser
        steps = chooser.hand.index(move.own[0]) - chooser.hand.index(chooser.cursor)
        await player.presses("right " * (steps % len(chooser.hand)))
        await player.presses("a" if len(move.played) > 1 else "enter")
        if chooser.answer:  # the card has several uses
            await player.presses("right " * chooser.answers.index(move) + "enter")
    await player.waits(READING)


def fitting(player):
    canvas = player.shell.render()
    assert canvas.cut == [], str(canvas)
    return str(canvas)


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_the_whole_course_is_played_by_keys_and_fits_the_screen(
    nursery, autojump_clock, language
):
    i18n.set_language(language)
    player = await Player.opens(nursery, LessonsScreen())
    fitting(player)
    await player.presses("enter")
    for lesson, number in list(Progress().route(COURSE[0])):
        await player.waits(READING)
        assert wording.heading(lesson, number) in fitting(player)
        for right, wrong in turns(lesson.exercises[number]):
            for move in wrong[-2:]:
                await makes(player, move)
                assert i18n._("Try again.").split()[-1] in fitting(player)
            await makes(player, right)
            fitting(player)
        await player.presses("enter")
    assert fitting(player).count(i18n._("finished") + "\n") == len(COURSE)
    assert Progress().next_lesson() is None


async def test_an_illegal_card_is_explained_beside_the_task(nursery, autojump_clock):
    player = await Player.opens(nursery, LessonsScreen(COURSE[1]))
    await player.presses("right enter")
    assert "That card is too low" in player.screen
    assert "Now you defend." in player.screen


async def test_the_replies_come_one_by_one(nursery, autojump_clock):
    player = await Player.opens(nursery, LessonsScreen())
    await player.presses("enter enter")
    assert "Learner leads 6♣." in player.screen
    assert "10♣" not in player.screen
    await player.waits(READING)
    assert "Olga beats 6♣ with 10♣." in player.screen


async def test_leaving_asks_nothing_and_the_list_shows_where_i_stopped(nursery, autojump_clock):
    player = await Player.opens(nursery, LessonsScreen(COURSE[2]))
    ((right, _wrong),) = turns(COURSE[2].exercises[0])
    await makes(player, right)
    await player.presses("escape")
    assert "▶ 3. Trumps    1 of 2 solved" in player.screen
    again = await Player.opens(nursery, LessonsScreen())
    await again.presses("enter")
    assert "Lesson 3: Trumps (2 of 2)" in again.screen


async def test_the_guide_opens_from_a_lesson_with_its_options(nursery, autojump_clock):
    player = await Player.opens(nursery, LessonsScreen(COURSE[6]))
    await player.presses("?")
    assert "Variant: transfer" in player.screen
    await player.presses("escape")
    assert "Lesson 7" in player.screen


async def test_a_damaged_progress_file_is_named(nursery, home):
    home.mkdir()
    (home / "lessons.json").write_text("?")
    player = await Player.opens(nursery, LessonsScreen())
    assert "Progress is not being saved" in fitting(player)
