from pathlib import Path

from durak_net.cli import main
from durak_net.coach.guide.rules import guide


def test_the_page_in_the_docs_is_current(capsys):
    assert main(["rules", "--lang", "en", "--markdown"]) == 0
    page = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
    assert page == capsys.readouterr().out, "run: durak rules --lang en --markdown > docs/rules.md"


def test_without_a_terminal_it_prints_every_topic_and_tells_the_pictures(capsys):
    assert main(["rules"]) == 0
    said = capsys.readouterr().out
    assert all(section.title.upper() in said for section in guide())
    assert "8C is on the table, beaten by JC. JS is on the table, unbeaten. You hold 6D" in said


def test_a_topic_is_printed_alone(capsys):
    assert main(["rules", " Transfer", "--lang", "uk"]) == 0
    said = capsys.readouterr().out
    assert [line for line in said.splitlines() if line.isupper()] == ["ЯК ПЕРЕВОДИТИ"]


def test_an_unknown_topic_lists_the_real_ones(capsys):
    assert main(["rules", "poker"]) == 1
    assert "'poker' is not a topic. Choose from: aim, beating," in capsys.readouterr().err
