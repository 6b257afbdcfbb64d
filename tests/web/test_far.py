"""Far friends, through a real Caddy and 200 ms of delay."""

import sys

import pytest

from tests.site.caddy import CADDY, Distance
from tests.support.processes import YES


@pytest.mark.skipif(not CADDY, reason="needs Caddy on the PATH")
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux trusts SSL_CERT_FILE")
def test_a_browser_and_a_terminal_play_at_one_far_table(site, durak, phone_of, tmp_path):
    distance = Distance()
    running = site("--public-url", distance.url)
    with distance.through_caddy(running.port, tmp_path / "caddy") as authority:
        olga = phone_of("far", ignore_https_errors=True)
        olga.page.goto(running.link)
        olga.page.evaluate("localStorage.durak = JSON.stringify({order: {deck: 24, pace: 0}})")
        olga.button("Play with friends").tap()
        olga.page.get_by_label("Your name").fill("Olga")
        olga.button("Open a table").tap()
        link = olga.page.locator(".invitation b").inner_text()
        assert link.startswith(distance.url + "/t/")

        join = ("join", link, "--plain", "--name", "Nick")
        wary = durak(*join, stdin="", env={"DURAK_HOME": tmp_path / "nick"})
        assert wary.wait() == 1 and "certificate" in wary.output
        trusting = {"DURAK_HOME": tmp_path / "nick", "SSL_CERT_FILE": authority}
        nick = durak(*join, env=trusting)
        olga.sees("Nick", "section.players")
        olga.button("Deal the cards").tap()
        nick.expect("Trump")
        nick.type(*YES.split())
        olga.play_to_the_end()
        nick.expect(r"the fool|[Dd]raw")
        assert "heir" not in nick.output

        olga.page.goto(distance.url)  # The browser has kept the secret link's key.
        olga.page.get_by_role("link", name="My games").tap()
        olga.sees("Nick", ".tables")
        olga.page.goto("about:blank")
