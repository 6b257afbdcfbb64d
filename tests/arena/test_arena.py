import json
import os
import signal
import subprocess
import sys
from argparse import ArgumentParser

import psutil
import pytest

from durak_net.arena.summary import wilson
from durak_net.bots.levels import hard
from durak_net.bots.strength import MARKS, rating_of
from durak_net.cli import arena
from durak_net.engine import read_record
from durak_net.errors import Problem
from tests.bots.tables import EXAMPLE, all_end, program, script


@pytest.fixture
def durak_arena(capsys):
    def run(*arguments):
        parser = ArgumentParser()
        arena.add_arguments(parser)
        assert arena.run(parser.parse_args(["--jobs", "1", *map(str, arguments)])) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def figures(durak_arena):
    """The JSON report without the times, which differ from run to run."""

    def run(*arguments):
        report = json.loads(durak_arena("--json", *arguments))
        return {key: value for key, value in report.items() if not key.endswith("_time")}

    return run


@pytest.mark.parametrize(
    ("bot", "other", "flags", "least", "most"),
    [
        ("random", "greedy", "--games 100", 0, 0.1),
        ("easy", "greedy", "--games 300", 0.25, 0.4),
        ("medium", "greedy", "--games 300", 0.55, 0.7),
        ("hard", "medium", "--games 40", 0.6, 1),
        ("hard", "greedy", "--games 40 --seats 4 --variant transfer", 0.85, 1),
        ("medium", "greedy", "--games 100 --teams on", 0.55, 0.8),
    ],
)
def test_the_ladder_holds(figures, monkeypatch, bot, other, flags, least, most):
    # Looking ahead is slow.
    monkeypatch.setattr(hard, "_reach", lambda view: hard.CROWD._replace(moves=1))
    assert least <= figures(bot, other, *flags.split())["score"] <= most


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_a_bot_against_itself_is_the_fool_in_one_seat_of_each_deal(figures, seats):
    report = figures("greedy", "greedy", "--games", 10 * seats, "--seats", seats)
    assert report["fools"] + report["draws"] / 2 == 10


def test_a_seed_repeats_a_match_on_any_number_of_cores(figures):
    match = ("easy", "random", "--games", 30, "--seats", 5)
    assert figures(*match) == figures(*match, "--jobs", 2)


def test_records_replay_and_name_the_seats(figures, tmp_path):
    folder = tmp_path / "games"
    report = figures("easy", "greedy", "--games", 6, "--seats", 3, "--deck", 24, "--record", folder)
    records = [read_record(path.read_text("utf-8")) for path in sorted(folder.iterdir())]
    assert len({record.game.start for record in records}) == 2
    assert [record.names[1] for record in records] == ["easy", "greedy", "greedy"] * 2
    assert all(record.game.position.over for record in records)
    fools = [record.names.get(record.game.position.fool) for record in records]
    assert fools.count("easy") == report["fools"]


def test_a_run_goes_on_from_its_logbook(figures, tmp_path):
    logbook, match = tmp_path / "log", ("easy", "medium", "--games")
    figures(*match, 7, "--resume", logbook)
    logbook.write_bytes(logbook.read_bytes()[:-9])  # as a crash would leave it
    resumed = figures(*match, 20, "--resume", logbook, "--record", tmp_path / "new")
    assert resumed == figures(*match, 20)
    assert len(list((tmp_path / "new").iterdir())) == 14
    with pytest.raises(Problem, match="not from this match"):
        figures(*match, 20, "--resume", logbook, "--seed", 2)


@pytest.mark.parametrize("seats", [(), ("--seats", 6)])
def test_the_first_bot_takes_a_whole_team_and_plays_each_deal_from_both_sides(
    figures, seats, tmp_path
):
    report = figures("easy", "greedy", "--games", 4, "--teams", "on", "--record", tmp_path, *seats)
    records = [read_record(path.read_text("utf-8")) for path in sorted(tmp_path.glob("*.durak"))]
    odd, pairs = ["easy", "greedy"], 3 if seats else 2
    assert [list(record.names.values()) for record in records] == [
        odd * pairs,
        odd[::-1] * pairs,
    ] * 2
    assert len({record.game.start for record in records}) == 2
    losers = [{r.names[seat] for seat in r.game.position.outcome.fools} for r in records]
    assert losers.count({"easy"}) == report["fools"] and report["options"]["teams"] == "on"


def test_a_logbook_of_the_first_release_goes_on(figures, tmp_path):
    (logbook := tmp_path / "log").write_text(
        '{"bot":"easy","other":"medium","options":{"variant":"throw-in","deck":36,'
        '"first_five":"on","throwers":"all","next_lead":"trump"},"seats":2,"seed":1}\n'
        '{"game":0,"score":0.5,"thinking":[[20],[30]]}\n'
    )
    assert figures("easy", "medium", "--games", 1, "--resume", logbook)["draws"] == 1
    with pytest.raises(Problem, match="not from this match"):
        figures("easy", "medium", "--games", 1, "--resume", logbook, "--draws", "off")


def test_the_example_program_holds_its_own_against_greedy(durak_arena):
    lines = durak_arena(program(EXAMPLE), "greedy", "--games", 20).splitlines()
    assert lines[3] == "Score: 50.0% (95% interval: 29.9% to 70.1%)"


def test_even_a_quick_bots_moves_take_some_time(durak_arena):
    report = json.loads(durak_arena("medium", "greedy", "--games", 2, "--json"))
    assert report["bot_time"]["median_ms"] > 0  # Windows' processor clock says 0


def test_the_documented_program_is_the_example():
    assert EXAMPLE.read_text("utf-8") in (EXAMPLE.parents[1] / "bots.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["hrad", "greedy"], "There is no bot 'hrad'"),
        (["easy", "exec:"], "names no command"),
        (["easy", "easy", "--seats", 6, "--deck", 24], "too small for 6 seats"),
        (["easy", "easy", "--seats", 3, "--teams", "on"], "4 or 6 seats"),
        (["easy", "easy", "--record", __file__], "cannot use"),
        (["easy", "easy", "--resume", __file__], "not from this match"),
        ([script("print('1 attack 2C')"), "easy"], "in game 1, seat 1.* not a legal move"),
        (["easy", script("1 / 0"), "--jobs", 2], "ZeroDivisionError"),
    ],
)
def test_a_mistake_is_named(durak_arena, arguments, complaint):
    with pytest.raises(Problem, match=complaint):
        durak_arena(*arguments)


def test_the_interval_is_wilsons():
    assert wilson(0.81, 263) == pytest.approx((0.7583, 0.8528), abs=1e-4)
    assert wilson(0, 20) == (0, 0.1611)


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stopped_arena_leaves_no_process(name, tmp_path):
    os.mkfifo(started := tmp_path / "started")
    stalls = script(f"import time; open({str(started)!r}, 'w'); time.sleep(600)")
    command = [sys.executable, "-m", "durak_net", "arena", stalls, "easy", "--patience", "600"]
    with (
        subprocess.Popen(
            [*command, "--jobs", "2"],
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        started.open(),
    ):
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(getattr(signal, name))
        assert all_end(family)
        complaints = process.stderr.read()
    assert "Traceback" not in complaints
    assert name == "SIGKILL" or (process.returncode == 130 and "--resume" in complaints)


@pytest.mark.parametrize("table", ["--seats 2", "--seats 3", "--teams on"])
def test_the_even_bot_follows_the_other_sides_rating_also_after_a_stop(
    durak_arena, tmp_path, table
):
    def ratings(folder, *stops):
        for games in stops:
            kept = ("--record", tmp_path / folder, "--resume", tmp_path / f"{folder}.jsonl")
            durak_arena("even", "random", "--games", games, "--deck", 24, *table.split(), *kept)
        records = [read_record(path.read_bytes()) for path in sorted((tmp_path / folder).iterdir())]
        return [rating_of(next(iter(record.bots.values()))) for record in records]

    whole = ratings("whole", 4)
    assert whole[0] == MARKS["medium"] > whole[-1]
    assert ratings("halves", 2, 4) == whole
