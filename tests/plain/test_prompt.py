"""What a player is told at their turn, and what their answer is taken for."""

import pytest

from durak_net import i18n
from durak_net.engine import NotationError, parse_move, view_of
from durak_net.engine.notation import parse_cards
from durak_net.plain.prompt import describe, hint_line, move_text, read_move, read_number
from durak_net.wire.host_messages import Hint
from tests.support.positions import table

SHOWING = {"variant": "transfer", "show_trump": "on"}


def defending(**options):
    game = table("8S 8C", "JS 8H 8D 7C", "KD KC KS", moves="1 attack 8S", **options)
    return view_of(game.position, 2)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("б'ю 8п вп", "2 beat 8S JS"),
        ("вп", "2 beat 8S JS"),
        ("js", "2 beat 8S JS"),
        ("8s js", "2 beat 8S JS"),
        ("J ♠", "2 beat 8S JS"),
        ("8б", "2 transfer 8D"),
        ("показую 8ч", "2 show 8H"),
        ("2 take", "2 take"),
        ("7c", "2 beat 8S 7C"),  # no use at all: the table will say why
    ],
)
def test_a_move_in_any_alphabet_or_a_card_with_one_use(line, move):
    assert str(read_move(line, defending(**SHOWING))) == move


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("8h", r"8H has more than one use.*beat 8S 8H; \d. transfer 8H; \d. show 8H"),
        ("8d 8h", "such as: transfer 8D 8H"),
        ("8х", "clubs or hearts"),
        ("8z", "'8z' is not a card"),
        ("dance", "'dance' is not a move"),
        ("1 take", "a move without a number"),
    ],
)
def test_nothing_is_guessed(line, told):
    with pytest.raises(NotationError, match=told):
        read_move(line, defending(**SHOWING))


def test_bare_cards_lead():
    view = view_of(table("8S 8C", "JS 7C").position, 1)
    assert str(read_move("8п, 8т", view)) == "1 attack 8S 8C"


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_each_listed_move_can_be_typed_as_it_is_listed_and_its_verb_is_taught(language):
    i18n.set_language(language)
    game = table("8S 8C", "JS 7C", moves="1 attack 8S")
    views = [defending(**SHOWING), view_of(game.start, 1), view_of(game.position, 1)]
    with pytest.raises(NotationError) as typo:
        read_move("dance", views[0])
    for view in views:
        for move in view.legal:
            assert read_move(move_text(move, view), view) == move
            assert move_text(move, view).split()[0] in str(typo.value)


def test_a_list_of_one_is_not_called_a_range():
    i18n.set_language("uk")
    with pytest.raises(NotationError, match="Є лише варіант 1"):
        read_number("2", 1)


def test_partners_places_and_the_shown_trump_are_told():
    hands = "8S 9C", "8H 7C", "", "KD KC"
    game = table(*hands, moves="1 attack 8S; 2 show 8H", teams="on", **SHOWING)
    told = describe(view_of(game.position, 4), ["Olga", "Nick", "Ann", "Bob"])
    assert told[3:6] == [
        "On your side: Nick.",
        "Olga also plays for: Ann.",
        "Nick has shown 8H, and holds it.",
    ]


def test_a_hint_that_is_not_the_obvious_move_names_that_and_says_why():
    view = view_of(table("7S 9C", "8S QS 8D", moves="1 attack 7S").position, 2)
    best, obvious = parse_move("2 beat 7S QS"), parse_move("2 beat 7S 8S")
    told = hint_line(Hint(best, "best-chance", obvious, "keeps-pair", parse_cards("8S 8D")), view)
    assert told.startswith("Hint: beat 7S QS. ")
    assert "beat 7S with 8S" in told
    assert "8S 8D" in told
