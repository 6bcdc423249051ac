"""A report finds what is there, and nothing else."""

import html
import json
import re
from pathlib import Path

import pytest
from rich.cells import cell_len

import koikoi
from koikoi.study.reports.answers import answers
from koikoi.study.reports.price_list import price_lists
from support import run, standard
from support.null_studies import NullStudies

NO_YAKU = dict.fromkeys(standard().yaku, False)
# A side nearly always takes one chaff, and seldom three given cards.
COMMON, RARE = [{"count": 1, "of": "chaff"}], ["crane", "boar", "moon"]


def study_of(matches=100, **yaku):
    variant = standard(yaku=NO_YAKU | yaku, may_call=False, stop_minimum=1)
    return koikoi.simulate(variant, matches=matches, seed=1)


def prices(**yaku):
    return study_of(**yaku).to_document()["results"][0].get("yaku_prices")


def text_of(*arguments):
    result = run("simulate", *arguments, "--seed", 1, "--jobs", 1)
    assert result.exit_code == 0, result.output
    return " ".join(result.stdout.split())


def test_equal_rules_seldom_give_a_clear_finding():
    # With plain 95% intervals, most of these runs would have one.
    null = NullStudies(standard(rounds=3), batch_size=1, pool_size=300)
    assert sum(null.has_false_finding(variants=3, batches=25) for _ in range(40)) <= 2


def test_a_change_is_clear_in_every_form_or_in_none():
    command = "standard", "--against", "cheap-viewing", "--matches", 100
    changes = json.loads(text_of(*command, "--format", "json"))["results"][1]["differences"]
    flat = [
        c for group in changes.values() for c in ([group] if "mean" in group else group.values())
    ]
    assert all(c["within_noise"] == (c["low"] <= 0 <= c["high"]) for c in flat)
    clear = sum(not change["within_noise"] for change in flat)
    text = text_of(*command, "--html", "page.html")
    assert 0 < clear == len(re.findall(r"\d%? (?:higher|lower)", text))
    assert clear == len(re.findall(">(?:higher|lower)<", Path("page.html").read_text("utf-8")))
    assert clear == text_of(*command, "--format", "csv").count(",false,100,")


@pytest.mark.slow
def test_a_slight_edge_for_the_first_dealer_is_called_slight_with_any_seed():
    for seed in range(4):
        [fair, *_] = answers(koikoi.simulate(standard(), matches=5000, seed=seed))
        assert fair.sentences[0].startswith("Dealing first makes little difference. The first")


def test_a_named_first_dealer_brings_each_seats_share():
    rules = "first_dealer=second-seat", "may_stop=false", "exhausted=dealer-wins", "rounds=1"
    rules += ("deal_checks.four-in-hand=off",)
    text = text_of("standard", *(f"--set={rule}" for rule in rules), "--matches", 40)
    assert "The odds favour seat 2." in text
    assert "went 0.0% to seat 1 and 100.0% to seat 2." in text


@pytest.mark.parametrize(("gift", "is_told"), [(0, False), (1000, True)])
def test_a_plugins_favourite_seat_is_named_only_if_it_shows(write, gift, is_told):
    write(
        "plugins/house.py",
        f"""
        from koikoi import hookimpl

        @hookimpl
        def koikoi_payments(result):
            return [result.payments[0], result.payments[1] + {gift}]
        """,
    )
    plugged = "--set", "plugins.house=on", "--plugin-path", "plugins", "--set", "rounds=1"
    text = text_of("standard", *plugged, "--matches", 40)
    assert ("The odds favour seat 2" in text, "Seat 2's share" in text) == (is_told, is_told)


def test_three_brights_is_odd_beside_boar_deer_butterflies():
    text = text_of("standard", "--players", "greedy,greedy", "--matches", 500)
    common, rare = re.search(
        r"\? - ([^?]*) are in far more wins than (.*?), yet each pays 5", text
    ).groups()
    assert ("Three Brights" in common, "Boar-Deer-Butterflies" in rare) == (True, True)
    assert re.search(r"Someone calls koi-koi in \d\d\.\d% of rounds", text)


@pytest.mark.parametrize(("points", "is_odd"), [(4, True), (5, True), (6, False)])
def test_a_common_yaku_is_odd_beside_a_rare_one_that_pays_no_more(points, is_odd):
    found = prices(
        common={"needs": [{"count": 8, "of": "chaff"}], "points": 5},
        rare={"needs": RARE, "points": points},
    )
    assert found["common"]["odd_beside"] == ["rare"] * is_odd
    assert (found["rare"]["odd_beside"], found["rare"]["points"]) == ([], points)


def test_a_yaku_is_not_rare_for_being_replaced():
    needs = [{"count": 3, "of": "animal"}]
    upgrade = {"needs": needs, "points": 9, "replaces": ["plain"], "when": "round > 1"}
    found = prices(plain={"needs": needs, "points": 1}, upgrade=upgrade)
    assert found["upgrade"]["rate"] > 5 * found["plain"]["rate"] > 0
    assert found["upgrade"]["odd_beside"] == []


def test_points_that_vary_are_averaged_and_a_yaku_never_made_is_listed():
    never = {"needs": RARE, "when": "round > 99"}
    found = prices(
        grows={"needs": [{"count": 1, "of": "chaff", "extra": 1}], "points": 1},
        formula={"needs": COMMON, "points": "round"},
        listed=never | {"points": 7},
        unknown=never | {"points": "round"},
    )
    assert [price["fixed"] for price in found.values()] == [False, False, True, False]
    assert found["grows"]["points"] > 1
    assert found["formula"]["points"] == pytest.approx(6.5, abs=0.2)
    assert [found[name]["points"] for name in ("listed", "unknown")] == [7, None]
    assert found["formula"]["odd_beside"] == []


def test_one_match_shows_nothing_odd():
    study = study_of(1, a={"needs": COMMON, "points": 9}, b={"needs": RARE, "points": 1})
    [chart] = price_lists(study)
    assert chart.answer.sentences == ["No yaku's price is clearly out of line in 1 match."]


def test_a_game_that_no_yaku_wins_has_no_chart():
    never = {"needs": RARE, "points": 1, "when": "round > 99"}
    study = study_of(5, a=never, b=never)
    assert (price_lists(study), "yaku_prices" in study.to_document()["results"][0]) == ([], False)


def test_a_hundred_yaku_with_awkward_names_fit(write):
    name = "<i>{n}[red]" + "長い名前" * 12
    yaku = {
        f"y{n}": {"name": f"{name}{n}", "needs": [{"count": 1 + n % 9, "of": "chaff"}], "points": 1}
        for n in range(88)
    }
    path = write("v.json", json.dumps({"extends": "standard", "yaku": yaku}))
    result = run("simulate", path, "--matches", 20, "--jobs", 1, "--html", "page.html")
    assert max(map(cell_len, result.stdout.splitlines())) <= 80
    page = Path("page.html").read_text("utf-8")
    chart = page.split('<table class="prices">')[1].split("</table>")[0]
    assert ("<i>" in page, chart.count('scope="row"')) == (False, 100)
    assert html.unescape(chart).count(name) == 88


def test_a_move_that_the_bots_never_make_is_named():
    notice = "The bots never made the move"
    text = text_of("matgo", "--players", "easy,easy", "--matches", 10)
    assert re.search(f"{notice}s? [^.]*bomb", text)
    assert notice not in text_of("standard", "--matches", 2)


def test_bots_have_the_menus_names_in_other_languages():
    text = text_of("standard", "--players", "normal,easy", "--matches", 40, "--lang", "ja")
    assert ("中級CPU" in text, "初級CPU" in text, "normal" in text) == (True, True, False)


def test_fixed_seats_bring_each_seats_share():
    text = text_of(
        "three-players", "--players", "random,normal,random", "--fixed-seats", "--matches", 60
    )
    assert "The odds favour the normal bot in seat 2." in text
    shares = re.findall(r"([\d.]+)% to the (\w+) bot in seat", text)
    assert [bot for _, bot in shares] == ["random", "normal", "random"]
    assert sum(float(share) for share, _ in shares) == pytest.approx(100, abs=0.2)
    assert ("They kept their seats." in text, "Dealing first" in text) == (True, False)
