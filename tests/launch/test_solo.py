"""A solo table opens its journal late, and must lose nothing by that."""

import pytest
import trio

from durak_net.host.journal_file import journals_of
from durak_net.launch.plans import Solo
from durak_net.launch.sit import sit_down
from durak_net.table.journal import restore
from durak_net.wire.room import Setup

MY_LEAD = Solo(name="Olga", setup=Setup(seats=6), seed=1)


def saved_moves(client):
    """None if there is no journal."""
    for path in journals_of(client.session.keeper.score.table):
        return list(restore(path.read_bytes())[1].moves)
    return None


async def test_an_untouched_deal_is_saved_once_it_has_been_drawn(autojump_clock):
    async with sit_down(MY_LEAD) as client:
        assert saved_moves(client) is None
        await trio.sleep(0.2)
        assert saved_moves(client) == []


async def test_the_quickest_move_is_saved_before_the_player_hears_of_it(mock_clock):
    async with sit_down(MY_LEAD) as client:
        dealt = client.session.update
        client.play(move := dealt.view.legal[0], dealt)
        while client.session.update is dealt:
            await anext(client)
        assert saved_moves(client) == [move]


@pytest.mark.parametrize("says_so", [True, False])
async def test_a_game_that_is_left_at_once_is_saved(mock_clock, says_so):
    async with sit_down(MY_LEAD) as client:
        if says_so:
            client.leave()
            async for _news in client:
                pass
            assert "durak play --resume" in client.ended.text
    assert saved_moves(client) == []
