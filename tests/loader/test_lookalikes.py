"""An id that only looks like another is pointed out, and its file still loads."""

import pytest

import koikoi
from support import codes, played

ROW = "{needs: [{count: 3, of: bright, except: rain-man}], points: 6}"


@pytest.mark.parametrize(
    "typed",
    [
        *("“three-brights”", "‘three-brights’", "「three-brights」", "three-brights`"),
        *('three-brights"', "three−brights", "threeーbrights", "thrее-brights", "three-brïghts"),
        *("three-\u200bbrights", "ΤHREE-BRIGHTS", "three-br1ghts"),
        *("three-brights.", "(three-brights)", "threebrights"),
    ],
)
def test_a_yaku_that_looks_like_an_inherited_one(write, typed):
    [found] = koikoi.validate(write("v.yaml", f"extends: standard\nyaku:\n  {typed}: {ROW}\n"))
    assert (found.code, found.severity, found.line) == ("bad-character", "warning", 3)
    assert "'three-brights'" in found.message


@pytest.mark.parametrize(
    ("parent", "lines"),
    [
        ("matgo", "modifiers: {gо-bak: {name: Go-bak, when: opponent_calls, times: 3}}"),
        ("matgo", "modifiers: {pi−bak: {name: Pi-bak, when: is_dealer, times: 3}}"),
        (
            "standard",
            "deal_checks: {“four-in-hand”: {in: hand, months: [4], then: win, points: 8}}",
        ),
        ("matgo", "cards: {bridge: {сhaff: 2}}"),
        ("rain-and-fog", "yaku: {moon-viewing: {when: {fоg: is_dealer}}}"),
        ("standard", "yaku: {“birds”: {needs: [geese], points: 1}}"),
        ("standard", "yaku: {一杯: {needs: [geese], points: 1}, ー杯: {needs: [boar], points: 1}}"),
    ],
)
def test_any_other_id_that_looks_like_another(write, parent, lines):
    [found] = koikoi.load_variant(write("v.yaml", f"extends: {parent}\n{lines}\n")).warnings
    assert (found.code, found.line) == ("bad-character", 2)


def test_ids_that_a_reader_can_tell_apart():
    ids = ["はと", "ばと", "журавль", "журавли", "dealer's-luck", "set-1", "set-11", "「月」"]
    rows = {
        name: {"needs": [card.id], "points": 1}
        for name, card in zip(ids, koikoi.DECK[:8], strict=True)
    }
    assert codes({"extends": "standard", "yaku": rows}) == []


def test_a_game_that_was_played_with_both_ids_still_opens(write):
    variant = koikoi.load_variant(
        write("v.yaml", f"extends: standard\nyaku:\n  “three-brights”: {ROW}")
    )
    match = played(variant)
    match.record().save("game.json")
    record = koikoi.load_record("game.json")
    assert (record.totals, record.variant.score("crane curtain moon").points) == (match.totals, 11)
