import re

import msgspec
import pytest

from durak_net import i18n
from durak_net.coach.guide.house_rules import house_rule_pages
from durak_net.coach.guide.options import this_table
from durak_net.coach.guide.rules import Entry, Example, guide
from durak_net.engine import Card, Options
from durak_net.engine.bout_end import MOST_IDLE_BOUTS
from durak_net.engine.options import OPTIONS
from durak_net.engine.position import cards_on
from tests.support.games import TABLES, after, game_of


def examples(**arguments):
    blocks = [block for section in guide(**arguments) for block in section.blocks]
    return [block for block in blocks if isinstance(block, Example)]


def text_of(sections):
    return msgspec.json.encode(sections).decode()


def test_the_engine_allows_exactly_the_cards_that_the_captions_say():
    assert [" ".join(example.playable) for example in examples()] == [
        "QC 6H",
        "KH",
        "7S 10D",
        "",
        "8D QC",
        "KS",
        "6C 6D",
        "7D",
        "",
        "7H",
        "QC",
        "KS",
        "",
        "10C 6H",
    ]


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_a_caption_names_every_playable_card_and_only_cards_in_its_picture(language):
    i18n.set_language(language)
    for example in examples(ascii_only=True):
        named = set(map(Card, re.findall(r"\b(?:10|[6-9JQKA])[CDHS]\b", example.caption)))
        assert set(example.playable) <= named <= {*example.hand, *cards_on(example.table)}


def test_the_example_of_the_end_is_a_draw():
    last = next(section for section in guide() if section.key == "end").blocks[-1]
    (attack,), (card,) = cards_on(last.table), last.hand
    game = game_of(f"trump: {last.trump}; hand 1: {card}; hand 2: {attack}; lead: 2")
    end = after(game, f"2 attack {attack}; 1 beat {attack} {card}").position
    assert (end.over, end.fool) == (True, None)


def test_the_limit_on_idle_bouts_is_the_engines():
    assert f"for {MOST_IDLE_BOUTS} bouts" in text_of(guide())


def test_at_a_table_it_opens_with_that_tables_options():
    first = guide(Options(variant="transfer", deck=24, throwers="neighbours"))[0]
    assert first.title == "At this table"
    assert first.blocks[:2] == (
        Entry("Variant: transfer", "The defender may also pass the attack on."),
        Entry("Deck: 24", "Each suit runs from 9 to the ace."),
    )
    assert first.blocks[3].heading == "Who throws in: neighbours"


def test_no_two_tables_are_described_alike():
    for options, _seats in TABLES:
        for option in OPTIONS.values():
            told = {this_table(option.set_in(options, value)) for value in option.values}
            assert len(told) == (len(option.values) if option.applies(options) else 1)


def test_the_house_rules_that_a_table_plays_come_before_the_usual_rules_with_their_pictures():
    sections = guide(Options(teams="on", draws="off", show_trump="on"))
    assert [section.key for section in sections[:4]] == ["table", "teams", "draws", "aim"]
    assert sections[2].title == "Draws: off"
    assert len({section.key for section in sections}) == len(sections)
    for section in house_rule_pages().values():
        assert any(isinstance(block, Example) for block in section.blocks)


@pytest.mark.parametrize("language", ["ru", "uk"])
def test_cards_in_the_text_have_cyrillic_ranks(language):
    i18n.set_language(language)
    assert "Д♣" in examples()[0].caption
    assert not re.search(r"\{\w+\}", text_of(guide()))


def test_with_ascii_only_the_english_guide_is_ascii():
    assert text_of(guide(ascii_only=True)).isascii()
