"""Warns of a mod that changes nothing in the game that it is added to."""

from collections.abc import Iterable
from itertools import chain

from koikoi.lint.bounds import bounds_of
from koikoi.lint.dead_rows import warn_of_dead_rows
from koikoi.lint.diff import Change, differences
from koikoi.lint.idle_keys import ONLY_LOSER_PAYS, idle_keys
from koikoi.lint.idle_plugins import TRIAL_DEALS, plays_alike
from koikoi.lint.idle_rows import why_idle
from koikoi.lint.idle_settings import warn_of_idle_settings
from koikoi.lint.tags import warn_of_tags
from koikoi.loader.layers.merged_row import LABELS, TABLES
from koikoi.loader.layers.stack import Layer
from koikoi.loader.loading import Loaded
from koikoi.loader.report import Report
from koikoi.rules import formula
from koikoi.rules.card_names import group_name
from koikoi.rules.rows import DealCheck, Yaku
from koikoi.rules.sets import Need
from koikoi.rules.texts import as_written
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import formula_steps, has_stops
from koikoi.util.errors import Diagnostic
from koikoi.util.messages import any_of, code, joined, msg
from koikoi.util.text import fold, quote

_OF_KINDS = ("cards", "either_or_card", "either_or_choice")
_FREQUENT = {"plugins", "counters", "modifiers", "play_until"}


def idle_warnings(loaded: Loaded, mods: Iterable[Layer]) -> tuple[Diagnostic, ...]:
    """The warnings of all that has no effect. A mod with no effect at all gets only one."""
    report, by_line = Report(), Report()
    idle_files = _warn_of_mods(loaded, mods, report)
    warn_of_dead_rows(loaded, by_line)
    warn_of_tags(loaded, by_line)
    warn_of_idle_settings(loaded, by_line)
    return (
        *report.diagnostics,
        *(one for one in by_line.diagnostics if one.file not in idle_files),
    )


def _warn_of_mods(loaded: Loaded, mods: Iterable[Layer], report: Report) -> set[str]:
    """Compare the variant with and without each mod. Return the files of those with no effect."""
    idle_files = set()
    skipping = {found.file for found in loaded.variant.warnings if found.code == "skipped-patch"}
    for mod in (mod for mod in mods if not _is_restated(mod, loaded)):
        own = [one for one in loaded.layers if any(origin is mod.origin for origin in one.via)]
        files = {layer.root.place.source.name for layer in own}
        without = loaded.part([one for one in loaded.layers if one not in own], loaded.top)
        why = without and files.isdisjoint(skipping) and _why_alike(mod, without, loaded.variant)
        if why and mod.named_at:
            name = code(mod.origin.default_name)
            message = msg("the mod {name} has no effect: {why}", name=name, why=why)
            report.warn("no-effect", mod.named_at, message, msg("Leave it out.", context="a mod"))
            idle_files |= files
    return idle_files


def _is_restated(mod: Layer, loaded: Loaded) -> bool:
    """Whether the variant itself repeats one of the mod's settings, which needs no warning."""
    later = loaded.layers[loaded.layers.index(mod) + 1 :]
    return any(
        key in layer.root.children and loaded.merged.value(key) == node.plain()
        for key, node in mod.root.children.items()
        for layer in later
        if key in loaded.merged.settings and not layer.is_mod
    )


def own_mods(loaded: Loaded) -> list[Layer]:
    """The mods that the user's own file or the command line names."""
    mods = [one for one in loaded.layers if len(one.via) == 1 and one.owner is loaded.top.origin]
    return [mod for mod in mods if mod.named_at and not mod.named_at.source.is_bundled]


def why_unfelt(change: Change, before: Variant, after: Variant) -> str:
    """Why a change can never affect play, or "" if it might."""
    if change.key in TABLES:
        sides = [(change.before, before), (change.after, after)]
        reasons = [why_idle(row, variant) for row, variant in sides if row]
        return reasons[-1] if all(reasons) else ""
    if change.key == "cards":
        return _why_uncounted(change, before, after)
    if change.key == "payment" and {change.before, change.after} == {"transfer", "caller-pays"}:
        if bounds_of(after)("calls", "") == (0, 0):
            return msg("nobody may call {call}", call=after.call)
        return ONLY_LOSER_PAYS if rulebook(after).config.sides == 2 else ""
    if change.key in ("either_or_card", "either_or_choice"):
        kinds = {kind for one in (before, after) for kind in rulebook(one).sets.readings.values()}
        if kinds.isdisjoint(_counted_sets(after)):
            return msg("no rule counts the kinds that the card chooses between")
    reasons_by_key = [{key: why for key, why, _ in idle_keys(one)} for one in (before, after)]
    key = f"{change.key}.{change.aspect}" if change.key == "sitting_out" else change.key
    return reasons_by_key[1].get(key, "") if key in reasons_by_key[0] else ""


def _why_alike(mod: Layer, before: Variant, after: Variant) -> str:
    # A bundled mod is chosen for its rule, even if it also has another name for a row.
    if _is_reworded(before, after) and not mod.root.place.source.is_bundled:
        return ""
    changes = differences(before, after)
    if not changes:
        switched_off = [
            quote(node.key)
            for table in TABLES
            for slot, node in mod.table(table).items()
            if node.value is False and slot not in map(fold, before.to_document()[table])
        ]
        if switched_off:
            return msg("these rules have no {ids} to switch off", ids=any_of(switched_off))
        return msg("the rules are the same without it")
    if all(change.key in ("yaku", "deal_checks") for change in changes):
        return ""  # such a row has a warning of its own if it can never count
    reasons = [why_unfelt(change, before, after) for change in changes]
    doubts = {change.key for change, why in zip(changes, reasons, strict=True) if not why}
    if not doubts:
        # Only play can tell whether a plugin reads what a card counts as.
        needs_trial = rulebook(after).calls_python and any(c.key in _OF_KINDS for c in changes)
        is_idle = not needs_trial or plays_alike(before, after)
        semicolon = msg("; ", context="between statements that are whole sentences")
        return joined(dict.fromkeys(reasons), semicolon) if is_idle else ""
    # A user's mod may concern something too rare for trial deals to show. A bundled mod that has
    # any effect has it often.
    is_triable = mod.root.place.source.is_bundled and not has_stops(after) and doubts <= _FREQUENT
    if is_triable and plays_alike(before, after):
        return msg("it changed nothing in {n} trial deals", n=2 * TRIAL_DEALS)
    return ""


def _is_reworded(before: Variant, after: Variant) -> bool:
    """Whether notes, names or descriptions differ. A mod may exist only to change those."""
    old, new = (
        [one.game, one.call, *one.notes, *chain(*one.descriptions.items())]
        for one in (before, after)
    )
    return list(map(as_written, old)) != list(map(as_written, new)) or any(
        as_written(getattr(row, label))
        != as_written(getattr(getattr(after, table).get(row.id, row), label))
        for table in TABLES
        for row in getattr(before, table).values()
        for label in LABELS
    )


def _why_uncounted(change: Change, before: Variant, after: Variant) -> str:
    old, new = change.before, change.after
    tags = [tag for tag in old | new if old.get(tag) != new.get(tag)]
    first, second = (rulebook(variant).config for variant in (before, after))
    is_valued_alike = (first.card_values, first.deck) == (second.card_values, second.deck)
    if is_valued_alike and _counted_sets(after).isdisjoint(tags):
        return msg("no rule counts {tags}", tags=any_of(map(group_name, tags)))
    return ""


def _counted_sets(variant: Variant) -> set[str]:
    """The sets that the rows and formulas name."""
    rows: list[Yaku | DealCheck] = [*variant.yaku.values(), *variant.deal_checks.values()]
    needs = [Need.read(clause) for row in rows for clause in row.needs]
    names = [name for need in needs for name in (*need.of, *need.excluded)]
    others = [variant.may_call, *(check.points for check in variant.deal_checks.values())]
    steps = [step for text in others if isinstance(text, str) for step in formula.parse(text)]
    names += [step.name for step in (*formula_steps(variant), *steps) if step.name]
    return {rulebook(variant).sets.find(name) or name for name in names}
