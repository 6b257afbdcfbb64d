import trio

from durak_net.web.parcels import MOST_PARCELS, PARCEL_TIME, Parcels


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
