"""The review on a phone: who gets one, what it says, and stepping through it."""

import msgspec
import pytest
import trio
from playwright.sync_api import expect

from durak_net import i18n
from durak_net.coach.review import wording
from durak_net.coach.review.choices import Review, weigh
from durak_net.coach.review.playback import Playback
from durak_net.engine import Options, Record
from durak_net.web.review import reviewer, worker
from durak_net.web.review.reviewer import Reviewer
from durak_net.wire.host_messages import GameRecord
from tests.support.games import random_game
from tests.support.processes import Durak
from tests.web.node import needs_node, run_driver
from tests.web.phones import NARROW, PHONE
from tests.web.positions import LAST_CARD
from tests.web.test_looks import SPILLED
from tests.web.test_websocket import Program

# The defender must take the ace, and then the six goes out. Led first, the six is beaten.
BLUNDER = "trump: H; hand 1: 6C AH; hand 2: 7C; lead: 1"
FETCHED = "performance.getEntriesByType('resource').map((entry) => entry.name)"
LOAD = """((name) => import(document.querySelector("[type=module]").src.replace("main", name)))"""
DEAL = f"{LOAD}('session').then((session) => session.send({{ type: 'start' }}))"
SPEAK = f"""async (language) => {{
  await (await {LOAD}("i18n")).loadLanguage(language);
  (await {LOAD}("state")).change();
}}"""


@needs_node
@pytest.mark.parametrize(
    ("language", "options", "seats"),
    [
        ("en", Options(deck=24, teams="on"), 4),
        ("ru", Options(deck=24, variant="transfer", show_trump="on"), 3),
    ],
)
def test_the_page_says_what_the_terminals_review_says(language, options, seats):
    *_, game = random_game(options, seats, seed=3)
    playback = Playback(Record(game, names={seat: f"P{seat}" for seat in range(1, 5)}, me=2))
    job = {"replay": worker.replay(1, playback), "news": list(worker.review(1, playback))}
    said = run_driver("review", msgspec.to_builtins(job), language)

    i18n.set_language(language)
    for at, step in enumerate(said["steps"]):
        playback.go(at)
        assert step == [playback.place(), playback.told()]
    assert playback.frame.position.over
    review, verdicts = Review(game, 2), []
    for turn in review.turns:
        verdicts.append(wording.progress_text(review))
        review.choices.append(weigh(turn))
    assert said["verdicts"] == [*verdicts, wording.verdict_text(review)]
    assert review.mistakes
    assert said["mistakes"] == [
        [*wording.mistake_lines(choice), wording.reason_text(choice)] for choice in review.mistakes
    ]


def test_only_a_player_gets_a_review_and_only_of_a_finished_game(host):
    table = host(LAST_CARD)
    player, watcher = Program(table.port), Program(table.port)
    with player.socket, watcher.socket:
        for name, program in (("Olga", player), ("Taras", watcher)):
            program.send(type="hello", version=1, name=name, session=f"session-of-{name}")
            program.next("update")
        player.send(type="ask-review", game=1)
        assert player.next("no-review")["reason"] == "not-yours"

        player.send(type="play", id=1, game=1, bout=1, kind="attack", cards=["AH"])
        player.next("record")
        watcher.send(type="ask-review", game=1)
        assert watcher.next("no-review")["reason"] == "not-yours"
        player.send(type="ask-review", game=1)
        player.send(type="ask-review", game=1)
        assert player.next("no-review")["reason"] == "too-fast"
        assert player.next("replay")["steps"][0]["hands"] == [["AH"], ["6C", "7C"]]
        assert player.next("reviewed")["mistakes"] == []


def test_a_solo_game_in_the_browser_is_reviewed(monkeypatch):
    monkeypatch.setenv("BROWSER", "true")  # a command that opens nothing
    with Durak("play", "--web", "--deck", "24", "--seed", "1", "--pace", "0") as solo:
        player = Program(int(solo.expect(r"http://127\.0\.0\.1:(\d+)/")[1]))
        with player.socket:
            player.send(type="hello", version=1, name="Olga", session="a-session")
            player.send(type="rest", id=1, on=True)
            player.send(type="ask-review", game=player.next("record")["game"])
            assert player.next("replay")["steps"][-1]["outcome"]


async def test_each_address_gets_a_few_reviews_and_then_one_in_a_while(autojump_clock):
    reviews = Reviewer()
    allowed = [reviews.allows("10.0.0.2") for _ in range(reviewer.REVIEW_BURST + 1)]
    assert allowed == [True] * reviewer.REVIEW_BURST + [False]
    assert reviews.allows("10.0.0.3")
    await trio.sleep(reviewer.REVIEW_EVERY + 0.1)
    assert [reviews.allows("10.0.0.2"), reviews.allows("10.0.0.2")] == [True, False]


async def test_a_worker_that_fails_is_a_failed_review():
    lines = []

    async def forward(line):
        lines.append(line)

    assert not await Reviewer().review(GameRecord(1, "no record at all"), forward)
    assert lines == []


def test_a_phone_steps_through_its_game_and_does_not_miss_the_next_deal(host, phone):
    table, page = host(BLUNDER), phone.page
    phone.sit(table.link).tap_card("6C")
    phone.sees("Olga is the fool.", ".result")
    assert not [name for name in page.evaluate(FETCHED) if name.endswith("/review.js")]
    phone.button("Review the game").tap()
    expect(page.locator(".open-hand .card")).to_have_count(3)

    phone.button("Next move").tap()
    phone.sees("Olga leads 6♣", ".caption")
    page.keyboard.press("End")
    phone.sees("Olga is the fool.", ".caption")
    page.locator(".board").tap(position={"x": 20, "y": 100})
    expect(page.locator(".caption")).not_to_contain_text("fool")
    page.keyboard.press("Home")
    page.mouse.move(300, 200)
    page.mouse.down()
    page.mouse.move(100, 210)
    page.mouse.up()
    phone.sees("move 1 of", ".stepper")

    phone.button("Bout 1").tap()
    phone.sees("played: lead 6♣", ".caption")
    phone.sees("Better: lead A♥", ".caption")
    expect(page.locator(".better [data-face]")).to_have_attribute("data-face", "AH")

    page.evaluate(DEAL)
    page.locator(".dealt button").wait_for()
    for size in (NARROW, PHONE):
        page.set_viewport_size(size)
        for language in ("uk", "ru", "en"):
            page.evaluate(SPEAK, language)
            assert page.evaluate(SPILLED) == [], (size, language)
    phone.button("The next game has been dealt. Back to the table").tap()
    expect(page.locator(".held")).to_have_count(6)
