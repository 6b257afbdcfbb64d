"""What fits on the screen, and what a screen reader finds."""

import os
from pathlib import Path

import pytest

from tests.web.phones import DESKTOP, PHONE, SIDEWAYS
from tests.web.positions import CROWDED, DEFENDING

AXE = Path(__file__).parents[2] / ".ci/node_modules/axe-core/axe.min.js"

# The names of whatever is off the screen, and of cards whose rank or suit is covered.
HIDDEN = """() => {
  const outside = [...document.querySelectorAll(
    ".plate, .tag, .pair .card, .pile, .prompt, .big, .extra, .tool"
  )].filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
  });
  const covered = [...document.querySelectorAll(":is(.hand, .battle) .card")].filter((card) =>
    [...card.children].slice(0, 2).some((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return !card.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }));
  return [...outside, ...covered].map((part) => part.dataset.face ?? part.className);
}"""


@pytest.mark.parametrize("language", ["en", "ru", "uk"])
def test_six_seats_six_attack_cards_and_a_hand_of_thirty_all_show(host, phone, language):
    phone.sit(host(CROWDED, hints=True).link, "Костянтин Костянтино", lang=language)
    for size in (PHONE, SIDEWAYS, DESKTOP):
        phone.page.set_viewport_size(size)
        phone.page.evaluate("dispatchEvent(new Event('resize'))")
        assert len(phone.hand()) == 30
        assert phone.page.evaluate(HIDDEN) == [], size


def test_no_screen_has_a_serious_accessibility_finding(host, phone):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("needs axe-core, which .ci/web installs")
    page = phone.page
    findings = {}

    def scan(screen, ready):
        page.locator(ready).first.wait_for()
        for violation in page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]:
            if violation["impact"] in ("serious", "critical"):
                findings[screen, violation["id"]] = [node["html"] for node in violation["nodes"]]

    page.goto(host(DEFENDING, start_at=None, hints=True).link)
    page.evaluate(AXE.read_text())
    scan("door", "form")
    page.get_by_label("Your name").fill("Olga")
    phone.button("Sit down").tap()
    scan("lobby", ".lobby")
    phone.button("Deal the cards").tap()
    scan("table", ".held")
    phone.tap_card("7H")
    scan("question", ".target")
    page.keyboard.press("Escape")
    for sheet in ("chat", "players", "menu", "guide"):
        page.locator(f"[data-sheet={sheet}]").tap()
        if sheet == "guide":
            page.get_by_text("Beating a card").tap()
        scan(sheet, "figure .card" if sheet == "guide" else ".sheet")
        phone.button("Close").tap()
    phone.button("Settings").tap()
    page.get_by_label("Let a bot play for me").tap()
    phone.button("Close").tap()
    scan("result", ".result")
    assert findings == {}
