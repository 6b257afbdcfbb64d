import pytest

from durak_net import i18n
from durak_net.coach.guide.rules import Example, guide
from durak_net.engine import Options
from durak_net.tui.kit.theme import Theme
from durak_net.tui.learn.guide import GuideScreen
from tests.tui.tables import Player


def top_row(player):
    return player.screen.split("\n")[2].strip(" ─")


@pytest.mark.parametrize("language", i18n.LANGUAGES)
@pytest.mark.parametrize("options", [None, Options(throwers="neighbours")])
async def test_every_word_of_the_guide_fits_the_smallest_screen(nursery, language, options):
    i18n.set_language(language)
    screen = GuideScreen(options)
    player = await Player.opens(nursery, screen)
    assert player.shell.render().cut == []
    words = " ".join(str(screen.page(76, Theme())).split())
    for section in guide(options):
        for block in section.blocks:
            assert (block.caption if isinstance(block, Example) else block.text) in words


async def test_left_and_right_go_from_topic_to_topic(nursery):
    player = await Player.opens(nursery, GuideScreen())
    assert top_row(player) == "The aim and the deal"
    await player.presses("right right")
    assert top_row(player) == "Throwing in"
    await player.presses("down down left left")
    assert top_row(player) == "Beating a card"
    await player.presses("end")
    assert "100%" in player.screen


async def test_it_opens_at_a_topic_and_draws_its_cards(nursery):
    player = await Player.opens(nursery, GuideScreen(topic="beating"))
    assert top_row(player) == "Beating a card"
    rows = player.screen.split("\n")
    y = next(y for y, row in enumerate(rows) if "│Q♣" in row)
    ticked = [rows[y][x - 1 : x + 1] for x, char in enumerate(rows[y + 3]) if char == "✓"]
    assert ticked == ["Q♣", "6♥"]


def test_with_an_ascii_theme_the_page_is_ascii():
    assert str(GuideScreen().page(76, Theme(ascii_only=True))).isascii()
