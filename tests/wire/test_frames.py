"""Whatever bytes come in, whole or one at a time, only messages or `WireError` come out."""

import tracemalloc
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from durak_net.wire import limits
from durak_net.wire.commands import Unreadable
from durak_net.wire.discovery import QUERY, read_reply, reply_to
from durak_net.wire.frames import Unframer, WireError, client_message, frame, host_message, unpack
from durak_net.wire.host_messages import Answer, Bye
from tests.support.messages import DEFENDING, FROM_CLIENT, FROM_HOST, LISTING, WELCOME
from tests.support.mutations import damaged, mutated
from tests.support.rig import raw_frame

each_side = pytest.mark.parametrize(
    ("read", "messages"),
    [(client_message, FROM_CLIENT), (host_message, FROM_HOST)],
    ids=["from a client", "from a host"],
)


def outcome(read, chunks):
    """The messages, and a last `WireError` if there was one."""
    unframer, found = Unframer(limits.CLIENT_FRAME), []
    try:
        for chunk in chunks:
            found.extend(read(value) for value in unframer.feed(chunk))
    except WireError:
        found.append(WireError)
    return found


def either_way(read, data):
    whole = outcome(read, [data])
    assert outcome(read, [data[at : at + 1] for at in range(len(data))]) == whole
    return whole


@each_side
def test_every_message_comes_back_as_it_went(read, messages):
    assert either_way(read, b"".join(map(frame, messages))) == messages


@each_side
def test_damaged_bytes(read, messages):
    rng, frames = Random(1), [frame(message) for message in messages]
    results = [either_way(read, damaged(rng.choice(frames), rng) + frames[0]) for _ in range(600)]
    assert 0 < sum(WireError in result for result in results) < len(results)


@each_side
def test_damaged_fields(read, messages):
    rng, values = Random(2), [unpack(frame(message)[4:]) for message in messages]
    results = [outcome(read, [raw_frame(mutated(rng.choice(values), rng))]) for _ in range(8000)]
    assert 0 < results.count([WireError]) < len(results)


@each_side
@given(body=st.binary(max_size=60))
def test_any_frame_is_one_message_or_an_error(read, messages, body):
    assert len(either_way(read, raw_frame(body))) == 1


@pytest.mark.parametrize("header", [b"\xdc\x01\x00", b"\xdc\x0f\xff", b"\xde\x00\x40\xa1x"])
def test_nested_headers_cannot_make_a_small_frame_allocate_much(header):
    tracemalloc.start()
    try:
        with pytest.raises(WireError):
            unpack((header * 4096)[:4096])
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("make", "most"),
    [(lambda size: [0] * size, 256), (lambda size: dict.fromkeys(map(str, range(size))), 64)],
    ids=["list", "map"],
)
def test_a_container_has_a_most_items(make, most):
    assert unpack(raw_frame(make(most))[4:]) == make(most)
    with pytest.raises(WireError):
        unpack(raw_frame(make(most + 1))[4:])


def test_a_host_may_send_a_frame_of_one_mebibyte_and_no_more():
    unframer = Unframer(limits.HOST_FRAME)
    assert list(unframer.feed(raw_frame("x" * (2**20 - 5)))) == ["x" * (2**20 - 5)]
    with pytest.raises(WireError):
        list(unframer.feed((2**20 + 1).to_bytes(4, "big")))


@pytest.mark.parametrize(
    "fields",
    [{"seat": True}, {"seat": "1"}, {"seat": 1.0}, {"seat": 0}, {"seat": 7}, {"other": None}],
)
def test_a_command_with_a_bad_field_keeps_its_id_so_that_it_can_be_refused(fields):
    command = {"type": "swap", "id": 5, "seat": 1, "other": 2}
    assert client_message(command | fields) == Unreadable(id=5)


@pytest.mark.parametrize("pace", [float("nan"), float("inf"), -1, 10.1])
def test_a_time_must_be_a_number_in_its_range(pace):
    assert client_message({"type": "configure", "id": 5, "setup": {"pace": pace}}) == Unreadable(
        id=5
    )


@pytest.mark.parametrize(
    "message", [Bye("closed\n", 1), Answer(1, "no\n"), replace(WELCOME, table="abcdefgh\n")]
)
def test_a_code_or_an_id_cannot_end_in_a_line_end(message):
    assert outcome(host_message, [frame(message)]) == [WireError]


def test_a_client_skips_the_messages_events_and_fields_of_a_later_version():
    assert host_message({"type": "confetti", "id": "gold", "version": "2.1"}) is None
    update = unpack(frame(DEFENDING)[4:]) | {"weather": "fine"}
    update["events"].insert(0, {"type": "sneezed", "seat": 99})
    update["room"]["seats"][0]["hat"] = {"colour": b"\xff"}
    assert host_message(update) == DEFENDING


def test_damaged_discovery_replies():
    rng, sound, listings = Random(3), reply_to(QUERY, LISTING), []
    fields = msgspec.to_builtins(LISTING)
    replies = [damaged(sound, rng) for _ in range(3000)]
    replies += [b"DURAK!" + raw_frame(mutated(fields, rng))[4:] for _ in range(3000)]
    for reply in replies:
        try:
            listings.append(read_reply(reply))
        except WireError:
            continue
    assert 0 < len(listings) < len(replies)
    assert all(one.port and (one.host + one.variant + one.table).isprintable() for one in listings)


def test_no_part_of_a_discovery_reply_is_a_reply():
    sound = reply_to(QUERY, LISTING)
    assert read_reply(sound) == LISTING
    for size in range(len(sound)):
        with pytest.raises(WireError):
            read_reply(sound[:size])


@given(st.binary(max_size=8), st.integers(0, 600), st.text(max_size=100))
def test_a_discovery_reply_is_never_longer_than_its_query(junk, size, host):
    for query in (junk.ljust(size), (b"DURAK?" + junk).ljust(size)):
        assert len(reply_to(query, replace(LISTING, host=host)) or b"") <= len(query)
