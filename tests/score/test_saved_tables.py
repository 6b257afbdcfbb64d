"""`durak tables --saved` and its kin, and `durak stats --table`."""

import json
import shutil
from pathlib import Path

import pytest

from durak_net.cli import main
from durak_net.host.journal_file import Journal
from durak_net.score.entries import Named
from durak_net.store.scores import open_keeper, scores_folder
from tests.host.test_journal import seated
from tests.support.scores import ANNA, FAMILY, NICK, OLGA, PETE, START, TABLE, bot, ended, years_of


@pytest.fixture
def durak(capsys):
    def run(*argv):
        status = main([str(word) for word in argv])
        return status, *capsys.readouterr()

    return run


def keep(entries, name="Family", table=TABLE):
    keeper = open_keeper(table)
    for entry in (*entries, Named(time=START, name=name)):
        keeper.score.add(entry)
    assert keeper.save() == []


def stats(durak, name="Family"):
    status, out, _err = durak("stats", "--table", name, "--json")
    assert status == 0
    return json.loads(out)


def test_the_statistics_count_streaks_head_to_head_and_partners(durak):
    ivan = bot("Ivan", "easy")
    keep(
        [
            ended(1, [OLGA, NICK, ivan], NICK, epaulettes=2),
            ended(2, [OLGA, NICK, ivan], NICK),
            ended(3, [NICK, OLGA], OLGA),
            ended(4, [OLGA, ANNA, NICK, PETE], ANNA, PETE),
            ended(5, [OLGA, NICK, ANNA, PETE], OLGA, ANNA),
        ]
    )
    told = stats(durak, " FAMILY ")
    players = {player["name"]: player for player in told["players"]}
    nick, olga = players["Nick"], players["Olga"]
    assert told["games"] == 5
    assert [nick[key] for key in ("games", "wins", "fool", "epaulettes")] == [5, 3, 2, 2]
    assert nick["streaks"]["winning"] == {"now": 3, "longest": 3}
    assert nick["streaks"]["losing"] == {"now": 0, "longest": 2}
    assert olga["head_to_head"][0] == {"name": "Nick", "games": 4, "fool": 2, "their_fool": 2}
    assert [partner["name"] for partner in olga["partners"]] == ["Nick", "Анна"]
    assert (players["Ivan"]["rating"], players["Анна"]["rating"] < 1000) == (810, True)
    out = durak("stats", "--table", "family")[1]
    assert (
        "Fool of the night: Nick (2 of 5 games)." in out and "General: Nick (2 epaulettes)" in out
    )
    assert "Best partner: Nick, 1 won of 1.\nWorst partner: Анна, 0 won of 1." in out


def test_tables_are_listed_most_recent_first_and_two_with_one_name_stay_apart(durak):
    keep(years_of(3))
    keep(years_of(12), table="another-table")
    listed = json.loads(durak("tables", "--saved", "--json")[1])
    assert [(one["id"], one["games"]) for one in listed] == [("another-table", 12), (TABLE, 3)]
    status, _out, err = durak("stats", "--table", "Family", "--json")
    assert status == 1 and TABLE in err and "another-table" in err
    assert durak("tables", "--rename", "another", "Дача")[0] == 0
    assert (stats(durak)["games"], stats(durak, "дача")["games"]) == (3, 12)


@pytest.mark.parametrize(
    "as_it_arrives",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: ("\n" + text.replace("\n", " \n\n")).rstrip().encode(),
    ],
    ids=["clean", "from Windows", "pasted"],
)
def test_a_table_is_exported_deleted_and_imported_whole(durak, tmp_path, as_it_arrives):
    keep(years_of(12))
    before, path = stats(durak), tmp_path / "Family.durak-table"
    assert durak("tables", "--export", "family", tmp_path)[0] == 0
    assert durak("tables", "--delete", "Family")[0] == 0
    assert json.loads(durak("tables", "--saved", "--json")[1]) == []
    path.write_bytes(as_it_arrives(path.read_text("utf-8")))
    assert "New games: 12." in durak("tables", "--import", path)[1]
    assert "New games: 0." in durak("tables", "--import", path)[1]
    assert stats(durak) == before


def test_an_import_adds_games_and_can_neither_remove_nor_alter_one(durak, tmp_path):
    keep([ended(number, FAMILY, NICK) for number in (1, 2, 3)])
    durak("tables", "--export", "Family", path := tmp_path / "copy")
    before, (header, name, first, *_rest) = stats(durak), path.read_text("utf-8").splitlines()
    path.write_text("\n".join([header, name, first.replace('"fools":[2]', '"fools":[1]')]), "utf-8")
    status, _out, err = durak("tables", "--import", path)
    assert (status, stats(durak)) == (1, before) and f"{path} has 1 damaged line" in err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b"", "not a table's file"),
        (bytes(range(256)), "not a table's file"),
        (b"durak-net score 1 ../../elsewhere\n", "not a table's file"),
        (b"durak-net score 2 family-table\n", "newer durak-net"),
    ],
)
def test_a_file_that_is_no_table_is_refused_with_the_cause(durak, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "file").write_bytes(content)
    status, _out, err = durak("tables", "--import", tmp_path / "file")
    assert status == 1 and cause in err and not scores_folder().exists()


def test_an_export_replaces_no_other_file(durak, tmp_path):
    keep(years_of(1))
    (path := tmp_path / "letter.txt").write_text("Dear Olga")
    assert durak("tables", "--export", "Family", path)[0] == 1 and path.read_text() == "Dear Olga"


def test_a_named_table_is_never_deleted_to_make_room(home):
    keep(years_of(1), table="0123456789abcdef")
    (home / "tables").mkdir()
    for table in ("0123456789abcdef", *(f"{number:016}" for number in range(9))):
        journal, bench = Journal.new("host", table), seated(name=table)[0]
        journal.write(bench.table.snapshot(), bench.table.snapshot)
        journal.close()
    assert len(list((home / "tables").glob("*.journal"))) == 6
    assert (home / "tables" / "host-0123456789abcdef.journal").exists()


def test_the_tally_of_an_earlier_release_is_a_saved_table_that_can_be_named(durak, home):
    (home / "tables").mkdir(parents=True)
    old = Path(__file__).parents[1] / "host" / "format-2.journal"
    shutil.copy(old, home / "tables" / "host-test-table.journal")
    assert durak("tables", "--rename", "test-table", "Family")[0] == 0
    told = stats(durak)
    counts = {one["name"]: (one["games"], one["wins"], one["fool"]) for one in told["players"]}
    assert (told["games"], counts["Olga"], counts["Нік"]) == (3, (3, 2, 1), (3, 0, 2))
