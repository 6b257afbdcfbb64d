from functools import partial

import trio

from durak_net.tui.kit.actions import Action
from durak_net.tui.kit.canvas import Styled
from durak_net.tui.kit.menu import GAP, Item, MenuScreen
from durak_net.tui.kit.pager import PagerScreen, text_page
from durak_net.tui.kit.shell import Screen
from tests.tui.tables import Player


class Busy(Screen):
    running = 0

    async def live(self):
        self.running += 1
        try:
            await trio.sleep_forever()
        finally:
            self.running -= 1

    def actions(self):
        return [
            Action("s", "spawn", partial(self.spawn, self.live)),
            Action("x", "x" * 70, print, optional=True),
            self.back(),
        ]


async def test_a_screens_tasks_end_with_it_even_if_keys_come_before_it_has_started(nursery):
    olga, busy = await Player.opens(nursery, Screen()), Busy()
    olga.shell.push(busy)
    await olga.presses("s")
    assert busy.running == 2
    await olga.presses("escape")
    assert busy.running == 0


async def test_a_full_hint_bar_drops_optional_hints_and_keeps_the_way_out(nursery):
    olga = await Player.opens(nursery, Busy())
    assert olga.screen.endswith("\n S spawn   Esc back")


async def test_a_long_menu_scrolls_and_skips_its_gaps(nursery):
    chosen = []

    class Long(MenuScreen):
        def items(self):
            return [GAP, *(Item(f"row {n}", partial(chosen.append, n)) for n in range(100)), GAP]

    olga = await Player.opens(nursery, Long())
    await olga.presses("enter up enter pageup enter")
    assert "▶ row 89" in olga.screen
    await olga.clicks("row 92")
    assert chosen == [0, 99, 89, 92]


async def test_a_pager_stops_at_both_ends(nursery):
    class Long(PagerScreen):
        def page(self, width, theme):
            return text_page([Styled(f"line {n}.") for n in range(100)], width, theme)

    olga = await Player.opens(nursery, Long())
    await olga.presses("up down")
    assert "line 0." not in olga.screen
    await olga.presses("end down up")
    assert "line 98." in olga.screen
    assert "line 99." not in olga.screen
