"""Warns of tags that nothing counts, and of tags that take over a name already in use."""

from collections.abc import Iterator

from koikoi.loader.checks.row_parts import formulas_in, set_names_in
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.loading import Loaded
from koikoi.loader.nodes import Node
from koikoi.loader.report import Report
from koikoi.rules import formula
from koikoi.rules.cards import TAG_MASKS, other_names
from koikoi.rules.variant import FORMULA_KEYS, rulebook
from koikoi.util.messages import code, msg, paragraph, verbatim
from koikoi.util.text import fold, nearest, quote

# Each search for a near name reads every tag, so only the first few get one.
_MOST_SUGGESTIONS = 10


def warn_of_tags(loaded: Loaded, report: Report) -> None:
    """Warn of shadowed names and of unused tags."""
    uses = list(_set_names(loaded))
    _warn_of_shadows(uses, loaded, report)
    _warn_of_unused(uses, loaded, report)


def _set_names(loaded: Loaded) -> Iterator[Node]:
    """Each set name that the rules use, in `needs` or in a formula."""
    merged = loaded.merged
    formulas = [node for key, node in merged.settings.items() if key in FORMULA_KEYS]
    for row in (row for table in TABLES for row in merged.live_rows(table)):
        yield from set_names_in(row)
        formulas += formulas_in(row)
    yield from merged.names("leave_out")
    if values := merged.settings.get("card_values"):
        yield from (node.having(node.key) for node in values.children.values())
    for node in formulas:
        for step in formula.parse(node.value) if isinstance(node.value, str) else ():
            if step.name and step.reads != "yaku" and step.op not in formula.OF_COUNTERS:
                yield node.having(step.name)


def _warn_of_shadows(uses: list[Node], loaded: Loaded, report: Report) -> None:
    """Warn of a new tag that takes over an alias in use, as a tag `hikari` would for brights."""
    heights = {layer.root.place.source: height for height, layer in enumerate(loaded.layers)}
    starts: dict[str, tuple[int, Node]] = {}
    for height, layer in enumerate(loaded.layers):
        for card in layer.table("cards").values():
            for slot, tag in card.children.items():
                if tag.value:
                    starts.setdefault(slot, (height, tag))
    sets = rulebook(loaded.variant).sets
    for use in uses:
        slot = fold(use.value)
        meant = other_names().get(slot)
        if meant is None or sets.find(slot) == meant or slot not in starts:
            continue
        height, tag = starts[slot]
        if heights.get(use.place.source, -1) < height:  # plugins' rows lie beneath every layer
            del starts[slot]
            message = msg(
                "the new tag {tag} changes the rule at {place}, where that name meant {id}",
                tag=quote(tag.key),
                place=verbatim(use.place),
                id=code(meant),
            )
            hint: str = msg("Give the tag another name.")
            if meant in TAG_MASKS:
                adding = msg("To add a card to the built-in tag, write {id}.", id=code(meant))
                hint = paragraph(hint, adding)
            report.warn("shadowed-name", tag.at_key, message, hint)


def _warn_of_unused(uses: list[Node], loaded: Loaded, report: Report) -> None:
    sets = rulebook(loaded.variant).sets
    used = {sets.find(use.value) for use in uses}
    unused: dict[str, Node] = {}
    for node in (node for tags in loaded.merged.cards.values() for node in tags.values()):
        # A parent may fairly change a built-in tag that this variant no longer counts.
        inherited = node.key in TAG_MASKS and not loaded.is_own(node.place)
        # A plugin may count any tag, but hardly one such as `kasu`, which was meant for `chaff`.
        is_alias = node.key not in TAG_MASKS and other_names().get(fold(node.key)) in TAG_MASKS
        is_certain = is_alias or not rulebook(loaded.variant).calls_python
        if node.key not in used and node.value and not inherited and is_certain:
            unused.setdefault(node.key, node)
    for number, (tag, node) in enumerate(unused.items()):
        meant = other_names().get(fold(tag))
        if not meant and number < _MOST_SUGGESTIONS:
            meant = nearest(tag, sets.tags.keys() - {tag})
        hint = msg("Use it, as in needs: [{{count: 3, of: {tag}}}], or take it out.", tag=code(tag))
        if meant and meant != tag:
            hint = msg("Did you mean {name}?", name=quote(meant))
        message = msg("nothing uses the tag {tag}", tag=quote(tag))
        report.warn("unused-tag", node.at_key, message, hint)
