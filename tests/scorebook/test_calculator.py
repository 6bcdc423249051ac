from collections import Counter

import pytest

import koikoi
from koikoi.scorebook.calculator.score import calculate
from support import GAMES, RULE_SETS, standard


def kinds(found):
    return Counter(card.kind for card in found.cards)


@pytest.mark.parametrize(
    "typed",
    [
        *("10 chaff", "chaff x10", "chaff×10", "10x Chaff", "chaff 10", "１０　ｃｈａｆｆ"),
        *("カス10枚", "10枚のカス", "6 chaff, 4 chaff", "lightning 10 chaff", "lightning +9 kasu"),
    ],
)
def test_a_count_is_read_however_it_is_typed(typed):
    found = calculate(standard(), typed)
    assert (kinds(found), found.sheet.yaku) == ({"chaff": 10}, {"chaff": 1})


@pytest.mark.parametrize(
    ("typed", "yaku"),
    [
        ("8 animals", {"animals": 4}),
        ("8 ribbons", {"ribbons": 4}),
        ("3 brights", {"three-brights": 5}),
        ("4 brights", {"four-brights": 8}),
        ("rain-man 4 brights", {"rainy-four-brights": 7}),
        ("boar deer 5 animals", {"animals": 1}),
        ("moon 5 animals 9 chaff", {"animals": 1}),
        ("poetry 5 ribbons", {"poetry-ribbons": 5, "ribbons": 1}),
        ("poetry 3 more ribbons", {"poetry-ribbons": 5, "ribbons": 2}),
        ("chaff 11 animals 6", {"chaff": 2, "animals": 2}),
        ("sake cup 9 chaff", {"chaff": 1}),
        ("猪鹿蝶、青短", {"boar-deer-butterflies": 5, "blue-ribbons": 5}),
        ("Moon Viewing three-brights", {"moon-viewing": 5, "three-brights": 5}),
    ],
)
def test_counts_make_what_is_meant_and_nothing_else(typed, yaku):
    found = calculate(standard(), typed)
    assert found.sheet.yaku == yaku
    assert "another yaku" not in " ".join(found.notes)


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("pine crane", "crane"),
        ("pine chaff 2 moon", "pine-chaff-2 moon"),
        ("pine, moon", "crane pine-ribbon pine-chaff-1 pine-chaff-2 moon"),
        ("pine-chaff 松のカス", "pine-chaff-1 pine-chaff-2"),
        ("pine-chaff pine-chaff-1", "pine-chaff-1 pine-chaff-2"),
        ("willow-chaff 3 blue", "peony-ribbon chrysanthemum-ribbon maple-ribbon lightning"),
    ],
)
def test_terms_that_leave_no_choice(typed, cards):
    found = calculate(standard(), typed)
    assert (list(found.cards), found.assumed_cards) == (cards.split(), {})


def test_a_number_goes_with_the_word_after_it():
    assert kinds(calculate(standard(), "pine-chaff 2 animals")) == {"chaff": 1, "animal": 2}


@pytest.mark.parametrize("name", RULE_SETS + GAMES)
@pytest.mark.sweep
def test_every_yaku_can_be_typed_by_its_id(name):
    rules = koikoi.load_variant(name)
    for yaku in rules.yaku:
        found = calculate(rules, yaku)
        assert yaku in {*found.sheet.yaku, *found.held_back}


def test_no_guess_takes_a_card_that_another_pile_needs():
    found = calculate(standard(), "21 chaff", field="pine", opponent_captured=["plum-chaff-1"])
    assert kinds(found) == {"chaff": 21}
    assert not {"pine-chaff-1", "pine-chaff-2", "plum-chaff-1"} & set(found.cards)


def test_guesses_are_named_only_where_they_could_matter():
    notes = " ".join(calculate(standard(), "10 chaff 9 ribbons").notes)
    assert "Counted 9 ribbons and 10 chaff." in notes
    assert "willow-ribbon" in notes
    assert "-chaff-" not in notes
    assert "could not be filled without another yaku" in notes


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("25 chaff", "only 24"),
        ("pine-chaff pine-chaff pine-chaff", "only 2"),
        ("boar deer butterflies 2 animals", "already comes to 3"),
        ("5 animls", "Did you mean 'animals'"),
        ("2 moon", "must count the cards of a set"),
        ("brights", "needs a number"),
        ("pine-chaff-3", "is not a card"),
        ("moon 10 chaff moon", "given twice"),
    ],
)
def test_what_cannot_be_is_refused_with_the_cause(typed, advice):
    with pytest.raises(koikoi.KoikoiError, match=advice):
        calculate(standard(), typed)
