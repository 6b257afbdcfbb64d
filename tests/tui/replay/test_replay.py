"""The list of games, the replay, the review and the statistics, driven by keys."""

from contextlib import asynccontextmanager
from functools import cache

import pytest
import trio
import trio.testing
from msgspec.structs import replace

from durak_net import i18n
from durak_net.coach.review import wording
from durak_net.engine import Options, Record
from durak_net.store.games import save_game
from durak_net.store.settings import Settings
from durak_net.tui import opener
from durak_net.tui.kit.canvas import Size
from durak_net.tui.kit.shell import Shell, render
from durak_net.tui.kit.theme import Theme
from durak_net.tui.replay.games import GamesScreen
from durak_net.tui.replay.review import ReviewScreen
from durak_net.tui.replay.stats import StatsScreen
from durak_net.tui.replay.stepping import ReplayScreen
from tests.support.archives import ended, save_run
from tests.support.careless import careless_game, story_of
from tests.support.games import game_of, random_game

LONG_NAMES = {seat: f"{seat} Константинопольский" for seat in range(1, 7)}
BLUNDER = Record(
    game_of("trump: H; hand 1: 6C AH; hand 2: 7C; lead: 1; 1 attack 6C; 2 beat 6C 7C"),
    names={1: "Olga", 2: "Ivan"},
    me=1,
)
CARELESS = replace(careless_game(14), names=LONG_NAMES)
careless_story = cache(lambda: story_of(CARELESS, 1))
in_every_language = pytest.mark.parametrize("language", i18n.LANGUAGES)


class Window:
    def __init__(self, shell):
        self.shell = shell

    def __str__(self):
        canvas = self.shell.render()
        assert canvas.cut == []
        return str(canvas)

    def press(self, keys):
        for key in keys.split():
            self.shell.press(key)
        return str(self)

    async def shows(self, text):
        with trio.fail_after(60):
            while text not in str(self):  # noqa: ASYNC110  threads do the work
                await trio.sleep(0.005)
        return str(self)


@asynccontextmanager
async def opened(screen):
    shell = Shell(Settings(pace=0), opener)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(shell.serve, screen)
        await trio.testing.wait_all_tasks_blocked()
        yield Window(shell)
        shell.exit()


def long_game(seats, **rules):
    *_earlier, game = random_game(Options(variant="transfer", deck=52, **rules), seats, seed=3)
    return Record(game, LONG_NAMES, dict.fromkeys(range(2, seats + 1), "medium"), me=1)


async def test_a_game_is_chosen_from_the_list_and_stepped_through():
    save_run("win fool")
    async with opened(GamesScreen()) as window:
        rows = (await window.shows("Ivan")).splitlines()
        assert ("fool" in rows[2], "win" in rows[3]) == (True, True)
        assert "You have the lead." in window.press("down enter")
        assert "You lead 6♣." in window.press("right")
        assert "Ivan is the fool." in window.press("end")
        assert "Ivan takes." in window.press("left")
        assert "move 0 of 2" in window.press("up")
        assert "My games" in window.press("escape")


async def test_a_damaged_or_vanished_file_is_named_in_the_list():
    gone, bad = save_run("win fool")
    bad.write_text("hand 1: 6C 6C\nhand 2: 7C")
    async with opened(GamesScreen()) as window:
        await window.shows(f"Damaged: {bad.name}")
        gone.unlink()
        assert "no such file" in " ".join(window.press("enter").split())
        assert "6C is named twice" in " ".join(window.press("down").split())


async def test_an_empty_list_says_so_and_takes_any_key():
    async with opened(GamesScreen()) as window:
        await window.shows("no saved games yet")
        assert "no saved games yet" in window.press("down enter r end")


async def test_the_other_hands_are_hidden_until_opened_or_until_i_change_seats():
    async with opened(ReplayScreen(BLUNDER)) as window:
        assert "7♣" not in str(window)
        assert "7♣" in window.press("h")
        other_side = window.press("h s")
        assert ("7♣" in other_side, "A♥" in other_side) == (True, False)


async def test_the_review_points_to_the_mistake_and_opens_the_table_there():
    async with opened(ReviewScreen(BLUNDER)) as window:
        review = await window.shows("Better: lead A♥ (100%, proven).")
        assert "Your moves -100" in review and "0%└━━" in review
        assert "“Proven” means" in window.press("?")
        window.press("escape v")
        await window.shows("you get out whatever they do")
        assert "Ivan is the fool." in window.press("end")
        window.press("escape t")
        assert "A♥" in await window.shows("Try another move.")
        window.press("escape")
        table = window.press("enter")
        assert ("move 0 of 2" in table, "Better: lead A♥" in table) == (True, True)
        assert "Review: Olga" in window.press("r")


async def test_playing_on_deals_the_bouts_own_cards():
    async with opened(ReplayScreen(BLUNDER)) as window:
        window.press("end p")
        table = await window.shows("game 1")
        assert ("6♣" in table, "A♥" in table, "Replay" in table) == (True, True, False)


def test_an_unfinished_review_shows_how_far_it_is():
    assert "Thinking: 0%" in str(render([ReviewScreen(BLUNDER)], Size(80, 24), Theme()))


@in_every_language
@pytest.mark.parametrize(("seats", "rules"), [(2, "off"), (6, "off"), (6, "on")])
async def test_every_part_of_a_replay_fits_the_smallest_window(language, seats, rules):
    i18n.set_language(language)
    screen = ReplayScreen(long_game(seats, teams=rules, show_trump=rules))
    frames = screen.playback.frames
    async with opened(screen) as window:
        for at, frame in enumerate(frames):
            if at % 10 == 0 or (frame.position.out and not frame.move):
                screen.playback.go(at)
                assert window.press("h") != window.press("h")


@in_every_language
@pytest.mark.parametrize("size", [Size(80, 24), Size(150, 50)])
async def test_each_moment_of_a_review_fits_with_all_of_its_reason(language, size):
    i18n.set_language(language)
    screen = ReviewScreen(CARELESS)
    screen.story = story = careless_story()
    assert len(story.moments) > 4
    async with opened(screen) as window:
        for _moment in story.moments:
            window.press("down")
            canvas = render([screen], size, Theme())
            reason = str(wording.moment_lines(screen.chosen)[-1])
            assert canvas.cut == [] and reason in " ".join(str(canvas).split())
            window.press("enter")
            window.press("escape")


@in_every_language
async def test_the_list_and_the_statistics_fit_and_cut_no_word_short(language):
    i18n.set_language(language)
    names = tuple(LONG_NAMES.values())[:2]
    save_run("win fool draw second unfinished " * 4, names=names, variant="transfer")
    save_game(ended("win", 30, bots={2: "medium"}))
    save_game(ended("win", 31, me=None))
    async with opened(GamesScreen()) as window:
        rows = await window.shows("2026-")
        for result in ("win", "fool", "draw", "2nd place", "unfinished", "hosted"):
            assert f" {i18n.pgettext('result', result)} " in rows
        window.shell.push(StatsScreen())
        pages = await window.shows(i18n._("All your games"))
        pages += "".join(window.press("space") for _page in range(3))
        for title in ("By variant", "By table size", "By opponent", "Others, without you"):
            assert i18n._(title) in pages


@in_every_language
async def test_team_games_fit_the_list_and_stand_apart_in_the_statistics(language):
    i18n.set_language(language)
    save_game(replace(long_game(6, teams="on"), date="2026-01-01T10:00:00+00:00"))
    async with opened(GamesScreen()) as window:
        await window.shows("2026-")
        window.shell.push(StatsScreen())
        await window.shows(i18n._("Team games"))
