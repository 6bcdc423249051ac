"""`--explain` takes back each house rule, and ranks them."""

import csv
import io
import json
from pathlib import Path

import pytest

import koikoi
from koikoi.loader.writer import to_yaml
from koikoi.study import house_rules
from koikoi.study.findings import figures_of
from koikoi.study.simulation import Simulation
from support import run, standard
from support.pseudo import PSEUDO, unmarked

STANDARD = "extends: standard\n"
# No pile of a won round holds every bright and every animal.
FAMILY = """extends: standard
mods: [cheap-viewing]
yaku:
  zoo: {name: Zoo, needs: [{count: 9, of: animal}, {count: 5, of: bright}], points: 30}
  chaff: {points: 40}
modifiers:
  late: {name: Late, when: round == 12 and calls == 0, add: 1}
"""


def loaded(text, **layers):
    return koikoi.load_variant(io.StringIO(text), **layers)


def explained(variant, matches=30, players="greedy", **more):
    return koikoi.simulate(variant, explain=True, matches=matches, players=players, seed=1, **more)


def verdicts(study):
    return {findings.without: findings.verdict for findings in study.results[1:]}


def said(study):
    return " ".join(study.to_document()["advice"])


def taken_back(variant):
    """Each rule's id, and the variant that lacks it."""
    found = house_rules.house_rules(variant, True, lambda: None)
    return {rule.id: rule.without for rule in found.rules}


def test_a_planted_strong_rule_comes_first_and_a_planted_idle_one_is_named():
    study = explained(loaded(FAMILY), 100, "normal")
    assert study.results[1].without == "yaku.chaff"
    assert verdicts(study)["yaku.zoo"] == "never-came-up"
    [advice] = study.advice
    assert advice.sentences[0].startswith("Chaff: 1 → 40 (line 5). A win pays more (")
    assert "Zoo: added (line 4). Never came up in a winning hand, in 100 matches." in advice.notes


def test_a_shorter_match_does_not_outrank_a_rule_that_changes_play():
    study = explained(loaded(STANDARD + "rounds: 2\nmods: [no-viewing]"), 400)
    assert list(verdicts(study).items()) == [("no-viewing", "clear"), ("rounds", "clear")]
    assert "A match has fewer rounds (2.00, from 12.00)." in said(study)


def test_a_mod_that_is_taken_back_says_what_its_modifier_does():
    study = explained(loaded(STANDARD + "mods: [counter-double]"), 2)
    assert study.results[1].variant == "counter-double taken back"
    assert "multiply by 2" in said(study)


def test_a_rule_is_taken_back_on_the_shuffles_of_the_variant_written_without_it():
    study = explained(loaded(FAMILY))
    [without] = [one for one in study.results if one.without == "cheap-viewing"]
    by_hand = loaded(FAMILY.replace("mods: [cheap-viewing]\n", ""))
    [alone] = koikoi.simulate(by_hand, matches=30, players="greedy", seed=1).results
    assert (without.scores, without.endings) == (alone.scores, alone.endings)


@pytest.mark.parametrize(
    ("lines", "matches", "verdict", "words"),
    [
        ("score_cap: 900", 30, "never-came-up", "Never came up in 30 matches."),
        ("score_cap: 900", 2, "too-few-matches", "Too few matches to tell."),
        ("score_cap: 34", 100, "no-clear-change", "Came up, but made no clear change"),
        ("packet_size: 4", 5, "too-few-matches", "Too few matches to tell."),
        ("handicaps: {second-seat: {start: 9}}", 30, "too-few-matches", "Too few matches"),
        ("starting_points: 30", 30, "never-came-up", "in a way that changed the result"),
        ("dealer_privilege: 9", 1, "never-came-up", "Never came up (exhausted is replay"),
    ],
)
@pytest.mark.slow
def test_never_and_nothing_clear_and_too_few_are_told_apart(lines, matches, verdict, words):
    study = explained(loaded(STANDARD + lines), matches)
    assert list(verdicts(study).values()) == [verdict]
    assert words in said(study)


def test_each_kind_of_rule_is_taken_back_alone():
    text = """extends: hana-awase
mods: [half-year]
card_values: {bright: 50}
cards: {crane: {bright: off, chaff: 1}}
handicaps: {first-seat: {start: 1}, second-seat: {start: 2}}
plugins: {wild-lightning: on}
name: ours
call: more
"""
    variant, parent = loaded(text, overrides=["tie=extra-round"]), koikoi.load_variant("hana-awase")
    found = taken_back(variant)
    assert list(found) == [
        *("half-year", "card_values", "cards.crane", "handicaps.first-seat"),
        *("handicaps.second-seat", "plugins.wild-lightning", "tie"),
    ]
    assert (found["half-year"].rounds, found["tie"].rounds) == (parent.rounds, 6)
    assert found["card_values"].card_values == parent.card_values
    assert "crane" not in found["cards.crane"].cards
    assert list(found["handicaps.first-seat"].handicaps) == ["second-seat"]
    assert not found["plugins.wild-lightning"].plugins
    assert found["tie"].tie == parent.tie


@pytest.mark.slow
def test_an_option_of_the_parents_plugin_is_a_rule_of_its_own():
    found = taken_back(loaded("extends: matgo\nplugins: {go-stop: {pi_bak_up_to: 3}}"))
    assert found["plugins.go-stop.pi_bak_up_to"].plugins == koikoi.load_variant("matgo").plugins
    assert len(found) == 1


def test_only_what_differs_from_the_file_that_is_extended_counts(write):
    write("club.yaml", STANDARD + "rounds: 3\nscore_cap: 9\n")
    text = "extends: club.yaml\nrounds: 3\nscore_cap: 12\nexamples: [{captured: [moon], score: 7}]"
    found = taken_back(koikoi.load_variant(write("ours.yaml", text)))
    assert {key: one.score_cap for key, one in found.items()} == {"score_cap": 9}


@pytest.mark.parametrize("game", ["standard", "mushi"])
@pytest.mark.slow
def test_a_file_that_extends_nothing_is_held_against_the_rules_of_its_game(game):
    usual = koikoi.load_variant(game)
    row = {"name": "Pair", "needs": ["crane", "moon"], "points": 3}
    built = koikoi.load_variant(game, overrides={"rounds": 2, "yaku.pair": row}).to_document()
    found = taken_back(loaded(to_yaml(built)))
    assert set(found) == {"rounds", "yaku.pair"}
    assert (found["rounds"].rounds, found["yaku.pair"].yaku) == (usual.rounds, usual.yaku)


PAIR = "yaku: {pair: {name: Pair, needs: [crane, moon], points: 3}}\n"


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        (
            PAIR + "modifiers: {more: {name: More, when: 'yaku(\"pair\")', times: 3}}",
            {"yaku.pair + modifiers.more", "modifiers.more"},
        ),
        (
            "cards: {crane: {big: on}, moon: {big: on}}\n" + PAIR.replace("crane, moon", "big"),
            {"yaku.pair + cards.*.big"},
        ),
        ("players: 3\nhand_size: 6\n", {"players", "players + hand_size"}),
        (
            "mods: [sweep-bonus]\nplugins: {sweep-bonus: on}",
            {"sweep-bonus + plugins.sweep-bonus"},
        ),
        ("mods: [no-doubling]\ndoubling_threshold: off", {"no-doubling + doubling_threshold"}),
        (
            "mods: [zero-sum]\nscore_cap: 6\npayment_cap: 6\ntie: extra-round",
            {"zero-sum", "score_cap + payment_cap", "tie"},
        ),
    ],
)
def test_rules_that_need_or_hide_one_another_go_together(lines, rules):
    assert set(taken_back(loaded(STANDARD + lines))) == rules


def test_a_rule_that_a_plugin_cannot_play_without_takes_the_plugin_with_it(plugin):
    plugin("""
        @hookimpl
        def koikoi_after_turn(table):
            if table.round == 1 and not table.total:
                raise ValueError("needs a stake")
    """)
    text = STANDARD + "starting_points: 5\nplugins: {house: on}"
    found = taken_back(loaded(text, plugin_path=["plugins"]))
    assert set(found) == {"starting_points + plugins.house", "plugins.house"}


def test_unequal_bots_cannot_take_back_the_number_of_players():
    variant = standard(players=3, hand_size=6, score_cap=5)
    study = explained(variant, 3, ["greedy", "random", "random"])
    assert list(verdicts(study)) == ["score_cap"]
    assert "Number of players: 2 → 3. Not studied, since another number of players" in said(study)


@pytest.mark.parametrize("text", [STANDARD, STANDARD + "hand_size: 8\nyaku: {chaff: {name: Junk}}"])
def test_a_file_with_no_house_rules_says_so(text):
    study = explained(loaded(text), 2)
    assert len(study.results) == 1
    assert "has no house rules to take back: it plays just as standard does." in said(study)


def test_rules_past_the_limit_are_named_and_not_played(monkeypatch):
    monkeypatch.setattr(house_rules, "MOST_RULES", 1)
    study = explained(standard(rounds=2, score_cap=5), 2)
    assert list(verdicts(study)) == ["rounds"]
    assert "no limit → 5. Not studied, since the limit is" in said(study)


@pytest.mark.slow
def test_the_default_size_shrinks_with_the_work():
    def size(variant, **more):
        return Simulation([variant], explain=True, **more).matches

    plain = standard(score_cap=5)
    assert size(plain) == 10_000
    assert 20 < size(plain, players="hard") < size(plain, players="hard,easy") < 100
    assert size(standard(score_cap=5, rounds=600)) < 1000
    assert size(koikoi.load_variant(plain, mods=["bombs"])) < 5000


def command(*flags):
    result = run("simulate", "family.yaml", "--explain", "--matches", 20, "--seed", 1, *flags)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.slow
def test_every_format_names_the_rules_and_the_command_line_adds_to_them(write):
    write("family.yaml", STANDARD + "rounds: 2\n")
    flags = ("--jobs", 1, "--mod", "no-doubling", "--set", "yaku.chaff.points=30")
    rules = {"rounds", "no-doubling", "yaku.chaff"}
    first, *others = json.loads(command(*flags, "--format", "json"))["results"]
    assert "without" not in first
    assert {one["without"] for one in others} == rules
    rows = csv.DictReader(io.StringIO(command(*flags, "--format", "csv", "--html", "page.html")))
    assert {row["without"] for row in rows} == {"", *rules}
    page = Path("page.html").read_text("utf-8")
    assert "Chaff: 1 → 30 (--set)." in page
    assert "The mod no-doubling [The score doubles: from 7 points → never] (--mod)." in page


def test_against_keeps_its_place_and_each_rule_keeps_its_own_figures():
    study = explained(loaded(FAMILY), 5, against=standard())
    assert [one.without for one in study.results[:2]] == ["", ""]
    figures = {figure.key: figure for figure in figures_of(study)}
    lacking = [study.results[place].without for place in figures["yaku_rates.zoo"].absent_from]
    assert lacking == ["", "yaku.zoo"]


@pytest.mark.slow
def test_all_of_it_is_translated(write):
    write("family.yaml", FAMILY.replace("Zoo", "園").replace("Late", "遅") + "tie: extra-round\n")
    assert unmarked(command("--jobs", 1, "--lang", PSEUDO).replace("family", "")) == []


@pytest.mark.slow
def test_the_figures_are_the_same_for_any_jobs(write):
    write("family.yaml", FAMILY)
    one, two = (command("--jobs", jobs, "--format", "csv") for jobs in (1, 2))
    assert one == two


def test_ctrl_c_still_ranks_what_is_finished():
    def press(done):
        if done >= 30:
            raise KeyboardInterrupt

    with pytest.raises(koikoi.StudyInterrupt) as caught:
        explained(standard(rounds=2, score_cap=900), 1000, progress=press)
    assert caught.value.study.partial
    assert caught.value.study.results[1].without == "rounds"
