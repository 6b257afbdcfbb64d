"""A link as a QR code."""

import io

import segno

_QUIET_ZONE = 2  # modules; half the standard's, which cameras accept and 24 rows have room for


def qr_rows(link: str) -> list[str]:
    """Rows of half blocks, which are the dark modules: draw them black on white."""
    modules = [list(row) for row in _code(link).matrix_iter(border=_QUIET_ZONE)]
    modules.append([0] * len(modules))  # a code's side is odd, and a row of text holds two
    return [
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(modules[::2], modules[1::2], strict=True)
    ]


def qr_svg(link: str) -> bytes:
    picture = io.BytesIO()
    _code(link).save(picture, kind="svg", light="white", omitsize=True, border=_QUIET_ZONE)
    return picture.getvalue()


def _code(link: str) -> segno.QRCode:
    return segno.make_qr(link, error="L")
