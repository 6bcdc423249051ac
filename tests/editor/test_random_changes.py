"""Controls changed at random, on untidy files."""

import io
import re

import pytest
import ruamel.yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import koikoi
from koikoi.editor.changes import changed
from koikoi.editor.file_bytes import encoded_like
from koikoi.util.decoding import decode
from koikoi.util.text import fold
from support.drafts import controls, draft, uncommented, untidy_texts

pytestmark = pytest.mark.slow

TEXTS = ["猪鹿蝶", "No", "a: b # c", "it's, [ours]", "10"]
CARDS = ["crane", "moon", "geese", "boar", "deer"]
LEAVES = ("switch", "number", "text", "condition", "choice", "checks", "cards", "row")
OTHER_SPELLINGS = {"雷": "lightning"}


def values_for(control):
    """What a person could do with one control."""
    match control.kind:
        case "switch" | "row":
            return st.booleans()
        case "number":
            low = max(control.minimum, 1)
            numbers = st.integers(low, min(control.maximum or 6, low + 5))
            return numbers | st.just(False) if control.may_be_off else numbers
        case "condition":
            return st.sampled_from([True, "calls > 0", "min(month, 3) == 3"])
        case "text":
            return st.sampled_from(TEXTS)
        case "choice":
            return st.sampled_from([choice.value for choice in control.choices])
        case "checks":
            names = st.sampled_from([choice.value for choice in control.choices])
            return st.lists(names, unique=True, max_size=2)
        case "cards":
            return st.lists(st.sampled_from(CARDS), unique=True, min_size=1)


def is_offered(control, every):
    """The page offers nothing inside a row that is off, and a card in a list is no text box."""
    row, holder = every.get(control.route[:2]), every.get(control.route[:-1])
    if control.kind == "row":
        return control.value is not None
    is_off = row is not None and row.kind == "row" and row.value is False
    is_card = holder is not None and holder.kind == "cards" and control.kind == "text"
    is_fixed = control.route in (("requires",), ("extends",))
    return control.kind in LEAVES and not (is_off or is_card or is_fixed)


def lines_of(text, route):
    """The lines that a change may touch, by another YAML reader.

    They are those of the deepest entry on the route, and where brackets hold it, of the brackets.
    """
    node = ruamel.yaml.YAML(typ="safe", pure=True).compose(text)
    for step in route[: next((n for n, s in enumerate(route) if isinstance(s, int)), None)]:
        if node.flow_style if hasattr(node, "flow_style") else True:
            break
        entries = node.value if isinstance(node, ruamel.yaml.MappingNode) else []
        found = [
            e for e in entries if OTHER_SPELLINGS.get(e[0].value, fold(e[0].value)) == fold(step)
        ]
        if not found:
            return set()
        key, node = found[0]
        yield key.start_mark.line
    yield from range(node.start_mark.line, last_line(node) + 1)


def last_line(node):
    if isinstance(node, ruamel.yaml.ScalarNode) or node.flow_style:
        return node.end_mark.line
    return last_line(
        node.value[-1][1] if isinstance(node, ruamel.yaml.MappingNode) else node.value[-1]
    )


def is_subsequence(wanted, lines):
    rest = iter(lines)
    return all(line in rest for line in wanted)


def comments(text):
    return re.findall(r"(?:^| )(#(?! c).*)", uncommented(text), re.MULTILINE)


def assert_builds_to(text, every):
    """The variant that the loader builds has each value that a control shows."""
    try:
        variant = koikoi.load_variant(io.StringIO(text))
    except koikoi.VariantError as error:
        # Controls can ask for a game that makes no sense, but never for a text that is misread.
        variant, codes = None, {found.code for found in error.diagnostics}
    if variant is None:
        assert not codes & {"syntax", "unknown-key", "no-value", "duplicate-key", "bad-character"}
        return
    for route, control in every.items():
        match route:
            case ("plugins", name):
                assert (name in variant.plugins) == control.value
            case ("plugins", name, option):
                assert variant.plugins[name][option] == control.value
            case ("yaku" | "modifiers" | "deal_checks" as table, slot):
                assert (slot in getattr(variant, table)) == (control.value is not False)
            case ("yaku", slot, "points" | "alone" | "name" | "prompts" as key):
                assert slot not in variant.yaku or getattr(variant.yaku[slot], key) == control.value
            case (key, "formula"):
                assert getattr(variant, key) == control.value
            case (key,) if control.kind in ("number", "switch", "choice") and hasattr(variant, key):
                built = getattr(variant, key)
                assert (list(built) if key == "deal_order" else built or False) == control.value


@settings(max_examples=60)
@given(
    untidy_texts(),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig"]),
    st.data(),
)
def test_a_file_builds_to_its_controls_and_keeps_every_other_line(text, ending, encoding, data):
    now = draft(text)
    for _ in range(4):
        every = controls(now)
        offered = [control for control in every.values() if is_offered(control, every)]
        # Most controls are in no file, and those that are in it are the harder ones.
        pool = data.draw(st.sampled_from([offered, [c for c in offered if c.is_own] or offered]))
        route = data.draw(st.sampled_from([control.route for control in pool]))
        value = data.draw(values_for(every[route]))
        before, now = now.text, changed(now, route, value)

        after = controls(now)
        if route in after and not now.errors:
            shown = after[route].value
            is_list = isinstance(value, list)
            assert sorted(shown) == sorted(value) if is_list else repr(shown) == repr(value)
        assert_builds_to(now.text, after)

        file = before.replace("\n", ending).encode(encoding)
        saved = encoded_like(file, now.text)
        assert decode(saved) == now.text
        assert saved.startswith(b"\xef\xbb\xbf") == (encoding == "utf-8-sig")
        assert saved.count(b"\n") == saved.count(ending.encode())
        touched = set(lines_of(before, route))
        if route[0] == "modifiers":  # add takes the place of times
            touched |= set(lines_of(before, route[:2]))
        # Blank lines and comments inside a block go with it. The comments are counted below.
        kept = [
            line
            for n, line in enumerate(before.split("\n"))
            if n not in touched and line.strip()[:1] not in ("", "#")
        ]
        assert is_subsequence(kept, now.text.split("\n"))
        assert sorted(comments(before)) == sorted(comments(now.text))


@settings(max_examples=40)
@given(untidy_texts(), st.data())
def test_a_change_that_is_put_back_leaves_no_line_behind(text, data):
    start = draft(text)
    every = controls(start)
    routes = [
        route
        for route, control in every.items()
        if is_offered(control, every) and control.kind in ("number", "switch", "choice", "row")
        and route[0] not in ("examples", "modifiers") and not control.is_own
        and not any(isinstance(step, int) for step in route)
    ]  # fmt: skip
    route = data.draw(st.sampled_from(routes))
    there = changed(start, route, data.draw(values_for(every[route])))
    back = changed(there, route, every[route].value)
    assert back.own == start.own
    # In brackets, a new last line has given the one above it a comma.
    assert back.text.replace(",", "") == text.replace(",", "")


@settings(max_examples=40)
@given(untidy_texts(), st.sampled_from([("yaku", "three-brights"), ("plugins", "month-run")]))
def test_what_is_switched_off_and_on_again_has_its_values_and_comments(text, route):
    start = draft(text)
    if start.values.is_on(route):
        off = changed(start, route, False)
        assert not off.values.is_on(route)
        on = changed(off, route, True)
        assert on.values.meaning() == start.values.meaning()
        assert sorted(comments(on.text)) == sorted(comments(text))
