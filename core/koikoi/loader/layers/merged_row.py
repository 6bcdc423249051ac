"""One row of a table while layers are merged into it."""

import re
from dataclasses import dataclass, field, replace

from koikoi.loader.layers.texts import merge_text, wordings
from koikoi.loader.nodes import BROKEN, Node, Place
from koikoi.loader.schema.validation import NOUNS, Json, published
from koikoi.util.messages import all_of, any_of, code, msg
from koikoi.util.text import fold, quote

# Each table, with what one of its rows is called
TABLES = {"deal_checks": NOUNS["deal check"], "yaku": NOUNS["yaku"], "modifiers": NOUNS["modifier"]}
# The label that a plain `when` takes once a mapping is added to it
PLAIN_LABEL = "original"
OPPOSITES = {"add": "times", "times": "add"}
# The keys of a row that change no rule
LABELS = ("name", "japanese", "description")
_ON_BY_DEFAULT = ("alone", "prompts")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@dataclass
class Row:
    """A yaku, modifier or deal check.

    `when` and `replaces` are held as mappings. What a layer removes stays as False, so that
    a built variant can say it again over a plugin's row.
    """

    id: str
    place: Place
    fields: dict[str, Node] = field(default_factory=dict)
    switched_off_by: Node | None = None
    plugin: str | None = None
    # The fields as the plugin gave them
    supplied: dict[str, Node] = field(default_factory=dict)
    # The last description that was dropped, and the field whose change made it out of date
    outdated: tuple[Node, Node] | None = None
    # The last condition under each label of `when`, which `label: on` restores
    _conditions: dict[str, Node] = field(default_factory=dict)

    @property
    def is_on(self) -> bool:
        return self.switched_off_by is None

    @property
    def needs(self) -> list[Node]:
        return node.items if (node := self.get("needs")) else []

    def get(self, key: str) -> Node | None:
        """A field that is set and readable."""
        node = self.fields.get(key)
        return node if node and node.value is not False and node.value is not BROKEN else None

    def entries(self, key: str) -> list[Node]:
        """The labels of `when`, or the ids of `replaces`, that are in force."""
        nodes = self.fields[key].children.values() if key in self.fields else ()
        return [node for node in nodes if node.value is not False and node.value is not BROKEN]

    def rule(self) -> dict[str, object]:
        """The fields that say what the row does, less those at their defaults."""
        rule: dict[str, object] = {}
        for key, node in self.fields.items():
            if key in ("when", "replaces"):
                if entries := self.entries(key):
                    rule[key] = {fold(entry.key): entry.value for entry in entries}
            elif key not in LABELS and node.value is not (key in _ON_BY_DEFAULT):
                rule[key] = node.plain()
        return rule

    def patch(self, changes: dict[str, Node]) -> None:
        """Apply a layer's changes. If they alter the rule, its old description is dropped."""
        if description := self.get("description"):
            before = self.rule()
            self._set({key: node for key, node in changes.items() if key != "description"})
            self._drop_if_outdated(description, before)
            changes = {key: node for key, node in changes.items() if key == "description"}
        self._set(changes)

    def _drop_if_outdated(self, description: Node, before: dict[str, object]) -> None:
        after = self.rule()
        changed = [key for key in self.fields if before.get(key) != after.get(key)]
        if changed == ["points"] and "then" not in self.fields and type(after.get("points")) is int:
            # The sheet shows a yaku's plain points beside its description, which may omit them.
            words = " ".join(wordings(description))
            changed = changed if _may_state(words, before.get("points")) else []
        if changed:
            self.outdated = self.fields.pop("description"), self.fields[changed[0]]

    def _set(self, changes: dict[str, Node]) -> None:
        for key, node in changes.items():
            if key in ("when", "replaces") and node.value is not BROKEN:
                self._patch_mapping(key, node)
                continue
            self.fields[key] = merge_text(self.get(key), node) if key in LABELS else node
            opposite = OPPOSITES.get(key)
            if opposite in self.fields and opposite not in changes and node.value is not False:
                self.fields[opposite] = replace(node, key=opposite, value=False)

    def clear(self, by: Node) -> None:
        """Undo every field, to be replaced by the complete row `by`."""
        blank = {"when": True, "alone": True, "prompts": True}
        self.patch({key: replace(by, key=key, value=blank.get(key, False)) for key in self.fields})
        self.place = by.at_key

    def _patch_mapping(self, key: str, node: Node) -> None:
        entries = dict(self.fields[key].children) if key in self.fields else {}
        if isinstance(node.value, dict):
            entries |= node.value
        else:
            entries = {slot: Node(False, node.place, old.key) for slot, old in entries.items()}
            if key == "replaces":
                entries |= {
                    fold(item.value): Node(True, item.place, item.value) for item in node.items
                }
            elif node.value is not True:
                # As the whole of `when`, off means never. Under a label it would mean no condition.
                entries[PLAIN_LABEL] = Node(node.value or 0, node.place, PLAIN_LABEL)
        for label, entry in entries.items() if key == "when" else ():
            if entry.value is True:
                entries[label] = self._conditions.get(label, entry)
            elif entry.value is not False:
                self._conditions[label] = entry
        self.fields[key] = node.having(entries)


def row_schema(table: str) -> Json:
    """The schema of each key of a table's rows."""
    definition = published("variant").root["definitions"][table.removesuffix("s")]
    return dict(definition["properties"])


def _may_state(description: str, points: object) -> bool:
    """Whether a description may mention this number of points, in digits or as a word."""
    if not isinstance(points, int):
        return True
    spellings = (str(points), f"{points:,}", *_NUMBERS[points : points + 1])
    return bool(re.search(rf"(?<![0-9a-z])({'|'.join(spellings)})(?![0-9])", fold(description)))


def missing_keys(table: str, fields: dict[str, Node]) -> list[tuple[str, ...]]:
    """What a row lacks. Each item has the keys of which one is required."""
    given = {key for key, node in fields.items() if node.value is not False}
    required = {
        "yaku": ["points"]
        if "months" in given or _reads_a_counter(fields)
        else ["needs", "points"],
        "modifiers": ["name", "add|times"],
        "deal_checks": ["in", "then", "months|needs"],
    }[table]
    if "then" in fields and fields["then"].value in ("win", "pay"):
        required.append("points")
    choices = (tuple(keys.split("|")) for keys in required)
    return [keys for keys in choices if given.isdisjoint(keys)]


def keys_in_words(missing: list[tuple[str, ...]]) -> str:
    """What `missing_keys` gave, as in `name and add or times`."""
    return all_of(any_of(map(code, keys)) for keys in missing)


def row_in_words(table: str, row_id: str) -> str:
    """As in `the yaku 'chaff'`."""
    # Translators: The kind is yaku, modifier or deal check.
    return msg("the {kind} {id}", context="a row", kind=TABLES[table], id=quote(row_id))


def _reads_a_counter(fields: dict[str, Node]) -> bool:
    """Whether a yaku's formulas read a counter, in which case it needs no cards."""
    nodes = [fields[key] for key in ("when", "points") if key in fields]
    texts = [str(part.value) for node in nodes for part in (node, *node.children.values())]
    return any(re.search(r"counter *\(", text, re.IGNORECASE) for text in texts)
