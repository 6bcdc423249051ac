import json

import pytest

from support import run

# On 3 points each, the dealer's third card ends the match, unless someone has stopped by then.
SHORT_LIVES = ("survival", "--set", "starting_points=3")


def report(*arguments):
    return run("simulate", *arguments, "--matches", 40, "--seed", 1, "--jobs", 1).stdout


def results(*arguments):
    return json.loads(report(*arguments, "--format", "json"))["results"]


@pytest.mark.parametrize("name", ["standard", "bombs"])
def test_endings_by_a_plugin_are_absent_where_there_are_none(name):
    [found] = results(name)
    usual = {"stop", "lucky", "exhausted", "redeal"}
    assert set(found["endings"]) == set(found["ending_rates"]) == usual


def test_endings_by_a_plugin_are_counted_and_compared():
    by_plugin = {
        "plugin" in found["endings"]: found
        for found in results(*SHORT_LIVES, "--against", "standard")
    }
    for found in by_plugin.values():
        assert sum(found["endings"].values()) == found["deals"]
        share = found["endings"].get("plugin", 0) / found["deals"]
        assert found["ending_rates"]["plugin"]["mean"] == pytest.approx(share)
    assert len(by_plugin) == 2


def test_every_report_shows_them(tmp_path):
    assert "A plugin ends it" in report(*SHORT_LIVES, "--html", "study.html")
    assert "A plugin ends it" in (tmp_path / "study.html").read_text(encoding="utf-8")
    assert "ending_rates.plugin" in report(*SHORT_LIVES, "--format", "csv")


def test_what_effects_pay_is_in_the_margin():
    # Nobody scores. The dealer pays for three cards, and the other player for two.
    [found] = results(
        *SHORT_LIVES,
        *("--set", "may_stop=off"),
        *("--set", "deal_checks.four-in-hand=off"),
    )
    assert found["dealer_edge"]["mean"] == -1


def test_plugins_rows_have_figures():
    [found] = results("first-bright", "--mod", "sweep-bonus")
    assert found["yaku_rates"]["first-bright"]["mean"] > 0
    assert "sweep-bonus" in found["modifier_rates"]
