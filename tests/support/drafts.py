"""Drafts for the editor's tests, and untidy texts of them."""

import json
import re
from pathlib import Path

from hypothesis import strategies as st

from koikoi.editor.controls.panel import panel, walk
from koikoi.editor.draft import Draft
from koikoi.hooks.discovery import Catalogue

# What the untidy texts are drawn from
KEYS = {
    "name": "おばあちゃんの家",
    "description": "六文こいこい: 月見なし",
    "notes": ["負けた人が切る", "The loser shuffles."],
    "mods": ["half-year", "rain-and-fog"],
    "hand_size": 7,
    "doubling_threshold": "off",
    "exhausted": "draw",
    "may_call": "calls < 2",
    "cards": {"雷": {"chaff": 2}, "Sake Cup": {"chaff": "off"}},
    "yaku": {
        "Three Brights": {"points": 6},
        "animals": "off",
        "夜の鳥": {"name": "夜の鳥", "needs": ["cuckoo", "雁", "moon"], "points": 4},
        "harvest": {"needs": [{"count": 4, "of": "animal"}, "moon"], "points": 2},
    },
    "modifiers": {"tax": {"name": "親の税", "when": "is_dealer", "add": -1}},
    "plugins": {"month-run": {"length": 4}, "must-capture": "on"},
    "examples": [{"captured": ["crane", "curtain", "moon"], "score": 6}],
}
_COMMENTS = ("# 家のルール", "#no space", "# a: [b, {c", '#  it\'s "ours" - 🎴')


def draft(text, plugin_path=()):
    return Draft(text, Path("draft.yaml"), Catalogue(plugin_path))


def uncommented(text):
    """The text with the marks taken off the lines that the editor has commented out."""
    return re.sub(r"# Was: |# When on: |# +\|", "", text)


def controls(of, variants=()):
    """Every control of a draft, by its route."""
    sections = panel(of, variants)
    return {one.route: one for section in sections for one in walk(section.controls)}


@st.composite
def untidy_texts(draw):
    """A variant in any mix of block and flow style, with comments and odd spaces."""
    keys = draw(st.lists(st.sampled_from(list(KEYS)), unique=True, min_size=1, max_size=7))
    document = {key: KEYS[key] for key in keys} | {"extends": "standard"}
    rng = draw(st.randoms(use_true_random=True))

    def gap():
        return rng.choice([" ", " ", "   "])

    def tail():
        return rng.choice(["", "", "  ", gap() + rng.choice(_COMMENTS)])

    def between(margin):
        return rng.choice([[], [], [], [""], ["  "], [margin + rng.choice(_COMMENTS)]])

    def scalar(value):
        text = str(value)
        must_quote = ":" in text or (isinstance(value, str) and rng.random() < 0.2)
        return (
            rng.choice([f"'{text}'", json.dumps(text, ensure_ascii=False)]) if must_quote else text
        )

    def flow(value, margin):
        if not isinstance(value, dict | list):
            return scalar(value)
        inner = margin + "  "
        if isinstance(value, dict):
            ends, items = "{}", [f"{k}:{gap()}{flow(v, inner)}" for k, v in value.items()]
        else:
            ends, items = "[]", [flow(item, inner) for item in value]
        if rng.random() < 0.7:
            return (
                ends[0] + rng.choice([", ", " ,  "]).join(items) + rng.choice(["", " "]) + ends[1]
            )
        commas = [*"," * (len(items) - 1), rng.choice(["", ","])]
        lines = [f"{inner}{item}{comma}{tail()}" for item, comma in zip(items, commas, strict=True)]
        return "\n".join([ends[0] + tail(), *lines, inner + ends[1]])

    def block(value, margin):
        lines = []
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            lines += between(margin)
            if margin == "" and rng.random() < 0.3:
                key = key.replace("_", " ").title()
            head = (
                f"{margin}-" if isinstance(key, int) else f"{margin}{key}{rng.choice(['', ' '])}:"
            )
            if not isinstance(inner, dict | list) or rng.random() < 0.4:
                lines.append(f"{head}{gap()}{flow(inner, margin)}{tail()}")
            elif isinstance(key, int):
                first, *rest = (
                    line for line in block(inner, margin + "  ") if line.strip()[:1] not in "#"
                )
                lines += [f"{head} {first.lstrip(' ')}", *rest]
            else:
                least = 0 if isinstance(inner, list) and margin else 1
                lines += [head + tail(), *block(inner, margin + " " * rng.randint(least, 4))]
        return lines

    body = flow(document, "") if rng.random() < 0.15 else "\n".join(block(document, ""))
    return rng.choice(["", "# 題\n\n", "---\n"]) + body + rng.choice(["", "\n", "\n\n# 終\n"])
