import shutil
import subprocess

import pytest

from durak_net.web.qr import qr_rows

LINK = "http://192.168.100.200:3636/"
SCALE = 4


@pytest.mark.parametrize("link", [LINK, "http://[fd12:3456:789a:1:1234:5678:9abc:def0]:36363/"])
def test_the_code_fits_a_small_terminal_inside_its_quiet_zone(link):
    rows = qr_rows(link)
    assert len(rows) <= 19
    assert len(set(map(len, rows))) == 1
    assert {rows[0].strip(), rows[-1].strip(), *(row[:2].strip() for row in rows)} == {""}


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="needs zbarimg, which .ci/web installs")
def test_a_scanner_reads_the_rows_on_a_dark_terminal(tmp_path):
    halves = [[char in dark for char in row] for row in qr_rows(LINK) for dark in ("▀█", "▄█")]
    dark_row = [True] * (len(halves[0]) + 2)
    framed = [dark_row, *([True, *row, True] for row in halves), dark_row]
    pixels = b"".join(
        bytes(0 if dark else 255 for dark in row for _ in range(SCALE)) * SCALE for row in framed
    )
    picture = tmp_path / "code.pgm"
    picture.write_bytes(b"P5 %d %d 255\n" % (len(dark_row) * SCALE, len(framed) * SCALE) + pixels)
    scan = ["zbarimg", "--quiet", "--raw", "--nodbus", picture]
    assert subprocess.run(scan, capture_output=True, text=True).stdout == LINK + "\n"
