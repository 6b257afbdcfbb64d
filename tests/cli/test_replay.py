import json
import subprocess
import sys
from pathlib import Path

import pytest

SAVED = Path(__file__).parents[1] / "engine" / "records" / "format-1.durak"
SHORT = "trump: H\nhand 1: 6C 9S\nhand 2: 7C\nlead: 1\n1 attack 6C\n2 beat 6C 7C\n"


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "short.durak"
    path.write_text(SHORT)
    return path


def test_json_prints_each_position_of_each_file_counting_from_zero(durak, file):
    status, out, err = durak("replay", "--json", file, file)
    positions = [json.loads(line) for line in out.splitlines()]
    assert (status, err) == (0, "")
    assert [position["move"] for position in positions] == [0, 1, 2, 0, 1, 2]
    led, end = positions[1:3]
    assert (led["table"], led["legal"]) == ([["6C", None]], ["2 beat 6C 7C", "2 take"])
    assert (end["attacker"], end["defender"], end["legal"]) == (None, None, [])
    assert (end["over"], end["out"], end["fool"], end["hands"]) == (True, [2], 1, [["9S"], []])


def test_json_stops_at_an_illegal_move_and_names_the_file_the_line_and_the_reason(durak, file):
    file.write_text(SHORT.replace("2 beat 6C 7C", "1 pass"))
    status, out, err = durak("replay", "--json", file, SAVED)
    assert (status, len(out.splitlines())) == (1, 2)
    assert err.startswith(f"{file}: line 6: 1 pass: Pass only after")


@pytest.mark.parametrize("flags", [["--json"], ["--plain"]])
def test_a_missing_file_a_folder_and_a_huge_file_each_get_a_sentence(durak, file, flags):
    with file.open("wb") as huge:
        huge.truncate(50_000_000)
    for path, told in [(file, "over 1 MB"), (file.parent, "is a folder"), ("no.durak", "no such")]:
        status, out, err = durak("replay", *flags, path)
        assert (status, out) == (1, "")
        assert str(path) in err
        assert told in err


def test_flags_that_make_no_sense_are_refused(durak, file):
    assert durak("replay", "--json")[::2] == (
        1,
        "Name a record, such as: durak replay --json game.durak\n",
    )
    assert "one record at a time" in durak("replay", file, file)[2]
    assert "no such seat" in durak("replay", "--seat", 3, file)[2]


def test_json_into_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "durak_net", "replay", "--json", *[SAVED] * 30]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["move"] == 0
        process.stdout.close()
        assert process.stderr.read() == b""
