"""Moves a draft's changes into a file that the draft is built on."""

from collections.abc import Iterator
from os.path import relpath
from pathlib import Path
from typing import Any

from koikoi.editor.changes import changed
from koikoi.editor.dependencies import is_same_file, once_saved
from koikoi.editor.draft import OWN_KEYS, Draft
from koikoi.editor.outline import Outline
from koikoi.editor.rewrite import EditError, Route
from koikoi.editor.values import SWITCHED, Values, plain
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.layers.sources import bundled_names
from koikoi.loader.layers.stack import Layer
from koikoi.loader.writer import to_yaml
from koikoi.rules.variant import FORMULA_KEYS
from koikoi.util.messages import code, msg
from koikoi.util.text import fold

_ADDED_TO = ("notes", "examples")


def with_changes_of(draft: Draft, base: Draft, placeholder: str) -> Draft:
    """`base` with the draft's own lines and mods. Raises EditError unless the rules stay the same.

    `placeholder` is the name of a draft that nobody has named.
    """
    mods = [
        layer
        for layer in draft.layers
        if layer.is_mod and layer.owner is draft.origin and not _leads_to(draft, layer, base.path)
    ]
    moved = base
    if names := [_name_from(base.path, layer) for layer in mods if len(layer.via) == 1]:
        moved = changed(moved, ("mods",), [*dict.fromkeys([*base.own.get("mods", ()), *names])])
    # A file's own lines win over its mods, so each value that the new mods set is set here too.
    own = draft.own | {
        table: {draft.with_id((table, key))[1]: row for key, row in rows.items()}
        for table, rows in draft.own.items()
        if any(table == named for named, _ in draft.layers[-1].row_keys)
    }
    for document in (*(plain(layer.root) for layer in mods), own):
        rules = {key: value for key, value in document.items() if key not in OWN_KEYS}
        moved = _with_values(moved, (), rules)
    for key in OWN_KEYS:
        if key in _ADDED_TO and draft.own.get(key):
            moved = changed(moved, (key,), [*(base.own.get(key) or ()), *draft.own[key]])
        elif key not in ("extends", "mods") and draft.own.get(key) not in (None, placeholder):
            moved = changed(moved, (key,), draft.own[key])
    _check(draft, base, moved, mods)
    return moved.having(_with_comments_of(draft.text, moved.text))


def _with_values(draft: Draft, route: Route, value: Any) -> Draft:
    is_row = len(route) == 2 and route[0] in TABLES
    row = (*route[:1], *(fold(str(step)) for step in route[1:2]))
    if is_row and value is False and draft.inherited.at(row) is None:
        return changed(draft, row, None)
    # A new row must come whole. Elsewhere a mapping adds to what is there, key by key.
    if not isinstance(value, dict) or (is_row and not draft.values.is_on(row)):
        is_switch = len(route) == 2 and route[0] in SWITCHED and isinstance(value, bool)
        is_formula = len(route) == 1 and route[0] in FORMULA_KEYS
        return changed(draft, row if is_switch else (*route, *["formula"] * is_formula), value)
    for key, inner in value.items():
        draft = _with_values(draft, (*(row if is_row else route), key), inner)
    return draft


def _check(draft: Draft, base: Draft, moved: Draft, mods: list[Layer]) -> None:
    """Raise EditError unless the draft, less what was moved, still has the same rules."""
    gone = {layer.origin for layer in mods}
    tops = [layer for layer in draft.layers if len(layer.via) == 1 and layer.owner is draft.origin]
    left = {
        "extends": draft.own.get("extends", False),
        "mods": [_name_from(draft.path, layer) for layer in tops if layer.origin not in gone],
    }
    bare = Draft(to_yaml(left), once_saved(draft.path, base.path, moved.text), draft.catalogue)
    has_new_errors = len(moved.errors) > len(base.errors) + len(draft.errors)
    if has_new_errors or _rules(bare.values) != _rules(draft.values):
        raise EditError(
            msg(
                "In {file}, your changes would not give the same rules, because they also "
                "depend on another file. Save them under another name.",
                file=code(base.path.name),
            )
        )


def _rules(values: Values) -> object:
    return Values(values.document | dict.fromkeys(OWN_KEYS), values.sets, values.off).meaning()


def _leads_to(draft: Draft, mod: Layer, path: Path) -> bool:
    """Whether a layer is part of one of the draft's mods that is, or brings, the file."""
    paths = (layer.origin.path for layer in draft.layers if layer.via[:1] == mod.via[:1])
    return any(other and is_same_file(other, path) for other in paths)


def _name_from(file: Path, mod: Layer) -> str:
    """How a file would name a mod."""
    if mod.origin.path is None:
        return mod.origin.label
    if mod.origin.path in bundled_names().values():
        return mod.origin.path.stem
    return Path(relpath(mod.origin.path, file.parent)).as_posix()


def _with_comments_of(source: str, text: str) -> str:
    """The lines of `source` that have comments go at the end of `text`, as comments."""
    lines = list(_commented_lines(source))
    return "\n".join([text.removesuffix("\n"), "", *lines, ""]) if lines else text


def _commented_lines(text: str) -> Iterator[str]:
    bare, start = Outline(text).bare, 0
    for line in text.split("\n"):
        if "#" in bare[start : start + len(line)]:
            yield line.strip() if line.lstrip().startswith("#") else f"# {line.strip()}"
        start += len(line) + 1
