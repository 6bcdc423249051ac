"""Saving and opening a scorebook."""

import json
from pathlib import Path

import pytest

import koikoi
from koikoi.game.record import rules_document
from koikoi.loader.schema.validation import published
from koikoi.scorebook.book import KeptMatch, Scorebook
from support import played, run
from support.scorekeeper import Keeper, entered, load_scorebook

PATH = Path("club.json")


@pytest.fixture
def document():
    keeper = Keeper()
    keeper.add(0, "crane curtain moon")
    keeper.add(1, ending="deal-check", deal_check="four-in-hand")
    rules = {"variant": "standard"}
    return Scorebook("金曜会", rules, (KeptMatch(rules, keeper.tally),)).to_document()


def test_a_scorebook_holds_its_rules_and_opens_as_it_was_saved():
    variant = koikoi.load_variant("teams", mods=["sweep-bonus", "survival"])
    first = KeptMatch(rules_document(variant), entered(played(variant), only_asked=False))
    other = KeptMatch({"variant": "mushi"}, Keeper("mushi").tally)
    book = Scorebook("金曜会", first.rules, (first, other, other, first), {"venue": "Aiko's"})
    book.save(PATH)
    assert load_scorebook(PATH) == book
    assert published("scorebook").validator.is_valid(json.loads(PATH.read_bytes()))
    own_rules = ["variant" in match for match in json.loads(PATH.read_bytes())["matches"]]
    assert own_rules == [False, True, False, True]
    assert "金曜会" in PATH.read_text("utf-8")


def test_a_round_that_does_not_count_is_saved_all_the_same(document, write):
    first = document["matches"][0]["deals"][0]
    first["sides"][0]["captured"].pop()
    for deal in document["matches"][0]["deals"]:
        del deal["points"]
    book = load_scorebook(Path(write(PATH, json.dumps(document))))
    assert [line.outcome for line in book.tallies[0].lines] == [None, None]
    assert book.to_document() == document


def deal(number, **keys):
    return lambda book: book["matches"][0]["deals"][number - 1].update(keys)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda book: book.update(format=2), "format 2.*newer koikoi"),
        (lambda book: book.pop("matches"), "the scorebook lacks the key matches"),
        (lambda book: book.update(variant="../rules.yaml"), "its variant cannot be built"),
        (lambda book: book["matches"][0].update(dealer=2), "match 1: the seats go from 0 to 1"),
        (lambda book: book["matches"][0].update(players=["A"]), "match 1, players must have"),
        (lambda book: book["matches"][0].update(variant="x"), "match 1: its variant cannot be"),
        (deal(1, winer=0), "match 1, deal 1 has the unknown key 'winer'.*'winner'"),
        (deal(1, winner=None), "match 1, deal 1: it lacks the key winner"),
        (deal(1, winner=3), "match 1, deal 1: winner: the seats"),
        (deal(1, field=["crain"]), "match 1, deal 1: field: 'crain' is not a card.*'crane'"),
        (deal(1, field=["moon"]), "match 1, deal 1: moon is given twice"),
        (deal(1, field=["triple-joker"]), "deal 1: field: triple-joker is not in the deck"),
        (deal(1, sides=[{"rest": True}] * 2), "deal 1: sides: only one side can have the rest"),
        (deal(1, sides=[{"rest": True, "chaff": 1}, {}]), "has the rest takes no captured"),
        (deal(1, sides=[{}]), "match 1, deal 1: sides: these rules have 2 sides"),
        (deal(1, sides=[{"chaff": -1}, {}]), "match 1, deal 1, sides, chaff must be"),
        (deal(1, counters={"stake": 1}), "deal 1: counters: there is no counter 'stake'"),
        (deal(1, counted_as="chaff"), "deal 1: counted_as: under these rules, nobody chooses"),
        (deal(2, deal_check="four-pairs"), "deal 2: deal_check: 'four-pairs' ends no deal"),
        (deal(2, deal_check="four-on-field"), "deal 2: the check 'four-on-field' takes no winner"),
        (deal(2, calls=[0]), "deal 2: calls does not go with the ending deal-check"),
        (deal(2, points=[0, 6, 0]), "match 1, deal 2: points needs 2 numbers, not 3"),
        (deal(2, points=[0, 10**20]), "match 1, deal 2, points must be"),
        (lambda book: book["matches"][0].update(winners=[2]), "match 1: the seats go from 0 to 1"),
    ],
)
def test_a_damaged_scorebook_is_refused_by_place(document, write, damage, message):
    damage(document)
    write(PATH, text := json.dumps(document))
    with pytest.raises(koikoi.RecordError, match=f"^club.json: .*{message}"):
        load_scorebook(PATH)
    assert PATH.read_text() == text


def test_a_scorebook_that_is_cut_short_is_refused_by_line(document, write):
    write(PATH, json.dumps(document, indent=1).partition('"dealer"')[0])
    with pytest.raises(koikoi.RecordError, match=r"club.json:\d+:\d+: .*scorebook.*cut short"):
        load_scorebook(PATH)


def test_commands_neither_overwrite_a_scorebook_nor_take_it_for_a_variant(document, write):
    write(PATH, text := json.dumps(document))
    write("house.yaml", "extends: standard\n")
    assert run("schema", "--scorebook", "--output", PATH).exit_code != 0
    assert PATH.read_text() == text
    assert run("validate", ".").exit_code == 0
    assert json.loads(run("schema", "--scorebook").stdout) == published("scorebook").root
