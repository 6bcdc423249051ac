"""What the editor's page is told of formulas and of the nested keys, and what its edits write."""

import io
import json
from dataclasses import asdict
from pathlib import Path

import pytest

import koikoi
from koikoi.editor.changes import changed
from koikoi.editor.composite_edits import STARTERS, changed_as_meant
from koikoi.editor.formula_parts import Amount, Clause, Condition, Count
from koikoi.editor.rewrite import EditError
from koikoi.web.editor.drafts import DraftText
from koikoi.web.editor.edits import EDIT, edit
from koikoi.web.editor.views import view
from koikoi.web.payloads import validated
from support import run
from support.drafts import controls, draft

STANDARD = "extends: standard\n"
VIEWING = ("yaku", "flower-viewing", "when")
NO_RAIN_MAN = Condition((Clause(Count("captured", ("rain-man",)), "some"),), is_negated=True)


def shown(text):
    return view(DraftText(Path("draft.yaml"), text))


def edited(text, **asked):
    asked = validated(json.loads(json.dumps(asked)), EDIT)
    return edit(DraftText(Path("draft.yaml"), text), asked)


def builders(answer):
    """Each control that takes a formula, as its value and its builder, by route."""
    found, waiting = {}, [one for section in answer["sections"] for one in section["controls"]]
    for one in waiting:
        waiting += one["children"]
        if "builder" in one:
            found[one["route"]] = one.get("value"), one["builder"]
    return found


@pytest.mark.parametrize("formula", ["round % 2 == 0", "0 < CALLS", "points > 3", "calls >"])
def test_a_formula_stays_as_typed_when_it_is_shown_and_when_its_neighbours_change(formula):
    text = f"{STANDARD}yaku:\n  flower-viewing:\n    when: {formula}  # ours\n"
    value, builder = builders(shown(text))[VIEWING]
    assert (shown(text)["text"], value) == (text, formula)
    assert bool(builder["parts"]) == (formula == "0 < CALLS")
    amount = asdict(Amount("each", 5, 1, Count("calls")))
    after = edited(text, do="build", route=["yaku", "flower-viewing", "points"], parts=amount)
    assert after["text"] == f"{text}    points: 5 + calls\n"


def test_a_built_condition_comes_back_with_the_sentence_of_the_rule_sheet():
    answer = edited(STANDARD, do="build", route=VIEWING, parts=asdict(NO_RAIN_MAN))
    value, builder = builders(answer)[VIEWING]
    assert (value, builder["parts"]) == ('not captured("rain-man")', asdict(NO_RAIN_MAN))
    [rule] = [one["rule"] for one in answer["sheet"]["yaku"] if one["title"] == "Flower Viewing"]
    assert builder["sentence"] == f"On the rule sheet: {rule}"


def test_choices_that_were_just_made_are_not_swapped_for_their_twins():
    parts = asdict(Condition((Clause(Count("calls"), "<=", 0),)))
    answer = edited(STANDARD, do="build", route=["may_call", "formula"], parts=parts)
    _, builder = builders(answer)["may_call", "formula"]
    assert builder["parts"] == parts
    lines = [line for section in answer["sheet"]["sections"].values() for line in section]
    assert builder["sentence"].removeprefix("On the rule sheet: ") in lines


@pytest.mark.parametrize(
    ("route", "place"),
    [
        (("yaku", "chaff", "points"), "yaku"),
        (("modifiers", "m", "add"), "modifier"),
        (("deal_checks", "four-in-hand", "points"), "deal"),
        (("stop_minimum", "formula"), "turn"),
    ],
)
def test_all_that_is_offered_at_a_place_is_legal_there(route, place):
    text = f"{STANDARD}mods: [sweep-bonus]\nmodifiers: {{m: {{name: M, add: 1}}}}\n"
    answer = shown(text)
    assert builders(answer)[route][1]["place"] == place
    terms = [one for one in answer["vocabulary"]["sentences"] if place in one["places"]]
    assert ("points" in [one["of"] for one in terms]) == (place in ("modifier", "turn"))
    clauses = (Clause(Count(one["of"], one["names"]), one["relations"][0], 1) for one in terms)
    amount = Amount("either", 1, 2, condition=Condition(tuple(clauses), "or"))
    after = edited(text, do="build", route=route, parts=asdict(amount))
    assert [one for one in after["problems"] if one["severity"] == "error"] == []
    assert builders(shown(after["text"]))[route][1]["parts"]


def test_sets_that_overlap_are_pointed_out():
    text = f'{STANDARD}may_stop: captured("pine") + captured("bright") >= 3\n'
    assert "counted twice" in builders(shown(text))["may_stop", "formula"][1]["note"]
    apart = text.replace("pine", "ribbon")
    assert builders(shown(apart))["may_stop", "formula"][1]["note"] == ""


@pytest.mark.parametrize(
    ("route", "names"),
    [(["rounds"], ["moon"]), (VIEWING, ["nothing"]), (VIEWING, ["paulownia-chaff-1"] * 40)],
)
def test_choices_that_make_no_formula_there_are_refused(route, names):
    parts = Condition((Clause(Count("captured", tuple(names)), "all"),))
    with pytest.raises(EditError):
        edited(STANDARD, do="build", route=route, parts=asdict(parts))


@pytest.mark.parametrize(
    ("table", "starter"), [(table, one) for table, some in STARTERS.items() for one in some]
)
def test_a_new_row_needs_no_name_and_is_sound_at_once(table, starter):
    once = edited(STANDARD, do="row", table=table, starter=starter, name="")
    assert once["problems"] == []
    twice = edited(once["text"], do="row", table=table, starter=starter, name=" ")
    rows = getattr(koikoi.load_variant(io.StringIO(twice["text"])), table)
    assert [rows[f"house-rule-{n}"].name for n in (1, 2)] == ["House rule 1", "House rule 2"]


def test_a_condition_is_added_beside_labelled_ones_with_no_label_typed():
    answer = edited(f"{STANDARD}mods: [rain-and-fog]\n", do="add", route=VIEWING, name="")
    assert answer["problems"] == []
    assert builders(answer).keys() >= {(*VIEWING, "rain"), (*VIEWING, "condition-2")}
    assert builders(answer)[*VIEWING, "condition-2"][1]["parts"]


@pytest.mark.parametrize(("mods", "seats"), [("[]", 2), ("[three-players]", 3), ("[teams]", 4)])
def test_handicaps_are_offered_for_the_seats_that_exist(mods, seats):
    offered = controls(draft(f"{STANDARD}mods: {mods}\n"))["handicaps",].children
    assert len(offered) == seats
    assert [(one.value, one.may_be_off) for one in offered[1].children] == [
        (0, False),
        (0, False),
        (1, False),
    ]


def test_a_nested_value_that_is_put_back_leaves_no_line():
    for route, value, usual in (
        (("handicaps", "second-seat", "times"), 2, 1),
        (("sitting_out", "dealer_plays"), False, True),
        (("sitting_out", "blank_from"), 7, False),
    ):
        there = changed(draft(STANDARD), route, value)
        assert controls(there)[route].value == value
        assert changed(there, route, usual).text == STANDARD


def test_a_change_inside_a_key_that_is_off_brings_back_none_of_the_parents_values():
    start = draft("extends: hachi-hachi\nsitting_out: off\n")
    text = changed(start, ("sitting_out", "drop_out_fee"), 5).text
    built = koikoi.load_variant(io.StringIO(text))
    assert built.to_document()["sitting_out"] == {"drop_out_fee": 5}


def test_a_deal_check_has_points_only_while_it_wins_or_pays(write):
    now = draft(STANDARD)
    for check, then in (("four-in-hand", "redeal"), ("four-in-hand", "pay")):
        now = changed_as_meant(now, ("deal_checks", check, "then"), then)
        write("ours.yaml", now.text)
        assert run("validate", "--strict", "ours.yaml").exit_code == 0


def test_a_deal_check_joins_a_group_by_its_members_names():
    every = controls(draft("extends: hachi-hachi\n"))
    groups = every["deal_checks", "four-on-field", "group"].choices
    assert [one.label for one in (groups[0], groups[-1])] == ["None", "A new group"]
    assert len(groups) == 4


@pytest.mark.parametrize(
    ("lines", "route"),
    [
        ("handicaps: 5", ["handicaps"]),
        ("handicaps: {second-seat: {times: 0}}", ["handicaps", "second-seat", "times"]),
        ("handicaps: {second-seat: [1]}\nplayers: many", ["handicaps", "second-seat"]),
        ("sitting_out: {drop_out_fee: '1,5'}", ["sitting-out", "drop-out-fee"]),
        ("deal_checks: {four-in-hand: {group: [a]}}", ["deal-checks", "four-in-hand", "group"]),
    ],
)
def test_a_bad_nested_value_has_its_error_at_its_control_and_the_rest_can_be_edited(lines, route):
    text = f"{STANDARD}{lines}\n"
    answer = edited(text, do="set", route=["handicaps", "first-seat", "start"], value=3)
    assert "start: 3" in answer["text"]
    assert route in [one["route"] for one in shown(text)["problems"] if one["severity"] == "error"]
