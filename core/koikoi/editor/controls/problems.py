"""Words a problem for someone who sees the controls, and not the keys of the file."""

from collections.abc import Mapping, Sequence
from functools import partial

from koikoi.editor.controls.panel import walk
from koikoi.editor.controls.parts import Control, Section
from koikoi.presentation.words.phrases import labelled
from koikoi.util.messages import Message, msg, substituted
from koikoi.util.text import fold


def with_labels(words: str, route: Sequence[str], sections: Sequence[Section]) -> str:
    """`words` with labels for the keys among its arguments. `route` is the problem's, folded."""
    tops = [control for section in sections for control in section.controls]
    holders = [top for top in tops if _slot(top)[:1] == [*route[:1]]]
    near = [one for one in walk(holders) if _is_on_or_beside(one, route)]
    if any(_holds_formula(one) and _slot(one)[: len(route)] == [*route] for one in near):
        return words  # a name in a formula has to be typed as it is
    controls = {str(one.route[0]): one for one in tops} | {str(one.route[-1]): one for one in near}
    return substituted(words, partial(_in_labels, controls))


def _in_labels(controls: Mapping[str, Control], part: str) -> str | None:
    """The label for a `key` or a `key: value` of a file, if a control has that key."""
    if not (isinstance(part, Message) and part.context == "code"):
        return None
    key, _, value = part.arguments["text"].partition(": ")
    if (control := controls.get(key)) is None:
        return None
    label = control.label
    if value:
        meant = {"on": True, "off": False}.get(value, value)
        label = labelled(label, control.words_for(meant))
    return msg("“{label}”", context="a control", label=label)


def _slot(control: Control) -> list[str]:
    return [fold(str(step)) for step in control.route]


def _is_on_or_beside(control: Control, route: Sequence[str]) -> bool:
    holder = _slot(control)[:-1]
    return holder == [*route[: len(holder)]]


def _holds_formula(control: Control) -> bool:
    return isinstance(control.value, str) and control.holds_formulas
