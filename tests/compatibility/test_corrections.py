"""Files that 1.1.0 saved under rules whose scores have since been corrected open as they were."""

import json
import shutil
from pathlib import Path

import pytest

import koikoi
from support import played, run, standard
from support.scorekeeper import load_scorebook

CORRECTED = Path(__file__).parent / "format-1" / "corrected"
RECORDS = sorted(CORRECTED.glob("records/*.json"))
FINISHED = [path for path in RECORDS if not path.name.startswith("unfinished")]
# What each scorebook's first deal is worth by the rules. None where it is no longer a win.
DUE = {
    "better-reading": (18, -18),
    "better-reading-baks": (16, -8, -8),
    "lucky-hand-facts": (0, 9),
    "month-run-by-tags": None,
    "pi-bak-by-tags": (16, -16),
}


def copy_of(name):
    return Path(shutil.copy(CORRECTED / "records" / f"{name}.json", "g.json"))


def words(result):
    return " ".join(result.output.split())


@pytest.mark.parametrize("path", FINISHED, ids=lambda path: path.stem)
def test_a_record_opens_with_its_saved_deals_and_totals(path):
    stored, record = json.loads(path.read_bytes()), koikoi.load_record(path)
    match = koikoi.Match.resume(record)
    assert record.differences == match.record().differences != ()
    assert [list(result.payments) for result in match.results] == [
        deal["points"] for deal in stored["deals"]
    ]
    assert (match.is_over, list(match.totals)) == (True, stored["totals"])
    assert match.record().to_document()["deals"] == stored["deals"]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_replay_says_where_a_record_differs_and_the_check_fails_there(path):
    first = koikoi.load_record(path).differences[0]
    shown, checked = run("replay", path), run("replay", "--check", path)
    assert (shown.exit_code, checked.exit_code) == (0, 1)
    assert str(first) in words(shown)
    assert f".json: deal {first.deal + 1}" in words(checked)


def test_a_deal_that_breaks_off_at_a_choice_of_capture_leaves_no_card_waiting():
    record = koikoi.load_record(CORRECTED / "records" / "wild-after-flip.json")
    assert {view.pending for view, move in koikoi.replay(record) if move.kind == "play"} == {None}


def test_a_record_is_scored_again_only_when_that_is_asked():
    path = copy_of("pi-bak-by-tags")
    before = path.read_bytes()
    assert "--rescore" in words(run("replay", path))
    assert path.read_bytes() == before
    assert "2 deals scored again" in words(run("replay", "--rescore", path))
    # Two of its losers had pi-bak after all, and so pay double.
    old, new = (json.loads(data)["deals"] for data in (before, path.read_bytes()))
    assert [deal["points"] for deal in new] == [[28, -28], old[1]["points"], [22, -22]]
    assert run("replay", "--check", path).exit_code == 0


def test_a_deal_that_would_be_played_otherwise_is_not_scored_again():
    path = copy_of("wild-after-flip")
    before = path.read_bytes()
    assert "1 deal kept as saved" in words(run("replay", "--rescore", path))
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["unfinished-after-a-correction", "unfinished-in-a-correction"])
def test_an_unfinished_match_goes_on_from_its_saved_totals(name):
    path = copy_of(name)
    first, _ = json.loads(path.read_bytes())["deals"]
    assert run("play", "--resume", path, typed="1\n" * 500).exit_code == 0
    after = json.loads(path.read_bytes())
    assert after["deals"][0] == first
    assert after["totals"] == [
        sum(deal["points"][seat] for deal in after["deals"]) for seat in (0, 1)
    ]
    assert {found.deal for found in koikoi.load_record(path).differences} <= {0}


def test_a_match_that_a_changed_plugin_would_end_sooner_or_later_keeps_its_deals(plugin):
    ends_after = "@hookimpl\ndef koikoi_match_over(result):\n    return result.round >= {}\n".format
    arguments = plugin(ends_after(3))
    document = played(koikoi.load_variant("standard", **arguments)).record().to_document()
    for rounds in (2, 4):
        plugin(ends_after(rounds) + "#" * rounds)
        record = koikoi.load_record(document, plugin_path=arguments["plugin_path"])
        match = koikoi.Match.resume(record)
        assert len(record.differences) == 1
        assert (match.is_over, list(match.totals)) == (True, document["totals"])
        assert [event.kind for event in match.events].count("end") == 1


def test_what_a_plugin_pays_after_the_round_is_not_paid_twice(plugin):
    source = """
        from koikoi.effects import Pay

        @hookimpl
        def koikoi_after_round():
            return Pay({}, to=0)
        """
    arguments = plugin(source.format(1))
    document = played(koikoi.load_variant("standard", **arguments)).record().to_document()
    plugin(source.format(10))
    record = koikoi.load_record(document, plugin_path=arguments["plugin_path"])
    assert list(koikoi.Match.resume(record).totals) == document["totals"]
    assert {found.due[0] - found.saved[0] for found in record.differences} == {9}


def test_scoring_again_is_refused_if_the_match_would_have_ended_sooner(write):
    document = played(standard(rounds=False, target_score=15), 3, ["greedy"]).record().to_document()
    # The last deal was saved as worth nothing, and one more was played.
    longer = json.loads(json.dumps(document))
    longer["deals"][-1]["points"] = [0, 0]
    del longer["totals"]
    match = koikoi.Match.resume(koikoi.load_record(longer))
    match.record().save("g.json")
    before = Path("g.json").read_bytes()
    refused = run("replay", "--rescore", "g.json")
    assert (refused.exit_code, "the match was over before" in words(refused)) == (1, True)
    assert Path("g.json").read_bytes() == before


@pytest.mark.parametrize("name", DUE)
def test_a_scorebook_opens_with_its_saved_points_and_totals(name):
    path = CORRECTED / "scorebooks" / f"{name}.json"
    [stored], book = json.loads(path.read_bytes())["matches"], load_scorebook(path)
    [tally], saved = book.tallies, [deal["points"] for deal in stored["deals"]]
    assert [list(line.outcome.result.payments) for line in tally.lines] == saved
    assert [side.total for side in tally.sides] == list(map(sum, zip(*saved, strict=True)))
    first, *later = tally.lines
    assert (first.difference.points, [line.difference for line in later]) == (
        DUE[name],
        [None] * len(later),
    )
    assert book.to_document()["matches"][0]["deals"] == stored["deals"]


@pytest.mark.parametrize(
    "rules",
    [
        {"extends": "matgo", "rounds": 12},
        {"extends": "survival"},
        {"extends": "both-score", "mods": ["carried-stake"]},
    ],
    ids=lambda rules: rules["extends"],
)
def test_deals_that_cannot_be_followed_keep_their_winners_rounds_and_stakes(plugin, rules):
    narrows = """
        @hookimpl
        def koikoi_playable(position, playable):
            return list(playable)[:1] if position.cards_left == {} else None
        """
    arguments = plugin(narrows.format(-1))
    variant = koikoi.load_variant(rules, **arguments)
    matches = [played(variant, seed, ["greedy", "random"]) for seed in range(4)]
    plugin(narrows.format(5))

    def story(match):
        return [
            (one.round, one.void, one.winner, one.counters.get("stake")) for one in match.results
        ]

    for match in matches:
        record = koikoi.load_record(match.record().to_document(), plugin_path=["plugins"])
        assert record.differences
        assert story(koikoi.Match.resume(record)) == story(match)
