import errno
import os

import pytest

from durak_net.engine import Record
from durak_net.errors import Problem
from durak_net.store.games import load_game, save_game
from tests.support.games import game_of

GAME = game_of("trump: H; hand 1: 6C; hand 2: 7C 8D; 1 attack 6C; 2 take")


def record(game_id="one", date="2026-03-14T19:05:02+00:00", me=1):
    return Record(GAME, {1: "Оля", 2: "Ivan"}, {2: "hard"}, me, date, {"x-game": game_id})


def files(home):
    return sorted((home / "games").iterdir())


def test_a_saved_game_reads_back_the_same(home):
    path = save_game(record())
    assert files(home) == [path]
    assert path.suffix == ".durak"
    assert load_game(path) == record()


def test_names_sort_by_when_the_games_were_played_whatever_the_time_zone(home):
    dates = ["2026-03-14T23:00:00+05:00", "2026-03-14T19:00:00+00:00", "2026-11-02T01:00:00Z"]
    assert [save_game(record(date, date)) for date in dates] == files(home)


def test_the_same_record_twice_is_one_file(home):
    assert save_game(record()) == save_game(record())
    assert len(files(home)) == 1


def test_another_game_or_another_seats_copy_of_the_same_second_gets_its_own_file(home):
    for copy in (record(), record("two"), record(me=2), record(me=None)):
        save_game(copy)
    assert len(files(home)) == 4


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_file_in_the_way_is_never_overwritten(home, monkeypatch, hard_links):
    def no_links(*_paths):
        raise OSError(errno.EPERM, "no hard links here")

    if not hard_links:
        monkeypatch.setattr(os, "link", no_links)
    first = save_game(record())
    first.write_text("my notes")
    second = save_game(record())
    assert (first.read_text(), load_game(second)) == ("my notes", record())
    assert save_game(record()) == second


@pytest.mark.parametrize("text", ["../../up", "0001-01-01T00:00:00+23:00", "x" * 5000, ""])
def test_the_hosts_date_and_id_cannot_steer_the_files_name(home, text):
    path = save_game(record(text, text))
    assert path.parent == home / "games"
    assert len(path.name) < 50


def test_a_full_disk_leaves_no_half_of_a_file_and_says_so(home, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Problem, match=r"No space left on device.*DURAK_HOME"):
        save_game(record())
    assert files(home) == []


def test_a_folder_that_cannot_be_made_is_named(home):
    home.write_text("a file, not a folder")
    with pytest.raises(Problem, match=r"cannot be saved in .*games"):
        save_game(record())
