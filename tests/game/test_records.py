import json
import os
import random
from pathlib import Path

import pytest

import koikoi
from koikoi.game.replay import check_no_differences
from koikoi.testing import deal
from support import OUTSIDE_RECORDS, played, run, standard

outside = pytest.mark.skipif(
    not OUTSIDE_RECORDS.is_dir(), reason="the matches recorded by another program are not here"
)


@pytest.fixture
def document():
    return played(koikoi.load_variant("koikoi-japan"), seed=3).record().to_document()


@outside
def test_matches_recorded_by_another_program_verify():
    files = sorted(OUTSIDE_RECORDS.glob("*.json"))
    result = run("replay", "--check", *files)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "100 of 100 records verified")
    deals = [one for file in files for one in json.loads(file.read_bytes())["deals"]]
    assert sum(bool(one["moves"]) for one in deals) == 785


@outside
@pytest.mark.parametrize("change", ["koikoi-japan.yaku.animals.points=2", "standard.rounds=8"])
def test_those_matches_fail_under_other_rules(change):
    name, setting = change.split(".", 1)
    rules = koikoi.load_variant(name, overrides=[setting]).to_document()
    files = sorted(OUTSIDE_RECORDS.glob("*.json"))[:10]
    with pytest.raises(koikoi.RecordError):  # noqa: PT012
        for file in files:
            check_no_differences(
                koikoi.load_record(json.loads(file.read_bytes()) | {"variant": rules})
            )


def set_item(holder, key, value):
    holder[key] = value


# Each changes the second deal, `d`, of the record `r`.
TAMPERINGS = {
    "deal 2, move 1: play": lambda r, d: set_item(d["moves"], 0, f"play {d['stock'][0]}"),
    "deal 2, move 3: 'skip'": lambda r, d: set_item(d["moves"], 2, "skip"),
    r"deal 2, move \d+: .*over": lambda r, d: d["moves"].append("stop"),
    "deal 2, .*still to move": lambda r, d: d["moves"].pop(),
    "deal 2.*points are": lambda r, d: set_item(d["points"], 0, d["points"][0] + 1),
    "deal 2.*points are missing": lambda r, d: d.pop("points"),
    "deal 2: the dealer": lambda r, d: set_item(d, "dealer", 1 - d["dealer"]),
    "deal 2: .* 2 times": lambda r, d: set_item(d["stock"], -1, d["field"][0]),
    "deal 2: .* is missing": lambda r, d: d["stock"].pop(),
    "deal 2: the field has 9": lambda r, d: d["field"].append(d["stock"].pop()),
    "deal 2, stock: 'joker'": lambda r, d: set_item(d["stock"], 0, "joker"),
    "deal 2, dealer must be": lambda r, d: set_item(d, "dealer", True),
    "deal 2 lacks the key field": lambda r, d: d.pop("field"),
    r"deal \d+, move \d+: 'xx'": lambda r, d: r["deals"][-1]["moves"].append("xx"),
    "totals are": lambda r, d: r["totals"].reverse(),
    "totals, .* are missing": lambda r, d: r.pop("totals"),
    "the match is not over": lambda r, d: r["deals"].pop(),
    "over before this deal": lambda r, d: r["deals"].append(d),
    "format 2": lambda r, d: set_item(r, "format", 2),
    "cannot name the file": lambda r, d: set_item(r, "variant", {"extends": "other.yaml"}),
}


@pytest.mark.parametrize("fault", TAMPERINGS)
def test_one_change_is_refused_by_its_place(document, fault):
    koikoi.load_record(document)
    TAMPERINGS[fault](document, document["deals"][1])
    with pytest.raises(koikoi.RecordError, match=fault):
        koikoi.load_record(document)


def test_the_first_fault_is_named_though_a_later_one_is_easier_to_see(document):
    document["deals"][1]["moves"][4] = "play crame"
    document["deals"][1]["moves"][0] = "stop"
    with pytest.raises(koikoi.RecordError, match="deal 2, move 1"):
        koikoi.load_record(document)
    document["deals"][0]["dealer"] = 7
    with pytest.raises(koikoi.RecordError, match="deal 1"):
        koikoi.load_record(document)


def test_check_goes_on_past_a_bad_file(document, write):
    write("good.json", json.dumps(document))
    write("cut.json", json.dumps(document)[:900])
    result = run("replay", "--check", "cut.json", "gone.json", "good.json")
    assert result.exit_code == 1
    assert [line.split(":")[1] for line in result.stderr.splitlines()] == [
        " cut.json",
        " gone.json",
    ]
    assert "good.json: ok" in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_key_order_encoding_and_line_ends_change_nothing(document, write, encoding):
    text = json.dumps(document, sort_keys=True, indent="\t", ensure_ascii=False)
    path = write("g.json", text.replace("\n", "\r\n").encode(encoding))
    assert koikoi.load_record(path) == koikoi.load_record(document)


def test_sorted_keys_change_no_line_of_a_replay(write):
    document = played(koikoi.load_variant("dojo", mods=["counter-double"])).record().to_document()
    first, second = (
        run("replay", write("g.json", json.dumps(document, sort_keys=sort))).stdout
        for sort in (False, True)
    )
    assert first == second != ""


def test_keys_of_other_programs_are_kept(document):
    koikoi.load_record(document | {"club": {"table": 4}}).save("g.json")
    assert json.loads(Path("g.json").read_bytes())["club"] == {"table": 4}


def test_a_save_at_the_stock_cards_choice_resumes_there_under_its_own_rules(write):
    variant = koikoi.load_variant(write("v.yaml", "extends: standard\nrounds: 5\n"))
    match = deal(variant, hand="moon", field="pine-ribbon pine-chaff-1", stock="crane")
    match.apply("play moon")
    match.record().save("g.json")
    Path("v.yaml").unlink()
    resumed = koikoi.Match.resume(koikoi.load_record("g.json"))
    assert list(map(str, resumed.legal_moves)) == ["take pine-ribbon", "take pine-chaff-1"]
    assert (resumed.view().pending.id, resumed.variant.rounds) == ("crane", 5)


def test_replay_gives_each_decision_with_its_view():
    match, seen, rng = koikoi.Match(standard(rounds=2), seed=1), [], random.Random(1)
    while not match.is_over:
        seen.append((match.view().hand, rng.choice(match.legal_moves)))
        match.apply(seen[-1][1])
    assert [(view.hand, move) for view, move in koikoi.replay(match.record())] == seen


def test_a_failed_save_leaves_the_last_one_whole(monkeypatch):
    def full_disk(_descriptor):
        raise OSError(28, "No space left on device")

    played(standard(), seed=1).record().save("g.json")
    before = Path("g.json").read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(koikoi.RecordError, match=r"g\.json: .*no space left"):
        played(standard(), seed=2).record().save("g.json")
    assert [(path.name, path.read_bytes()) for path in Path().iterdir()] == [("g.json", before)]
