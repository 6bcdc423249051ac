"""Reads YAML text into nodes, strictly and within the format's limits.

It works on PyYAML's event stream and keeps every value as typed, because PyYAML's own
constructors would make `012` octal and `No` false, and let the last of two keys win.
"""

import contextlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import yaml

from koikoi.loader.nodes import MAX_DEPTH, MAX_NODES, Node, Place, Scalar, Source
from koikoi.loader.report import Report
from koikoi.loader.text import syntax_hints
from koikoi.util.messages import code, msg
from koikoi.util.text import fold, quote

# libyaml, where PyYAML has it, is many times quicker.
Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# After reporting a typo, the parser corrects it and starts again, to find the next. These limits
# keep that quick in a long file.
_CHARACTERS_TO_REPARSE = 500_000
_MOST_TYPOS = 50
# A line at the margin with no key in it
_PROSE = re.compile(r"(?!.*:(?: |$))[^\s-].*")


def read_yaml(source: Source, report: Report, text: str | None = None) -> Node | None:
    """The document in a source, or None if there is none. Raises VariantError if unreadable.

    `text` is read in place of the source's own, and may be a single value.
    """
    expects_keys = text is None
    text = _json_as_yaml(source.text) if text is None else text
    errors = report.errors
    lines = syntax_hints.replace_stray_characters(text, source, report).split("\n")
    has_stray_characters = report.errors > errors
    most_attempts = min(_CHARACTERS_TO_REPARSE // (len(source.text) + 1), _MOST_TYPOS)
    attempts = most_attempts if expects_keys else 0
    while True:
        try:
            root = _Builder(source, report).read("\n".join(lines))
        except yaml.MarkedYAMLError as error:
            syntax_hints.refuse_fence(lines, source, report)
            suspects = _suspect_lines(error, lines)
            if not (attempts and _fix_typo(lines, suspects, source, report)):
                if has_stray_characters and "quoted" not in (error.context or ""):
                    report.stop_on_errors()  # the fault may lie in our guess at their width
                _refuse_syntax(error, source, lines, report)
        else:
            # A file in which every line has such a typo parses as one long string.
            is_text = root is not None and isinstance(root.value, Scalar)
            if not (attempts and is_text and _fix_typo(lines, range(len(lines)), source, report)):
                return root
        attempts -= 1


def _json_as_yaml(text: str) -> str:
    """JSON is YAML, but for tabs as indents and characters escaped as surrogate pairs."""
    if text.lstrip().startswith("{"):
        with contextlib.suppress(ValueError, RecursionError):
            json.loads(text)
            pair = r"\\\\|\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w"
            return re.sub(pair, _unescape_pair, text.replace("\t", " "))
    return text


def _unescape_pair(found: re.Match[str]) -> str:
    return found[0] if found[0] == "\\\\" else str(json.loads(f'"{found[0]}"'))


def _suspect_lines(error: yaml.MarkedYAMLError, lines: list[str]) -> list[int]:
    """The line that the parser blames and those just above: it often notices a typo late."""
    last = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    if "simple key" in (error.context or "") and error.context_mark:
        last = error.context_mark.line
    written = [n for n in range(last + 1) if lines[n].strip() and lines[n].strip()[0] != "#"]
    return written[-3:]


def _fix_typo(lines: list[str], suspects: Iterable[int], source: Source, report: Report) -> bool:
    """Report the first mistyped `key: value` among some lines, and correct it in `lines`."""
    for number in suspects:
        place = Place(source, number + 1, 1)
        if fixed := syntax_hints.report_key_typo(lines[number], place, report):
            lines[number] = fixed
            return True
    return False


def _refuse_syntax(
    error: yaml.MarkedYAMLError, source: Source, lines: list[str], report: Report
) -> None:
    context, problem = error.context or "", error.problem or ""
    starts_earlier = any(kind in context for kind in ("quoted", "flow", "simple key"))
    mark = error.context_mark if starts_earlier else error.problem_mark
    line, column = (min(mark.line, len(lines) - 1), mark.column) if mark else (0, 0)
    above = next((n for n in range(line - 1, -1, -1) if lines[n].split("#")[0].strip()), None)
    if "mapping values" in problem and above is not None and _PROSE.fullmatch(lines[above]):
        hint = msg("Write it as key: value. A title goes after name:, and a comment after #.")
        report.refuse("syntax", Place(source, above + 1, 1), msg("this line has no colon"), hint)
    place = Place(source, line + 1, column + 1)
    if "nesting depth" in problem:  # libyaml reads ahead, and may meet its own limit first
        _refuse_depth(place, report)
    report.refuse("syntax", place, *syntax_hints.syntax_advice(problem, context, lines[line][:400]))


def _refuse_depth(place: Place, report: Report) -> None:
    message = msg("this is past the limit of {n} levels of nesting", n=MAX_DEPTH)
    report.refuse("limit", place, message, msg("Look for brackets that are not closed."))


@dataclass(slots=True)
class _Built:
    """A finished value, with its size and depth once aliases are expanded."""

    node: Node
    size: int = 1
    depth: int = 0


@dataclass(slots=True)
class _Open(_Built):
    """A list or mapping whose end has not come yet."""

    anchor: str | None = None
    key: Node | None = None
    merged: list[Node] = field(default_factory=list)


class _Builder:
    """Builds nodes from PyYAML's events."""

    def __init__(self, source: Source, report: Report) -> None:
        self.source = source
        self.report = report
        self.open: list[_Open] = []
        self.anchors: dict[str, _Built] = {}
        self.nodes = 0
        self.root: Node | None = None
        self.document_start = Place(source, 1, 1)

    def read(self, text: str) -> Node | None:
        for event in yaml.parse(text, Loader=Loader):
            if isinstance(event, yaml.DocumentStartEvent):
                self.document_start = self._place(event)
            elif isinstance(event, yaml.AliasEvent):
                self._alias(event)
            elif isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent):
                self._start(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                self._close()
        return self.root

    def _place(self, event: yaml.Event) -> Place:
        start, end = event.start_mark, event.end_mark
        assert start is not None and end is not None  # noqa: PT018
        width = end.column - start.column if end.line == start.line else 1
        return Place(self.source, start.line + 1, start.column + 1, max(width, 1))

    def _start(self, event: yaml.ScalarEvent | yaml.CollectionStartEvent) -> None:
        place = self._place(event)
        if event.tag is not None:
            tag = event.tag.replace("tag:yaml.org,2002:", "!!")
            hint = msg("Take it out. If the ! belongs to your text, put the text in 'quotes'.")
            message = msg("the YAML tag {tag} is refused", tag=quote(tag))
            self.report.refuse("yaml-tag", place, message, hint)
        if isinstance(event, yaml.ScalarEvent):
            self._count(place, 1, 0)
            scalar = Scalar(event.value, quoted=bool(event.style))
            self._finish(_Built(Node(scalar, place)), event.anchor)
        else:
            self._count(place, 1, 1)
            empty: object = {} if isinstance(event, yaml.MappingStartEvent) else []
            self.anchors.pop(event.anchor or "", None)
            self.open.append(_Open(Node(empty, place), depth=1, anchor=event.anchor))

    def _alias(self, event: yaml.AliasEvent) -> None:
        place, name = self._place(event), event.anchor or ""
        if name not in self.anchors:
            alias = quote(f"*{name}")
            if any(parent.anchor == name for parent in self.open):
                message = msg("the alias {alias} is inside its own anchor, a cycle", alias=alias)
            else:
                message = msg("the alias {alias} has no anchor above it", alias=alias)
            hint = msg(
                "Mark an earlier value with {anchor}, or put text that starts with * in 'quotes'.",
                anchor=code(f"&{name}"),
            )
            self.report.refuse("bad-alias", place, message, hint)
        built = self.anchors[name]
        self._count(place, built.size, built.depth)
        self._finish(built, None)

    def _count(self, place: Place, size: int, depth: int) -> None:
        self.nodes += size
        if self.nodes > MAX_NODES:
            message = msg(
                "this file is over the limit of {n:,} nodes, with aliases expanded", n=MAX_NODES
            )
            self.report.refuse(
                "limit", place, message, msg("Make it smaller, or use fewer aliases.")
            )
        if len(self.open) + depth > MAX_DEPTH:
            _refuse_depth(place, self.report)

    def _close(self) -> None:
        done = self.open.pop()
        entries = done.node.children
        own = set(map(fold, entries)) if done.merged else set()
        for merged in done.merged:
            entries.update({k: v for k, v in merged.children.items() if fold(k) not in own})
            own.update(map(fold, merged.children))
        self._finish(done, done.anchor)

    def _finish(self, built: _Built, anchor: str | None) -> None:
        if anchor:
            self.anchors[anchor] = built
        if not self.open:
            self._end_document(built.node)
            return
        parent = self.open[-1]
        parent.size += built.size
        parent.depth = max(parent.depth, built.depth + 1)
        if isinstance(parent.node.value, list):
            parent.node.value.append(built.node)
        elif parent.key is None:
            parent.key = built.node
        else:
            self._add_entry(parent, parent.key, built.node)
            parent.key = None

    def _end_document(self, node: Node) -> None:
        if node.value == Scalar(""):
            return
        if self.root is not None:
            message = msg("a second YAML document starts here, and a variant is one document")
            hint = msg("Delete this --- line, or move what follows to a file of its own.")
            self.report.refuse("several-documents", self.document_start, message, hint)
        self.root = node

    def _add_entry(self, parent: _Open, key: Node, value: Node) -> None:
        entries = parent.node.children
        if not isinstance(key.value, Scalar):
            hint = msg("Look for doubled brackets, or a colon after a closing bracket.")
            self.report.error("syntax", key.place, msg("a key must be a plain name"), hint)
        elif key.value == Scalar("<<"):
            parent.merged += value.items
            if not all(isinstance(item.value, dict) for item in value.items):
                message = msg("<< merges mappings, and this is not one")
                self.report.error("bad-alias", key.place, message, msg("Write <<: *name."))
        else:
            entry = Node(value.value, value.place, key.value.text, key.place)
            if entry.key in entries:
                report_duplicate(entries[entry.key], entry, self.report)
            else:
                entries[entry.key] = entry


def report_duplicate(first: Node, second: Node, report: Report) -> None:
    """Report one key given twice in a mapping."""
    key, line = quote(second.key), first.at_key.line
    message = msg("{key} is given twice", key=key)
    if line:
        message = msg(
            "{key} is given twice, on line {first} and line {second}",
            key=key,
            first=line,
            second=second.at_key.line,
        )
    report.error(
        "duplicate-key", second.at_key, message, msg("Keep one, or join the two into one.")
    )
