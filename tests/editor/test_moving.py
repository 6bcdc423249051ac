"""Putting a draft's changes into a file that it is built on."""

from pathlib import Path

import pytest

import koikoi
from koikoi.editor.draft import Draft
from koikoi.editor.move_to_parent import with_changes_of
from koikoi.editor.rewrite import EditError
from koikoi.hooks.discovery import Catalogue
from support.drafts import draft

NANA = """\
name: Nana
extends: standard
rounds: 11  # Nana's age when she learnt
notes: [The loser shuffles.]
yaku:
  Geese: {needs: [geese, moon], points: 4}
  three-brights: {points: 6}
"""


@pytest.fixture
def move(write):
    write("nana.yaml", NANA)
    write("mum.yaml", "extends: nana.yaml\nhand_size: 7\n")

    def move(text, file="nana.yaml"):
        base = Draft(Path(file).read_text("utf-8"), Path(file), Catalogue())
        moved = with_changes_of(draft(f"name: Ours\n{text}"), base, "Ours").text
        write(file, moved)
        assert koikoi.validate(file) == ()
        return moved

    return move


@pytest.mark.parametrize("start", ["extends: nana.yaml", "extends: mum.yaml", "mods: [nana.yaml]"])
def test_only_what_the_draft_changed_is_changed(move, start):
    start = start if "extends" in start else f"extends: standard\n{start}"
    moved = move(f"{start}\nrounds: 3\nyaku: {{geese: {{points: 9}}}}\n")
    assert moved == NANA.replace("11", "3").replace("points: 4", "points: 9")


def test_mods_rows_notes_and_comments_all_arrive(move):
    moved = move(
        "extends: nana.yaml\nmods: [half-year]  # for weekdays\nnotes: [No phones.]\n"
        "may_call: calls < 1\nplugins: {month-run: {length: 4}}\n"
        "yaku: {geese: off, three-brights: off, pair: {needs: [boar, deer], points: 2}}\n"
    )
    variant = koikoi.load_variant("nana.yaml")
    assert (variant.name, variant.rounds, variant.may_call) == ("Nana", 6, "calls < 1")
    assert list(variant.notes) == ["The loser shuffles.", "No phones."]
    assert variant.plugins["month-run"]["length"] == 4
    assert variant.score(["geese", "moon", "crane", "curtain", "boar", "deer"]).score == 2
    assert "# for weekdays" in moved


def test_a_change_that_a_file_in_between_would_undo_is_refused(move):
    with pytest.raises(EditError, match=r"nana\.yaml.*another name"):
        move("extends: mum.yaml\nhand_size: 6\n")
