"""The datagrams with which a client finds tables."""

import msgspec

from durak_net.wire import limits
from durak_net.wire.frames import WireError, unpack
from durak_net.wire.room import Listing, clean_name

_QUERY_MARK = b"DURAK?"
_REPLY_MARK = b"DURAK!"
# Padded, since a host never answers with more bytes than it was sent.
QUERY = _QUERY_MARK.ljust(limits.SEARCH_BYTES, b"\0")


def reply_to(query: bytes, listing: Listing) -> bytes | None:
    reply = _REPLY_MARK + msgspec.msgpack.encode(listing)
    return reply if query.startswith(_QUERY_MARK) and len(reply) <= len(query) else None


def read_reply(data: bytes) -> Listing:
    if not data.startswith(_REPLY_MARK) or len(data) > limits.SEARCH_BYTES:
        raise WireError("not a table's reply")
    try:
        listing = msgspec.convert(unpack(data[len(_REPLY_MARK) :]), Listing)
    except msgspec.ValidationError as error:
        raise WireError(str(error)) from None
    if not listing.port:
        raise WireError("a table with no port")
    return msgspec.structs.replace(
        listing,
        host=clean_name(listing.host),
        variant=clean_name(listing.variant),
        rules=tuple([rule for rule in listing.rules if rule.isascii() and rule.isprintable()]),
    )
