"""Jobs that build the JSON which the editor's page shows for a draft."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache
from os.path import relpath
from pathlib import Path
from typing import Any

from koikoi.editor.composite_edits import yaku_to_offer
from koikoi.editor.controls.builders import Builders
from koikoi.editor.controls.labels import from_schema, label_of, plugin_title
from koikoi.editor.controls.names import named
from koikoi.editor.controls.panel import panel, walk
from koikoi.editor.controls.parts import Choice, Control, Section
from koikoi.editor.controls.problems import with_labels
from koikoi.editor.controls.vocabulary import Term, Vocabulary
from koikoi.editor.draft import Draft
from koikoi.editor.formula_parts import Amount, Condition
from koikoi.editor.outline import Outline
from koikoi.editor.rewrite import Route
from koikoi.hooks.discovery import Catalogue
from koikoi.lint.diff import Change, differences
from koikoi.lint.validation import validate
from koikoi.loader.loading import load
from koikoi.presentation.sheets.differences import change_in_words
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from koikoi.presentation.words.settings import TOPICS
from koikoi.rules.rows import title_of
from koikoi.rules.texts import with_texts
from koikoi.rules.variant import Variant
from koikoi.util.errors import Diagnostic, KoikoiError, VariantError
from koikoi.util.languages import languages
from koikoi.util.messages import AsSpans, capitalised, code, listed, msg, render
from koikoi.util.text import fold
from koikoi.web import rule_sets
from koikoi.web.editor.drafts import DraftText, build, parent_of
from koikoi.web.editor.files import extending

_MOST_PROBLEMS = 50
_TOPICS_LISTED = 3
_LONGEST_NOTE = 300
_UNSET = vars(Control((), "text", ""))


def view(sent: DraftText, made: Mapping[Route, Condition | Amount] | None = None) -> dict[str, Any]:
    """`sections` is None while the text does not parse, and `sheet` while it makes no game.

    Trial games with plugins are slow. Then `is_checked` is false, and `problems` has the rest.
    `made` has the choices from which a formula has just been written.
    """
    shown: dict[str, Any] = dict.fromkeys(("sections", "sheet", "parent", "differences"))
    shown |= {"text": sent.text, "summary": _for_storage(about=msg("It has a problem to mend."))}
    try:
        draft = Draft(sent.text, sent.path, Catalogue())
    except VariantError as error:
        found = _problems(sent, error.diagnostics, None)
        return shown | {"problems": found, "is_checked": True}
    variant, faults = _built(sent)
    is_checked = not (variant and variant.plugins)
    if variant and is_checked:
        faults = validate(sent.origin)
    try:
        parent = parent_of(draft.layers)
    except KoikoiError:  # a parent need not be a game by itself
        parent = None
    built = [one for one in (variant, parent) if one] or [_usual()]
    sections = panel(draft, built, _neighbours(sent.path))
    vocabulary = Vocabulary(built[0])
    controls = walk(control for section in sections for control in section.controls)
    Builders(vocabulary, draft.values.sets, variant).fit(controls, made or {})
    if variant:
        changes = differences(parent, variant) if parent else []
        about = _changed_from(parent, changes) if parent and changes else ""
        shown["summary"] = _for_storage(title=variant.name, about=about)
        shown["differences"] = parent and _in_words(changes, parent, variant)
    offered = with_texts({"yaku": yaku_to_offer(draft)})["yaku"]
    return shown | {
        **_packed(sections),
        "vocabulary": {
            "sentences": [*map(_term, vocabulary.sentences)],
            "things": [*map(_term, vocabulary.things)],
            "sets": [*map(vars, named("sets", draft, ()))],
        },
        "known_yaku": [row | {"id": slot} for slot, row in offered.items()],
        "problems": _problems(sent, faults, draft, sections),
        "is_checked": is_checked,
        "deck": variant and [card.id for card in variant.deck],
        "eleventh_month": variant and variant.eleventh_month,
        "sheet": variant and _sheet(variant),
        "parent": parent and parent.name,
    }


def problems(sent: DraftText) -> list[dict[str, Any]]:
    """All that `koikoi validate` finds in a draft that parses."""
    draft, faults = Draft(sent.text, sent.path, Catalogue()), validate(sent.origin)
    return _problems(sent, faults, draft, panel(draft, [_usual()]) if faults else ())


def warm_up() -> None:
    """Start a worker and fill its caches while the user is still choosing what to edit."""
    view(DraftText(Path("draft.yaml"), extending(rule_sets.DEFAULT)))


@cache
def _usual() -> Variant:
    """Rules whose words the choices can borrow, when neither a draft nor its parent builds."""
    return load(rule_sets.DEFAULT).variant


def _built(sent: DraftText) -> tuple[Variant | None, tuple[Diagnostic, ...]]:
    try:
        variant = build(sent)
    except VariantError as error:
        return None, error.diagnostics
    return variant, variant.warnings


def _problems(
    sent: DraftText,
    faults: Iterable[Diagnostic],
    draft: Draft | None,
    sections: Sequence[Section] = (),
) -> list[dict[str, Any]]:
    """A problem in another file has a `place`, and one in the draft a `line` and a `route`.

    `at_control` has its words with labels for keys.
    """
    shown, outline = [], draft and Outline(draft.text)
    for fault in sorted(faults, key=lambda one: one.severity != "error")[:_MOST_PROBLEMS]:
        is_own = fault.file == sent.origin.label
        route = outline.route_at(fault.line, fault.column) if outline and is_own else []
        slot = [fold(str(step)) for step in (draft.with_id(tuple(route)) if draft else ())]
        words = {"message": capitalised(fault.message), "hint": fault.hint}
        # A misspelt key is mended in the text, so its hint must spell the right one.
        known = () if fault.code == "unknown-key" else sections
        shown.append(
            {
                "severity": fault.severity,
                **words,
                "at_control": {
                    part: with_labels(said, slot, known) for part, said in words.items()
                },
                "line": fault.line if is_own else 0,
                "place": "" if is_own else code(replace(fault, file=Path(fault.file).name).place),
                "route": slot,
            }
        )
    return shown


def _packed(sections: list[Section]) -> dict[str, Any]:
    """There are thousands of controls, so each list of choices goes once, and no empty field.

    `slot` is the route, folded as a problem's route is. `unpacked` in types.js reverses all this.
    """
    lists: dict[int, list[Choice]] = {}
    folded = cache(lambda step: fold(str(step)))

    def pack(control: Control) -> dict[str, Any]:
        own = {key: v for key, v in vars(control).items() if v is not _UNSET[key]}
        if control.choices:
            lists[id(control.choices)] = control.choices
        return own | {
            "slot": [*map(folded, control.route)],
            "choices": str(id(control.choices)) if control.choices else "",
            "children": [*map(pack, control.children)],
            **({"builder": asdict(control.builder)} if control.builder else {}),
            **{key: [*map(vars, own[key])] for key in ("overrides", "languages") if own.get(key)},
        }

    packed = [{"title": one.title, "controls": [*map(pack, one.controls)]} for one in sections]
    choices = {str(key): [*map(vars, listed)] for key, listed in lists.items()}
    return {"sections": packed, "choices": choices, "unset": _UNSET}


def _term(term: Term) -> dict[str, Any]:
    derived = {"takes_cards": term.takes_cards, "names": term.names, "places": term.places}
    return vars(term) | derived | {"choices": [*map(vars, term.choices)]}


def _sheet(variant: Variant) -> dict[str, Any]:
    sheet = rule_sheet(variant)
    yaku = [vars(entry) | {"example": [card.id for card in entry.example]} for entry in sheet.yaku]
    return asdict(replace(sheet, yaku=[], deck=())) | {"yaku": yaku}


def _in_words(changes: list[Change], parent: Variant, variant: Variant) -> list[AsSpans]:
    lines = dict.fromkeys(change_in_words(change, parent, variant, "→") for change in changes)
    return [*map(AsSpans, lines)]


def _changed_from(parent: Variant, changes: list[Change]) -> str:
    topics = list(dict.fromkeys(map(_topic_of, changes)))
    first, more = listed(topics[:_TOPICS_LISTED]), len(topics) - _TOPICS_LISTED
    if more > 0:
        return msg(
            "Changed from {parent}: {topics} and {n} more.",
            parent=parent.name,
            topics=first,
            n=more,
        )
    return msg("Changed from {parent}: {topics}.", parent=parent.name, topics=first)


def _topic_of(change: Change) -> str:
    if change.key == "plugins":
        return plugin_title(change.subject) if change.subject else from_schema("Plugins")
    if change.key == "cards":
        return label_of(change.subject)
    return title_of(change.after or change.before) if change.subject else TOPICS[change.key]


def _for_storage(**texts: str) -> dict[str, dict[str, str]]:
    """Texts in every language, since a reader of any may find the draft that they are kept with."""
    return {
        key: {lang: render(text, lang)[:_LONGEST_NOTE] for lang in languages()}
        for key, text in texts.items()
    }


def _neighbours(path: Path) -> list[str]:
    """The other variants in the folder, as this file would name them."""
    others = (other for other in rule_sets.own_files() if other != path)
    return [Path(relpath(other, path.parent)).as_posix() for other in others]
