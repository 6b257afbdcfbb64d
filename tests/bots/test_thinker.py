import json
import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest
import trio

from durak_net.bots import choose
from durak_net.bots.advice import advise
from durak_net.bots.process import programs
from durak_net.bots.process.programs import question
from durak_net.bots.process.thinker import open_thinker
from durak_net.engine import Options
from durak_net.engine.cards import deck_of
from durak_net.engine.knowledge import knowledge_of
from tests.bots.tables import EXAMPLE, all_end, position, program, script, turns

CARDS = "hand 1: 6C 6D 9S KH; hand 2: 7C JC 8D; stock: 7S 7H; lead: 1"
LEADING, DEFENDING = position(CARDS)[1], position(CARDS, "1 attack 6C")[1]
STALLS = "import time; time.sleep(600)"


def answering(line):
    return script(f"import sys\nfor _ in sys.stdin: print({line!r}, flush=True)")


@pytest.fixture
def children():
    """The processes started since the test began."""
    before = set(psutil.Process().children())
    return lambda: set(psutil.Process().children()) - before


def the_worker(children):
    return next(child for child in children() if "serve()" in child.cmdline()[-1])


async def test_hard_thinks_in_a_worker_that_starts_late_and_ends_with_the_thinker(children):
    reports, moves = [], {}
    asked = [knowledge_of(*turn) for turn in turns(Options(), 3, 1)][:12]

    async def ask(number):
        moves[number] = await thinker.move("hard", asked[number], number)

    async with open_thinker(reports.append, patience=60) as thinker:
        assert await thinker.move("easy", LEADING, 1) == choose("easy", LEADING, 1)
        assert not children()
        with trio.move_on_after(0.01):  # its answer must not reach a later caller
            await thinker.move("hard", DEFENDING, 1)
        async with trio.open_nursery() as nursery:
            for number in range(len(asked)):
                nursery.start_soon(ask, number)
        assert await thinker.advise(LEADING, 1) == advise(LEADING, 1)
        if os.name == "posix":
            assert the_worker(children).nice() >= min(19, os.nice(0) + 10)
            assert os.getsid(the_worker(children).pid) != os.getsid(0)
    assert moves == {number: choose("hard", seen, number) for number, seen in enumerate(asked)}
    assert not reports and not children()


async def test_a_killed_worker_is_stood_in_for_once_and_then_replaced(children):
    reports = []
    async with open_thinker(reports.append, patience=60) as thinker:
        move = await thinker.move("hard", LEADING, 1)
        the_worker(children).kill()
        assert (await thinker.advise(LEADING, 1)).move == choose("medium", LEADING, 1)
        assert await thinker.move("hard", LEADING, 1) == move
    assert len(reports) == 1 and reports[0].startswith("The hard bot failed")


async def test_a_program_plays_and_may_name_several_cards():
    reports = []
    async with open_thinker(reports.append, patience=60) as thinker:
        assert str(await thinker.move(program(EXAMPLE), DEFENDING, 1)) == "2 beat 6C 7C"
        assert str(await thinker.move(answering("1 attack 6D 6C"), LEADING, 1)) == "1 attack 6D 6C"
    assert not reports


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        (script("1 / 0"), "ended with status 1 and did not answer. ZeroDivisionError"),
        (script(STALLS), "gave no answer in 0.2 s"),
        (answering("1 attack AS"), "'1 attack AS', which is not a legal move"),
        (answering("2 take"), "a move for another seat"),
        (answering("hello \x1b[2J"), "'hello [2J', which is not a legal move"),
        (answering(""), "not a legal move"),
        (script("while True: print(end='x' * 999)"), "not a legal move"),
        ("exec:no-such-program-anywhere", "could not be started"),
        ("exec:'unclosed", "unclosed quote"),
        ("exec:", "names no command"),
    ],
)
async def test_a_failing_program_is_reported_and_medium_moves(bot, complaint, children):
    reports = []
    async with open_thinker(reports.append, 0.2 if "sleep" in bot else 60) as thinker:
        assert await thinker.move(bot, LEADING, 1) == choose("medium", LEADING, 1)
        assert not children()
    assert len(reports) == 1 and "seat 1" in reports[0] and complaint in reports[0]


async def test_a_program_that_keeps_failing_is_given_up():
    reports = []
    async with open_thinker(reports.append) as thinker:
        for _ in range(6):
            await thinker.move("exec:no-such-program-anywhere", LEADING, 1)
    assert len(reports) == 4 and "from now on" in reports[-1]


@pytest.mark.skipif(os.name != "posix", reason="Windows ends only programs that read their input")
def test_nothing_outlives_a_host_that_is_killed():
    host = f"""
import trio
from tests.bots.test_thinker import *
async def main():
    async with open_thinker(print, patience=60) as thinker:
        await thinker.move("hard", LEADING, 1)
        await thinker.move(script("print('1 attack 6C', flush=True); {STALLS}"), LEADING, 1)
        print("ready", flush=True)
        await trio.sleep_forever()
trio.run(main)
"""
    root = EXAMPLE.parents[2]
    with subprocess.Popen(
        [sys.executable, "-c", host], stdout=subprocess.PIPE, cwd=root
    ) as process:
        line = process.stdout.readline()
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert line == b"ready\n" and len(family) >= 2
    assert all_end(family)


def test_a_question_holds_the_documented_keys_and_no_hidden_card():
    assert json.loads(question(DEFENDING)) == {
        "seat": 2,
        "hand": ["7C", "8D", "JC"],
        "counts": [3, 3],
        "stock": 2,
        "trump": "H",
        "shown": "7H",
        "table": [["6C", None]],
        "attacker": 1,
        "defender": 2,
        "taking": False,
        "options": {
            "variant": "throw-in",
            "deck": 36,
            "first-five": "on",
            "throwers": "all",
            "next-lead": "trump",
            "teams": "off",
            "show-trump": "off",
            "first-transfer": "on",
            "draws": "on",
            "redeal": "off",
            "seats": 2,
        },
        "moves": ["1 attack 6C"],
        "legal": ["2 beat 6C 7C", "2 beat 6C JC", "2 take"],
        "discard": [card for card in deck_of(36) if card not in CARDS.replace(";", "").split()],
        "known": [[], []],
        "lowest": None,
        "bout": 1,
        "out": [],
        "places": [],
        "defending-place": None,
        "shown-trump": None,
    }


def test_a_question_tells_a_card_counter_all_that_the_built_in_bots_know():
    hands = "hand 1: 6H 9C; hand 2: 7C 8D; hand 3: ; hand 4: AS 7H"
    rules = "variant: transfer; show-trump: on; teams: on; trump: H"
    asked = json.loads(question(position(f"{rules}; {hands}", "1 attack 6H; 2 take; 1 pass")[1]))
    assert asked["known"] == [[], ["6H"], [], []]
    assert (asked["lowest"], asked["bout"], asked["out"]) == ("6H", 2, [3])
    assert (asked["places"], asked["defending-place"]) == ([1, 2, 1, 4], 4)


@pytest.mark.parametrize(
    ("separator", "command", "words"),
    [
        ("\\", r"C:\bots\b.exe \d+ \\pc\x #1", [r"C:\bots\b.exe", r"\d+", r"\\pc\x", "#1"]),
        ("\\", "\"C:\\My Bots\\\" 'a b'", ["C:\\My Bots\\", "a b"]),
        ("/", r"./my\ bot 'a\b' #1", ["./my bot", r"a\b", "#1"]),
    ],
)
def test_a_backslash_escapes_except_on_windows(separator, command, words, monkeypatch):
    monkeypatch.setattr(programs, "os", SimpleNamespace(sep=separator))
    assert programs.command_of(f"exec:{command}") == words


def test_a_host_does_not_load_numpy():
    code = "import sys, durak_net.bots.process.thinker\n"
    code += "print({'numpy', 'multiprocessing'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
