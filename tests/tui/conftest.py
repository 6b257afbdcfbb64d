import pytest

from tests.tui.tables import Player, StandIn


@pytest.fixture
def sit(nursery):
    """`client, olga = await sit(record)` puts Olga in seat 1 of that game."""

    async def sit(game, seat=1, settings=None, **room):
        client = StandIn(game, seat, **room)
        return client, await Player.sits(nursery, client, **settings or {})

    return sit
