"""The page as a witness, and following the table to its new host: under node."""

import json

import pytest

from tests.web.node import needs_node
from tests.web.test_session import SEATED, page, update

pytestmark = needs_node

KEY = "ab" * 32
ASK = {"secret": "its-name", "person": 2}
WORD = ASK | {"word": "not-to-be-sent"}
FOLLOW = "192.168.1.7:4000/follow/the-table"
WITNESS = [
    *SEATED,
    update(term=5, heir={"address": "192.168.1.7", "port": 4000}),
    {"hear": {"type": "countersigns", "words": [WORD], "at_heir": ["the-proof"]}},
    {"hear": {"type": "key", "number": 9, "key": KEY}},
]
HOST_DIES = [{"drop": None}, {"answering": [f"http://{FOLLOW}"]}, {"wait": 0.5}, {"open": None}]
WANTED = {"hear": {"type": "standing-by", "wants_key": True}}


def serving(*proofs):
    return {"hear": {"type": "serving", "listing": {"table": "the-table"}, "proofs": proofs}}


def test_a_witness_brings_the_key_sits_down_and_moves_with_no_token_in_the_url():
    packed = {"hear": {"type": "packed", "code": "the-code"}}
    steps = [*HOST_DIES, WANTED, serving("the-proof"), SEATED[2], update(term=6), packed]
    kept, *_, called, given, greeted, _, packing, moved = page(*WITNESS, *steps)[len(WITNESS) - 1 :]
    assert kept["sent"] == [{"type": "key-kept", "number": 9}]
    assert called["socket"] == f"ws://{FOLLOW}"
    assert called["sent"] == [{"type": "call", "table": "the-table", "key": 9, "asks": [ASK]}]
    assert given["sent"] == [{"type": "give-key", "key": KEY}]
    assert (greeted["sent"][0]["token"], greeted["sent"][0]["seen"]) == ("the-token", {"term": 5})
    parcel = json.loads(packing["sent"][0]["parcel"])
    assert parcel["prefs"]["place"]["token"] == "the-token"
    assert moved["visited"] == "http://192.168.1.7:4000/#the-code"
    assert KEY not in json.dumps([parcel, moved["stored"]])


def test_the_page_does_not_move_from_under_an_open_sheet():
    seated = [
        *WITNESS,
        *HOST_DIES,
        serving("the-proof"),
        SEATED[2],
        {"sheet": "chat"},
        update(term=6),
    ]
    *_, typing, _, done = page(*seated, {"sheet": None}, {"hear": {"type": "pong"}})
    assert (typing["sent"], done["sent"][0]["type"]) == ([], "pack")


def test_a_phone_whose_host_still_answers_calls_nobody():
    both = {"answering": ["/alive", f"http://{FOLLOW}"]}
    outcomes = page(*WITNESS, both, {"drop": None}, {"wait": 1})
    assert {outcome["socket"] for outcome in outcomes} == {"ws://192.168.1.5:3636/ws"}


def test_a_key_that_was_taken_away_is_not_given():
    end = page(*WITNESS, {"hear": {"type": "key", "number": 10}}, *HOST_DIES, WANTED)
    assert (end[-2]["sent"][0]["key"], end[-1]["sent"]) == (0, [])


@pytest.mark.parametrize(("address", "host"), [(None, "192.168.1.5"), ("fd00::7", "[fd00::7]")])
def test_a_host_that_hands_over_says_where_to(address, host):
    bye = {"type": "bye", "reason": "timeout", "moved": {"address": address, "port": 4001}}
    there = {"answering": [f"http://{host}:4001/follow/the-table"]}
    *_, called, greeted = page(*WITNESS, there, {"hear": bye}, {"open": None}, serving())
    assert called["sent"] == [{"type": "call", "table": "the-table", "key": 0, "asks": [ASK]}]
    assert greeted["socket"] == f"ws://{host}:4001/follow/the-table"
    assert greeted["sent"][0]["resume"] is False


def test_a_tab_that_is_sent_on_before_its_welcome_still_gives_way_to_a_newer_one():
    back = [{"drop": None}, {"answering": ["/alive"]}, {"wait": 0.5}, SEATED[1]]
    bye = {"type": "bye", "reason": "timeout", "moved": {"address": "192.168.1.7", "port": 4000}}
    steps = [*back, HOST_DIES[1], {"hear": bye}, {"open": None}, serving("the-proof")]
    greeted = page(*WITNESS, *steps)[-1]
    assert (greeted["socket"], greeted["sent"][0]["resume"]) == (f"ws://{FOLLOW}", True)


@pytest.mark.parametrize("proofs", [(), ("another-proof",)])
def test_an_heir_that_cannot_prove_it_has_had_the_key_is_sent_no_token(proofs):
    assert page(*WITNESS, *HOST_DIES, serving(*proofs))[-1]["sent"] == []


def test_another_table_at_the_old_address_is_passed_over_for_the_heir():
    stale = {"hear": {"type": "about", "listing": {"table": "a-new-table"}}}
    back = [{"drop": None}, {"answering": ["/alive", f"http://{FOLLOW}"]}, {"wait": 0.5}]
    end = page(*WITNESS, *back, {"open": None}, stale)[-1]
    assert (end["sent"], end["socket"], end["notes"]) == ([], f"ws://{FOLLOW}", [])
