"""What fits on the screen, and what a screen reader finds."""

import os
from pathlib import Path

import pytest

from tests.web.phones import DESKTOP, NARROW, PHONE, SIDEWAYS
from tests.web.positions import CROWDED, DEFENDING
from tests.web.screens import screens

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

# Words that leave the screen or their box, that are cut or lie on others, or that are broken in
# two though they are no longer than a name.
SPILLED = """() => {
  const layer = document.querySelector(".sheet") ?? document.querySelector("main");
  const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  const [spilled, words] = [[], []];
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1;
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    if (parent.closest("svg, option, .unseen, .told") || !parent.checkVisibility()) continue;
    if (getComputedStyle(parent).clipPath !== "none") continue;
    const frame = parent.closest("button, .plate, .tag, .note, td, th, .panel, .sheet, main");
    for (const { 0: word, index } of node.data.matchAll(/[^\\s-]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const box = range.getBoundingClientRect();
      const broken = word.length <= 12 && range.getClientRects().length > 1;
      const frames = [parent, frame, layer].map((part) => part.getBoundingClientRect());
      if (broken || !frames.every((outer) => within(box, outer))) spilled.push(word);
      if (layer.matches(".table")) words.push({ word, box });
    }
  }
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
  words.forEach(({ word, box }, nth) => {
    if (words.slice(nth + 1).some((other) => meet(box, other.box))) spilled.push(word);
  });
  const ruler = document.createElement("canvas").getContext("2d");
  for (const select of layer.querySelectorAll("select")) {
    const { text } = select.selectedOptions[0];
    ruler.font = getComputedStyle(select).font;
    if (ruler.measureText(text).width + 28 > select.clientWidth) spilled.push(text);
  }
  return spilled;
}"""


@pytest.mark.parametrize("language", ["en", "ru", "uk"])
def test_no_word_is_cut_on_any_screen_of_a_narrow_phone(host, phone, language):
    phone.sit(host(start_at=None).link, lang=language)
    findings = {}
    for size in (NARROW, PHONE):
        phone.page.set_viewport_size(size)
        for name, state in screens().items():
            phone.draw(state)
            if name == "guide":
                phone.page.locator("figure").first.wait_for(state="attached")
                phone.page.locator("details").evaluate_all("(all) => all.map((d) => d.open = true)")
            if spilled := phone.page.evaluate(SPILLED):
                findings[size["width"], name] = spilled
    assert findings == {}


def test_a_word_that_does_not_fit_is_found(host, phone):
    phone.sit(host(DEFENDING).link)
    phone.page.locator(".big").evaluate("(button) => { button.textContent = 'W'.repeat(30) }")
    assert "W" * 30 in phone.page.evaluate(SPILLED)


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
