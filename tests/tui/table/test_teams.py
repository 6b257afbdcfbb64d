"""Who plays with whom, and for whom."""

TEAMS = "teams: on; trump: H; hand 1: 6S 9S; hand 2: 7C KD; hand 3: 8C 9D; hand 4: 7D AS; lead: "


async def test_the_partner_is_marked_without_colour(sit, autojump_clock):
    _client, olga = await sit(TEAMS + "1", settings={"theme": "no-colour"})
    rows = olga.screen.split("\n")
    assert "Teams" in rows[0]
    assert rows[1].split() == ["Ivan", "◆", "Petro", "Anna"]
    assert abs(rows[5].index("◆ partner") - rows[1].index("◆")) < 3


async def test_a_watcher_sees_both_sides(sit, autojump_clock):
    _client, watcher = await sit(TEAMS + "1", None)
    assert watcher.screen.split("\n")[5].split()[1::2] == ["1", "2", "1", "2"]


async def test_a_seat_that_plays_a_partners_place_says_whose(sit, autojump_clock):
    game = TEAMS.replace("8C 9D", "") + "2"
    _client, olga = await sit(game)
    assert "→ Olga" in olga.screen
    assert "Olga · defends · for Petro" in olga.screen
    _client, ivan = await sit(game, 2)
    assert "for Petro" in ivan.screen
    _client, ivan = await sit(game[:-1] + "4", 2)
    assert "for Petro" not in ivan.screen


async def test_throwing_in_at_a_partner_says_why_not(sit, autojump_clock):
    client, olga = await sit(TEAMS.replace("6S", "7S") + "2; 2 attack 7C")
    await olga.presses("enter")
    assert "partner" in olga.screen.split("trumps")[1]
    assert not client.moves
