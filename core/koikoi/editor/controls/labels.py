"""Rewords a problem for someone who sees the controls, and not the keys of the file."""

import re
from collections.abc import Mapping, Sequence

from koikoi.editor.controls.panel import walk
from koikoi.editor.controls.parts import Control, Section
from koikoi.util.text import fold

# Matches quoted text, which is left alone, or a key with an optional `: value`.
_WORD = re.compile(r"(?<!\w)'[^']*'|(?<![\w-])(?P<key>[a-z_]+)(?![\w-])(?:: (?P<value>[\w-]+))?")


def labelled(words: str, route: Sequence[str], sections: Sequence[Section]) -> str:
    """`words` with labels for keys. `route` is the problem's, folded."""
    tops = [control for section in sections for control in section.controls]
    holders = [top for top in tops if _slot(top)[:1] == [*route[:1]]]
    near = [one for one in walk(holders) if _is_on_or_beside(one, route)]
    if any(_holds_formula(one) and _slot(one)[: len(route)] == [*route] for one in near):
        return words  # a name in a formula has to be typed as it is
    controls = {str(one.route[0]): one for one in tops} | {str(one.route[-1]): one for one in near}
    return _WORD.sub(lambda found: _reworded(found, controls), words)


def _reworded(found: re.Match[str], controls: Mapping[str, Control]) -> str:
    key, value = found["key"], found["value"]
    if (control := controls.get(key)) is None:
        if value is None:
            return found[0]
        return f"{key}: {_WORD.sub(lambda inner: _reworded(inner, controls), value)}"
    choice = next((one.label for one in control.choices if one.value == value), None)
    if value and (choice or value.isdigit() or value in ("on", "off")):
        return f"“{control.label}: {choice or value}”"
    # A key of one word is plain English already.
    return f"“{control.label}”{found[0].removeprefix(key)}" if "_" in key else found[0]


def _slot(control: Control) -> list[str]:
    return [fold(str(step)) for step in control.route]


def _is_on_or_beside(control: Control, route: Sequence[str]) -> bool:
    holder = _slot(control)[:-1]
    return holder == [*route[: len(holder)]]


def _holds_formula(control: Control) -> bool:
    return isinstance(control.value, str) and (control.takes_formula or control.kind == "condition")
