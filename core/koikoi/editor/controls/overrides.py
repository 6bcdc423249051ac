"""Finds the draft's own values that keep a ticked mod from having its effect."""

from collections.abc import Iterator, Sequence
from typing import Any

from koikoi.editor.changes import spelling_in
from koikoi.editor.controls.parts import Control, Override
from koikoi.editor.draft import OWN_KEYS, Draft
from koikoi.editor.rewrite import value_at
from koikoi.editor.values import plain
from koikoi.loader.layers.stack import Stack
from koikoi.loader.nodes import Place, Source
from koikoi.loader.report import Report
from koikoi.presentation.words.phrases import labelled
from koikoi.util.messages import msg


def mark_overrides(draft: Draft, controls: Sequence[Control]) -> None:
    """Give the control of the mods its `overrides`. `controls` are the top-level ones."""
    mods = next(control for control in controls if control.route == ("mods",))
    rules = [control for control in controls if control.route[0] not in OWN_KEYS]
    changes = list(_changes(draft, rules, "")) if mods.value else []
    for name in mods.value if changes else ():
        documents = _documents_of(draft, str(name))
        for label, control in changes:
            if any(_sets(document, control) for document in documents):
                # An empty value takes the draft's own out, so that it follows the mod from now on.
                value = None if control.is_own else control.inherited
                mods.overrides.append(Override(name, _words(label, control), control.route, value))


def _changes(
    draft: Draft, controls: Sequence[Control], holder: str
) -> Iterator[tuple[str, Control]]:
    """The controls that are not as inherited, each with a label that can stand alone."""
    for control in controls:
        label = labelled(holder, control.label) if holder else control.label
        if control.kind == "row":
            is_changed = control.value is not None and control.value != control.inherited
        else:
            now = draft.values.at(control.route) or False
            is_changed = control.inherited is not None and now != (control.inherited or False)
        if is_changed:
            yield label, control
        elif control.value is not False:
            yield from _changes(draft, control.children, label if len(control.route) > 1 else "")


def _documents_of(draft: Draft, mod: str) -> list[dict[str, Any]]:
    """What a mod says, and what the mods that it brings say."""
    stack, place = Stack(draft.catalogue, Report()), Place(Source(mod))
    if origin := stack.resolve(mod, place, draft.origin):
        stack.add(origin, place, owner=draft.origin)
    labels = {layer.origin.label for layer in stack.layers}
    return [plain(layer.root) for layer in draft.layers if layer.origin.label in labels]


def _sets(document: dict[str, Any], control: Control) -> bool:
    """Whether a document sets this value, or replaces a mapping above it, as `off` does."""
    route = spelling_in(document, control.route)
    holders = (value_at(document, route[:depth]) for depth in range(1, len(route)))
    is_whole = any(not isinstance(one, dict | None) and one is not True for one in holders)
    return is_whole or value_at(document, route) is not None


def _words(label: str, control: Control) -> str:
    if isinstance(control.value, list) or control.value is None:
        return msg("Your own “{label}” wins over this.", label=label)
    # Translators: The setting is a label and its value. "This" is a mod that was ticked.
    return msg(
        "Your own “{setting}” wins over this, which would make it “{value}”.",
        setting=labelled(label, control.words_for(control.value)),
        value=control.words_for(control.inherited),
    )
