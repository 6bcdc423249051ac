"""An undo that would reopen a finished round is asked about first."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import koikoi
from support import run
from support.clicking import answer, moment, open_table
from support.serving import moves_saved, save_of, saved_table


def second_round():
    """The place of a game in which the person's first move of round 2 is due."""
    match = koikoi.Match(koikoi.load_variant(), 3)
    while match.round < 2 or match.seat != 0:
        match.apply(match.legal_moves[0])
    return saved_table(replace(match.record(), seats=("human", "greedy")))


@pytest.mark.parametrize(("reply", "rounds_over"), [("", 1), ("n", 1), ("1", 1), ("y", 0)])
def test_at_the_terminal(reply, rounds_over):
    path = save_of(second_round())
    shown = run("play", "--resume", path, typed=f"undo\n{reply}\nquit\n").stdout
    assert "Your last move was in round 1, which is over." in shown
    assert len(koikoi.Match.resume(koikoi.load_record(path)).results) == rounds_over


@pytest.mark.slow
def test_in_the_browser(server, visit):
    page = open_table(visit, server, place := second_round())
    answer(page, moment(page))
    expect(page.locator("#round")).to_contain_text("Round 2")
    moment(page)
    before = moves_saved(place)
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Keep playing").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("dialog")).to_contain_text("Your last move was in round 1")
    assert moves_saved(place) == before
    page.get_by_role("button", name="Reopen the round").click()
    expect(page.locator("#round")).to_contain_text("Round 1")
