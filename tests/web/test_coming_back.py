"""Phones sleep, tabs reload, and the seat is still there."""

from playwright.sync_api import expect

from tests.web.positions import DEFENDING


def test_a_reload_in_the_middle_of_a_bout_returns_the_seat_with_no_tap(host, phone):
    table = host(DEFENDING)
    phone.sit(table.link).tap_card("QC")
    phone.sees_on_table("QC")
    hand = phone.hand()

    phone.page.reload()
    phone.sees_on_table("7C", "QC", "7S")
    assert phone.hand() == hand
    assert len(table.state.people) == 1
    assert phone.page.url == table.link


def test_no_knock_is_wasted_on_the_dead_connections_that_loaded_the_page(host, phone):
    table = host(DEFENDING)
    phone.sit(table.link)
    table.cut()
    table.mend()
    phone.tap_card("QC")
    phone.sees_on_table("QC")
    assert table.lost, "the move went into the dead socket first"
    assert b"/alive" not in table.lost


def test_a_move_sent_as_the_network_died_is_played_once_when_it_is_back(host, phone):
    table = host(DEFENDING)
    phone.sit(table.link)
    table.cut()
    phone.tap_card("QC")
    phone.page.evaluate("dispatchEvent(new Event('pageshow'))")  # as on waking up
    phone.sees("Reconnecting")
    assert table.moves == []

    table.mend()
    phone.sees_on_table("QC")
    expect(phone.page.get_by_text("Reconnecting")).to_have_count(0)
    assert table.moves.count("1 beat 7C QC") == 1
    # The browser itself reports each knock that nobody answered.
    phone.errors[:] = [error for error in phone.errors if "net::ERR_" not in error]


def test_a_second_tab_takes_the_seat_over_and_the_first_gives_way(host, phone):
    table = host(DEFENDING)
    phone.sit(table.link)
    second = phone.new_tab()
    second.goto(table.link)
    expect(second.locator(".held")).to_have_count(6)
    phone.sees("Your seat is now open in another window.")
    sockets = []
    phone.page.on("websocket", lambda socket: sockets.append(socket))
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    second.locator("[data-card=QC]").press("Enter")
    expect(second.locator(".battle [data-face=QC]")).to_be_visible()
    assert sockets == []

    phone.button("Play here").tap()
    phone.sees_on_table("QC")
    expect(second.get_by_text("another window")).to_be_visible()
    assert len(table.state.people) == 1


def test_a_closed_table_says_so(host, phone):
    table = host(DEFENDING)
    phone.sit(table.link)
    table.close()
    phone.sees("The host has closed the table.")
