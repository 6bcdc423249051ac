"""Any document can be written over any text, whatever the rules would make of it."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from koikoi.editor.rewrite import rewritten, with_value
from support.drafts import uncommented, untidy_texts

WORDS = st.sampled_from(["鶴", "a: b", "x, y", "it's", "[", "- z", "two\nlines", "long " * 20])
VALUES = st.recursive(
    WORDS | st.integers(-2, 2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("a鶴"), inner),
    max_leaves=5,
)


def read(text):
    return YAML(typ="safe", pure=True).load(text) or {}


def routes_in(value, route=()):
    """Every value's route, and one more in each mapping and list."""
    if isinstance(value, dict | list):
        yield (*route, "new" if isinstance(value, dict) else len(value))
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*route, step)
            yield from routes_in(inner, (*route, step))


@settings(max_examples=150)
@given(untidy_texts(), st.data())
def test_another_reader_finds_the_new_document_and_every_comment(text, data):
    new = old = read(text)
    for _ in range(3):
        route = data.draw(st.sampled_from(list(routes_in(new))))
        new = with_value(new, route, data.draw(st.none() | VALUES))
    edited = rewritten(text, old, new)
    assert read(edited) == new
    assert sorted(re.findall("#.*", uncommented(edited))) == sorted(re.findall("#.*", text))
