import trio

from durak_net.web.parcels import MOST_PARCELS, PARCEL_TIME, Parcels
from tests.web.positions import LEADING
from tests.web.test_websocket import Program


async def test_a_code_works_once_and_not_for_long(autojump_clock):
    parcels = Parcels()
    prompt, late = parcels.keep("one"), parcels.keep("other")
    assert [parcels.take(prompt), parcels.take(prompt)] == ["one", None]
    await trio.sleep(PARCEL_TIME)
    assert parcels.take(late) is None


async def test_past_the_limit_the_oldest_parcel_goes():
    parcels = Parcels()
    codes = [parcels.keep("parcel") for _ in range(MOST_PARCELS + 1)]
    assert [parcels.take(code) for code in codes[:2]] == [None, "parcel"]


def test_only_who_sits_may_pack_and_the_table_does_not_miss_them_while_they_move(host):
    table = host(LEADING)
    old, new, other = (Program(table.port) for _ in range(3))
    with old.socket, new.socket, other.socket:
        old.send(type="pack", parcel="of a stranger")
        old.send(type="hello", version=1, name="Olga", session="old-session")
        token = old.next("welcome")["token"]
        other.send(type="hello", version=1, name="Taras", session="other-session")
        other.next("update")
        old.send(type="pack", parcel=token)
        code = old.next("packed")["code"]
        old.socket.close()

        new.send(type="unpack", code=code)
        assert new.next("unpacked")["parcel"] == token
        new.send(type="hello", version=1, name="Olga", session="new-session", token=token)
        new.send(type="say", id=1, text="Here I am")
        while not (events := other.next("update")["events"]):
            pass
        assert [event["type"] for event in events] == ["said"]
