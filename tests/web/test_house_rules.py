"""Choosing a family's rules on a phone, and playing by them."""

from playwright.sync_api import expect

from durak_net.wire.room import TABLE_SETTINGS
from tests.web import positions
from tests.web.screens import update_of


def labels(phone):
    return phone.page.locator("label.row > span").all_text_contents()


def test_the_form_offers_what_the_registry_declares_and_this_variant_uses(host, phone):
    phone.sit(host(start_at=None).link).button("House rules").tap()
    assert "Teams" in labels(phone)
    assert "Transfer by showing" not in labels(phone)
    phone.sees(TABLE_SETTINGS["teams"].help, ".sheet")
    phone.button("Close").tap()
    phone.page.get_by_label("Variant").select_option("transfer")
    phone.sees("transfer · 36 cards")
    times = phone.page.get_by_label("Time for a move").locator("option")
    expect(times).to_have_count(len(TABLE_SETTINGS["turn-time"].values))
    phone.button("House rules").tap()
    assert sorted(labels(phone)) == sorted(each.label for each in TABLE_SETTINGS.values())


def test_two_changes_made_before_either_is_answered_both_hold(host, phone):
    table = host(start_at=None)
    phone.sit(table.link).button("House rules").tap()
    phone.page.get_by_role("dialog").get_by_role("switch").evaluate_all(
        "(all) => all.slice(-2).forEach((each) => each.click())"
    )
    phone.sees("Draws: off", ".setup")
    phone.sees("Redeal", ".setup")


def test_partners_are_chosen_and_a_guest_sees_the_rules_before_and_in_play(host, phone_of):
    table = host(start_at=None, seats=3)
    olga, petro = phone_of("Olga").sit(table.link), phone_of("Petro").sit(table.link, "Taras")
    olga.button("House rules").tap()
    olga.page.get_by_label("Teams").tap()
    olga.button("Close").tap()
    petro.sees("Two against two", ".setup")
    petro.sees("Taras", "[aria-label='Team 2']")

    olga.button("Taras: Change sides").tap()
    olga.page.get_by_role("button", name="Change places").last.tap()
    petro.sees("Taras", "[aria-label='Team 1']")
    olga.button("Deal the cards").tap()
    expect(petro.page.locator(".seat", has_text="partner")).to_have_accessible_name("Olga")
    petro.button("Teams").tap()
    petro.sees("Two against two", ".sheet")


def test_a_partners_place_is_shown_and_nothing_is_thrown_at_a_partner(host, phone_of):
    table = host(positions.TEAMS, start_at=None, pace=10)
    olga = phone_of("Olga").sit(table.link)
    olga.button("Deal the cards").tap()
    olga.sees("you play here", "[data-seat='5']")
    olga.tap_card("7C")
    olga.sees("Your partner is defending")


def test_the_result_goes_by_team_and_hangs_the_epaulettes(host, phone):
    phone.sit(host(start_at=None).link).draw({"update": update_of(positions.TEAM_RESULT, "over")})
    sides = phone.page.locator("tbody")
    expect(sides.nth(0).locator("[href='#icon-crown']")).to_have_count(2)
    expect(sides.nth(1).locator("[href='#icon-fool']")).to_have_count(2)
    phone.sees("Ярослава", "table")  # who has left

    phone.draw({"update": update_of(positions.EPAULETTES, "over")})
    expect(phone.page.locator(".epaulette")).to_have_text(["6", "6"])
    phone.sees("epaulettes on both shoulders", ".result h2")
