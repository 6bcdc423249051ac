"""Whatever is typed, the page gets a view, and a control either works or says why not."""

import json
import random
from pathlib import Path

import pytest

from koikoi.util.errors import KoikoiError
from koikoi.util.messages import localized
from koikoi.web.editor.drafts import DraftText
from koikoi.web.editor.edits import edit
from koikoi.web.editor.views import view
from support.fuzzing import mangled, variant_texts

VALUES = [None, True, False, 2, "calls", ["moon"]]


def walk(controls):
    for control in controls:
        yield control
        yield from walk(control["children"])


def try_one(seed):
    rng = random.Random(seed)
    sent = DraftText(
        Path("draft.yaml"), mangled(rng.choice(variant_texts()), rng).replace("\r", "")
    )
    shown = json.loads(json.dumps(localized(view(sent), "ko"), allow_nan=False))
    assert shown["text"] == sent.text
    if shown["sheet"] is None:
        assert shown["problems"][0]["severity"] == "error"
    if shown["sections"] is None:
        return
    every = [one for section in shown["sections"] for one in walk(section["controls"])]
    route = rng.choice([one for one in every if one.get("is_own")] or every)["route"]
    try:
        after = edit(sent, {"do": "set", "route": route, "value": rng.choice(VALUES)})
    except KoikoiError as error:
        refusal = str(error)
    else:
        refusal = None
        assert after["sections"] is not None
    assert refusal is None or "Change it in the text" in refusal


@pytest.mark.slow
def test_mangled_text_is_never_lost_and_never_a_fault():
    for seed in range(80):
        try_one(seed)
