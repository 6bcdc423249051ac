"""Merges layers into one set of rules, keeping the place that set each value."""

from dataclasses import replace

from koikoi.loader.layers.merged_row import TABLES, Row, keys_in_words, missing_keys, row_in_words
from koikoi.loader.layers.overrides import LABEL as OVERRIDES
from koikoi.loader.layers.row_ids import names_of
from koikoi.loader.layers.stack import Layer
from koikoi.loader.layers.texts import merge_text, text_of
from koikoi.loader.nodes import BROKEN, Node, Place, Source
from koikoi.loader.report import Report
from koikoi.loader.schema.validation import defaults
from koikoi.loader.text.parser import report_duplicate
from koikoi.rules.cards import BIT_OF, TAG_MASKS, card_hint, find_card, other_names
from koikoi.rules.counters import Counter
from koikoi.rules.sets import FIXED_SETS, ROUND_MONTH
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.errors import NotationError
from koikoi.util.messages import code, listed, msg, paragraph
from koikoi.util.text import choose_from, fold, quote

NOT_INHERITED = ("$schema", "requires", "name", "description", "source", "examples")
_NOT_SETTINGS = ("extends", "mods", "notes", "plugins", "cards", *TABLES, *NOT_INHERITED)


def setting_keys() -> set[str]:
    """The top-level keys that hold one rule each."""
    return defaults().keys() - _NOT_SETTINGS


class Merged:
    """The rules so far. Rows and tags are held by their folded ids."""

    def __init__(self, report: Report) -> None:
        self.settings: dict[str, Node] = {}
        # Authors' own words for formula keys, by key, and the table's customs
        self.descriptions: dict[str, Node] = {}
        self.notes: dict[str, Node] = {}
        self.counters: dict[str, Counter] = {}
        self.tables: dict[str, dict[str, Row]] = {table: {} for table in TABLES}
        self.cards: dict[str, dict[str, Node]] = {}
        # Changes to rows that do not exist. Their formulas and names are still checked.
        self.unmatched: list[tuple[str, Row]] = []
        self.mod_sources: set[Source] = set()
        # Layers written for a plugin that a later layer switched off. They may name its rows.
        self.orphaned_sources: set[Source] = set()
        self._report = report
        self._order: dict[Source, int] = {}
        self._last_weights: dict[tuple[str, str], int] = {}
        self._written_hand: Node | None = None

    def value(self, key: str) -> object:
        """A top-level setting, or its default."""
        return self.settings[key].plain() if key in self.settings else defaults()[key]

    def names(self, key: str) -> list[Node]:
        """The readable items of a setting that lists names."""
        items = self.settings[key].items if key in self.settings else []
        return [item for item in items if isinstance(item.value, str)]

    def snapshot(self) -> object:
        """The rules so far, to be compared with those after more layers."""
        settings = {key: self.value(key) for key in setting_keys()}
        tags = {(card, tag): n.value for card, own in self.cards.items() for tag, n in own.items()}
        rows = {(table, row.id): row.rule() for table in TABLES for row in self.live_rows(table)}
        return settings, tags, rows

    def live_rows(self, table: str) -> list[Row]:
        return [row for row in self.tables[table].values() if row.is_on]

    def latest(self, *places: Place) -> Place:
        """Of several places that conflict, the one written last: the likely one to change."""
        return max(places, key=lambda p: (self._order.get(p.source, len(self._order)), p.line))

    def latest_in(self, row: Row) -> Place:
        return self.latest(row.place, *(node.at_key for node in row.fields.values()))

    def latest_setting(self, *keys: str) -> Place:
        return self.latest(*(self.settings[key].place for key in keys if key in self.settings))

    def add_plugin_row(self, table: str, node: Node, plugin: str) -> None:
        self._order.setdefault(node.place.source, -1)
        row = Row(node.key, node.place, plugin=plugin, supplied=node.children)
        self.tables[table][fold(node.key)] = row
        row.patch(node.children)

    def apply(self, layer: Layer) -> None:
        """Merge one more layer on top of the rules so far."""
        self._order[layer.root.place.source] = len(self._order)
        if layer.is_mod:
            self.mod_sources.add(layer.root.place.source)
        for key, node in layer.root.children.items():
            if key in FORMULA_KEYS:
                self._apply_formula(key, node)
            elif key == "notes":
                self._apply_notes(node)
            elif key in ("game", "call"):
                self._apply_word(key, node)
            elif key in ("card_values", "handicaps", "sitting_out"):
                self.settings[key] = _over(self.settings.get(key), node)
            elif key not in _NOT_SETTINGS:
                self.settings[key] = node
            elif key == "cards":
                self._apply_cards(node, layer)
            elif key in TABLES and node.value is False:
                for row in self.tables[key].values():
                    row.switched_off_by = node
            elif key in TABLES:
                self._report.lacks_a_layer |= node.value is BROKEN
                for entry in node.children.values():
                    self._apply_row(key, entry, layer)
        self._size_hands(layer)

    def _size_hands(self, layer: Layer) -> None:
        """Use team_hand_size as the hand_size once teams are on, unless a later layer sets one."""
        own = layer.root.children
        self._written_hand = own.get("hand_size", self._written_hand)
        # A mod that switches teams on is for any game, so its hand_size is only a fallback.
        is_meant = "hand_size" in own and not (layer.is_mod and "teams" in own)
        if is_meant or own.keys().isdisjoint(("teams", "team_hand_size")):
            return
        size = self.settings.get("team_hand_size")
        if self.value("teams") is True and size and type(size.value) is int:
            self.settings["hand_size"] = replace(size, key="hand_size")
        elif self._written_hand:
            self.settings["hand_size"] = self._written_hand
        else:
            self.settings.pop("hand_size", None)

    def _apply_notes(self, notes: Node) -> None:
        """Add notes. One that repeats an earlier one may give it more languages."""
        if notes.value is False:
            self.notes = {}
        for note in notes.items:
            if words := str(text_of(note)):
                self.notes[words] = merge_text(self.notes.get(words), note)

    def _apply_word(self, key: str, node: Node) -> None:
        """Merge `game` or `call`, which are never left empty."""
        usual = Node(defaults()[key], node.place)
        word = merge_text(self.settings.get(key, usual), node)
        self.settings[key] = word if word.value else node.having(usual.value)

    def _apply_formula(self, key: str, node: Node) -> None:
        """Merge a formula setting. A new formula drops the description of the old one."""
        parts = node.children if isinstance(node.value, dict) else {"formula": node}
        if value := parts.get("formula"):
            self.descriptions.pop(key, None)
            self.settings[key] = replace(value, key=key)
            if key == "stop_minimum" and isinstance(value.value, bool):
                del self.settings[key]
        if "description" in parts:
            self.descriptions[key] = merge_text(self.descriptions.get(key), parts["description"])

    def _apply_row(self, table: str, node: Node, layer: Layer) -> None:
        rows = self.tables[table]
        row = rows.get(fold(node.key))
        if isinstance(node.value, dict) and not missing_keys(table, node.value):
            row = rows.setdefault(fold(node.key), Row(node.key, node.at_key))
            if not row.is_on:
                row.clear(by=node)
                row.switched_off_by = None
        if node.value is BROKEN:
            self._report.lacks_a_layer |= row is None
        elif row is None:
            if node.value is False and _may_list_as_off(layer):
                rows[fold(node.key)] = Row(node.key, node.at_key, switched_off_by=node)
            elif layer.root.place.source not in self.orphaned_sources:
                self._unknown_row(table, node, layer)
        elif node.value is False:
            row.switched_off_by = row.switched_off_by or node
        elif node.value is True and row.fields:
            row.switched_off_by = None
        elif row.is_on:
            self._check_labels(row, node, layer)
            row.patch(node.children)
        else:
            self._patch_of_off_row(table, row, node, layer)

    def _unknown_row(self, table: str, node: Node, layer: Layer) -> None:
        kind, known = TABLES[table], self.tables[table]
        name = quote(node.key)
        if layer.is_mod:
            if node.value is not False:
                self._skip(
                    node,
                    msg(
                        "this variant has no {kind} {id}, so this mod's change to it is skipped",
                        kind=kind,
                        id=name,
                    ),
                )
            return
        lacks = keys_in_words(missing_keys(table, node.children))
        self.unmatched.append((table, stray := Row(node.key, node.at_key)))
        stray.patch(node.children)
        error, message = "unknown-id", msg("there is no {kind} {id} to change", kind=kind, id=name)
        names = names_of(table, self.tables[table])
        if guess := names.guess(node.key):
            or_add = msg("To add a new {kind}, also give it {keys}.", kind=kind, keys=lacks)
            hint: str = paragraph(guess, or_add if node.children else "")
        elif node.children:
            error = "incomplete-row"
            message = msg("the new {kind} {id} lacks {keys}", kind=kind, id=name, keys=lacks)
            or_change = names.for_readers(
                lambda ids: msg("Or change one that exists: {ids}.", ids=listed(map(code, ids)))
            )
            hint = paragraph(msg("Give it {keys}.", keys=lacks), or_change if known else "")
        else:
            hint = names.for_readers(choose_from)
        if not known and _may_list_as_off(layer):
            hint = msg(
                "To start from the usual rules, add the line: extends: standard. Or add {keys}.",
                keys=lacks,
            )
        self._report.error(error, node.at_key, message, hint, is_typo=bool(guess))

    def _patch_of_off_row(self, table: str, row: Row, node: Node, layer: Layer) -> None:
        assert row.switched_off_by is not None
        name, switch = row_in_words(table, row.id), code(row.switched_off_by.place)
        if layer.is_mod:
            self._skip(
                node,
                msg(
                    "{row} is switched off at {place}, so this mod's change to it is skipped",
                    row=name,
                    place=switch,
                ),
            )
            return
        message = msg(
            "{row} is switched off at {place}, so it cannot be changed", row=name, place=switch
        )
        lacks = keys_in_words(missing_keys(table, node.children))
        hint = paragraph(
            msg("Give the whole row, with {keys}.", keys=lacks),
            msg("Or restore it as it was with {id}: on", id=code(row.id)) if row.fields else "",
        )
        self._report.error("unknown-id", node.at_key, message, hint)

    def _skip(self, node: Node, message: str) -> None:
        if not self._report.lacks_a_layer:  # the row may be in the layer that failed to load
            hint = msg("Leave the mod out, or move it.")
            self._report.warn("skipped-patch", node.at_key, message, hint)

    def _check_labels(self, row: Row, patch: Node, layer: Layer) -> None:
        if layer.is_mod or _may_list_as_off(layer):
            return
        labels = row.fields["when"].children if "when" in row.fields else {}
        for label, node in patch.child("when").children.items():
            if node.value is False and label not in labels:
                message = msg(
                    "{id} has no condition {label} to switch off",
                    id=quote(row.id),
                    label=quote(node.key),
                )
                self._report.unknown_id(node.at_key, message, label, labels)

    def _apply_cards(self, changes: Node, layer: Layer) -> None:
        if changes.value is False:
            self.cards.clear()
        seen: dict[str, Node] = {}
        for node in changes.children.values():
            try:
                card = find_card(node.key).id
            except NotationError:
                message = msg("{name} is not a card", name=quote(node.key))
                self._report.error("unknown-card", node.at_key, message, card_hint(node.key))
                self._report.lacks_a_layer = True
                continue
            if seen.setdefault(card, node) is not node:
                report_duplicate(seen[card], node, self._report)
            if node.value is False and self.cards.pop(card, None) is None:
                self._warn_of_card_off(card, node)
            for tag in node.children.values():
                self._apply_tag(card, tag, layer)

    def _warn_of_card_off(self, card: str, node: Node) -> None:
        message = msg(
            "{card}: off has no effect: it only undoes changes to tags, and {card} has none",
            card=code(card),
        )
        tags = ", ".join(f"{tag}: off" for tag, mask in TAG_MASKS.items() if mask & BIT_OF[card])
        hint = msg(
            "To play without it, write leave_out: [{card}]. To make it worthless, take its tags "
            "off with {line}, and switch off any yaku that names it.",
            card=code(card),
            line=code(f"{card}: {{{tags}}}"),
        )
        self._report.warn("no-effect", node.at_key, message, hint)

    def _tag_spelling(self, slot: str) -> str | None:
        """How a tag was first written, if there is such a tag."""
        if slot in TAG_MASKS:
            return slot
        return next((tags[slot].key for tags in self.cards.values() if slot in tags), None)

    def _apply_tag(self, card: str, node: Node, layer: Layer) -> None:
        slot = fold(node.key)
        takes_away = node.value is False and not _may_list_as_off(layer)
        if takes_away and not self._tag_spelling(slot):
            # With no tag of the author's by this name, `kasu: off` can only mean chaff.
            slot = meant if (meant := other_names().get(slot, slot)) in TAG_MASKS else slot
        spelling = self._tag_spelling(slot)
        if slot in FIXED_SETS or slot == ROUND_MONTH:
            message = msg(
                "{name} cannot be a tag, since it names a card or a set already",
                name=quote(node.key),
            )
            self._report.error("bad-value", node.at_key, message, msg("Give the tag another name."))
        elif takes_away and not spelling:
            if not layer.is_mod:
                own = (tag.key for tags in self.cards.values() for tag in tags.values())
                message = msg("there is no tag {name} to take away", name=quote(node.key))
                known = dict.fromkeys([*TAG_MASKS, *own])
                self._report.unknown_id(node.at_key, message, slot, known)
        else:
            has_it = slot in self.cards.get(card, ()) or TAG_MASKS.get(slot, 0) & BIT_OF[card]
            if takes_away and not (has_it or layer.is_mod):
                message = msg(
                    "{tag}: off has no effect: {card} does not have that tag",
                    tag=code(node.key),
                    card=code(card),
                )
                self._report.warn(
                    "no-effect", node.at_key, message, msg("Check the card and the tag.")
                )
            weight = node.value
            if weight is True or weight is BROKEN or not 0 <= weight <= 9:
                weight = self._last_weights.get((card, slot), 1)
            if weight:
                self._last_weights[card, slot] = weight
            tag = replace(node, value=weight, key=spelling or node.key)
            self.cards.setdefault(card, {})[slot] = tag


def _over(old: Node | None, new: Node) -> Node:
    """A mapping adds to the one beneath it, at any depth. Any other value replaces it."""
    if old is None or not isinstance(new.value, dict):
        return new
    changed = {key: _over(old.children.get(key), node) for key, node in new.value.items()}
    return new.having(old.children | changed)


def _may_list_as_off(layer: Layer) -> bool:
    """A file with no parent may list unknown ids as off, as built variants do."""
    return not (layer.has_parent or layer.is_mod or layer.origin.label == OVERRIDES)
