"""Turns `--set KEY=VALUE` arguments into layers."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from koikoi.loader.layers.sources import Origin, coerce_layer, data_nodes
from koikoi.loader.layers.stack import Layer
from koikoi.loader.nodes import MAX_DEPTH, Node, Place, Scalar, Source
from koikoi.loader.report import Report
from koikoi.loader.schema.coercion import guess
from koikoi.loader.text.parser import read_yaml
from koikoi.util.messages import code, msg
from koikoi.util.text import fold, quote

LABEL = "--set"
_TABLE_KEYS = ("yaku", "modifiers", "deal-checks", "plugins", "cards")
Overrides = Mapping[str, object] | Iterable[str]


def override_layers(overrides: Overrides, report: Report) -> list[Layer]:
    """The layers for `KEY=VALUE` texts, or for a mapping of dotted keys to Python values."""
    if isinstance(overrides, Mapping):
        places = {key: Place(Source("overrides"), context=key) for key in overrides}
        settings = [
            _nest(key, data_nodes(value, places[key], report), places[key], report)
            for key, value in overrides.items()
        ]
    else:
        texts = [overrides] if isinstance(overrides, str) else overrides
        settings = [_read_setting(text, report) for text in texts]
        _warn_of_repeats(settings, report)
    origin = Origin(LABEL)
    return [Layer(coerce_layer(root, report), origin, origin) for root in _stacked(settings)]


def _warn_of_repeats(settings: list[Node], report: Report) -> None:
    """Warn of a `--set` that a later one replaces. Mappings merge, and `on` restores a value."""
    latest: dict[tuple[str, ...], Node] = {}
    for node in settings:
        path: tuple[str, ...] = ()
        while len(node.children) == 1:
            [node] = node.children.values()
            path += (fold(node.key),)
        earlier, latest[path] = latest.get(path), node
        if earlier and earlier.plain() != node.plain() and path != ("notes",):
            is_switch = isinstance(node.value, Scalar) and isinstance(guess(node.value), bool)
            is_layered = node.children or earlier.children or (is_switch and len(path) > 1)
            if not is_layered:
                later = quote(node.place.source.text)
                message = msg("this has no effect: {later} comes after it", later=later)
                report.warn("no-effect", earlier.place, message, msg("Take out one of the two."))


def _stacked(settings: list[Node]) -> list[Node]:
    """Group the settings into as few layers as possible, so that several can make one new row.

    A setting that depends on layering, such as `on` after a change, goes in a layer above the last
    one that touched its row.
    """
    roots = settings[:1]
    for setting in settings[1:]:
        level = max((n for n, root in enumerate(roots) if _share_a_row(root, setting)), default=0)
        if _needs_layering(roots[level], setting):
            level += 1
        if level == len(roots):
            roots.append(setting)
        else:
            roots[level] = merge_raw(roots[level], setting)
    return roots


def _shared(lower: Node, upper: Node) -> list[tuple[Node, Node]]:
    below = {fold(key): node for key, node in lower.children.items()}
    return [(below[fold(key)], node) for key, node in upper.children.items() if fold(key) in below]


def _share_a_row(lower: Node, upper: Node) -> bool:
    return any(_shared(a, b) or not (a.children and b.children) for a, b in _shared(lower, upper))


def _needs_layering(lower: Node, upper: Node) -> bool:
    keys = [set(map(fold, node.children)) for node in (lower, upper)]
    return (
        bool(lower.children) != bool(upper.children)
        or {"add", "times"} <= keys[0] ^ keys[1]
        or any(_needs_layering(a, b) for a, b in _shared(lower, upper))
    )


def _read_setting(text: str, report: Report) -> Node:
    key, equals, value = text.partition("=")
    source = Source(LABEL, text)
    place = Place(source, 1, 1, len(key))
    if not (equals and key.strip() and value.strip()):
        hint = msg("For example: --set yaku.three-brights.points=6")
        report.refuse("syntax", place, msg("{text} is not KEY=VALUE", text=quote(text)), hint)
    # Blanks in place of the key keep the value's columns true.
    node = read_yaml(source, report, text=" " * (len(key) + 1) + value)
    if node is None:
        message = msg("{key} has no value", key=code(key))
        report.refuse("no-value", place, message, msg("Put text with a # in 'quotes'."))
    return _nest(key, node, place, report)


def _nest(dotted: str, node: Node, place: Place, report: Report) -> Node:
    keys = dotted.split(".", MAX_DEPTH)
    if fold(keys[0]) in ("extends", "mods", "examples"):
        hint = msg(
            "Name the variant to start from, add mods with --mod, and keep examples in the file."
        )
        message = msg("{key} cannot be set from outside the file", key=code(keys[0]))
        report.refuse("unknown-key", place, message, hint)
    if len(keys) == 2 and fold(keys[1]) in ("points", "needs") and fold(keys[0]) not in _TABLE_KEYS:
        hint = msg("For a yaku, write {key}", key=code(f"yaku.{dotted}"))
        message = msg("{key} is not a key of a variant", key=quote(keys[0]))
        report.refuse("unknown-key", place, message, hint)
    end = len(dotted)
    for key in reversed(keys):
        end -= len(key)
        spot = replace(place, column=end + 1, width=len(key)) if place.line else place
        node = Node({key: replace(node, key=key, key_place=spot)}, spot)
        end -= 1
    return node


def merge_raw(lower: Node, upper: Node) -> Node:
    """Merge two untyped values: mappings key by key, and anything else by replacing."""
    if not (isinstance(lower.value, dict) and isinstance(upper.value, dict)):
        return upper
    entries = dict(lower.value)
    spelling = {fold(key): key for key in entries}
    for key, node in upper.value.items():
        if (earlier := spelling.pop(fold(key), None)) is None:
            entries[key] = node
        else:
            entries[earlier] = replace(merge_raw(entries[earlier], node), key=earlier)
    return upper.having(entries)
