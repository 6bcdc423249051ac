"""Lists a variant's house rules, each with the variant that lacks it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from koikoi.lint.diff import Change, differences
from koikoi.loader.loading import as_loaded
from koikoi.loader.own_rules import OwnRules, Part
from koikoi.rules.variant import Variant
from koikoi.study.workload import Trial, trial_of
from koikoi.util.errors import KoikoiError
from koikoi.util.messages import all_of, code, msg
from koikoi.util.text import fold

# A worker keeps only so many variants built.
MOST_RULES = 200
Group = frozenset[Part]


@dataclass(frozen=True)
class HouseRule:
    """The `parts` that are taken back together, and the `changes` from `without` to the variant.

    There are several parts where the rest would make no game, or where they mask one another: any
    one of them does the work of all.
    """

    parts: tuple[Part, ...]
    without: Variant
    changes: list[Change]
    is_masked: bool

    @property
    def id(self) -> str:
        return " + ".join(part.id for part in self.parts)

    @property
    def direct_changes(self) -> list[Change]:
        """All but the new tags, which act only through the rules that name them."""
        tags = {fold(part.new_tag) for part in self.parts}
        return [
            change
            for change in self.changes
            if change.key != "cards"
            or change.before != {t: n for t, n in change.after.items() if fold(t) not in tags}
        ]


@dataclass(frozen=True)
class HouseRules:
    """The rules to study, and those that are not studied, by the reason."""

    variant: Variant
    parent: Variant
    rules: list[HouseRule]
    inseparable: list[Part]
    reseating: list[HouseRule]
    surplus: list[HouseRule]


def house_rules(variant: Variant, can_reseat: bool, pause: Callable[[], None]) -> HouseRules:
    """Take each rule back. `can_reseat` says whether the bots can fill a table of another size.

    `pause` is called between steps, so that the caller can stop a long search.
    """
    search = _Search(variant, pause)
    rules, inseparable = search.rules()
    reseating = [r for r in rules if r.without.players != variant.players and not can_reseat]
    rules = [rule for rule in rules if all(rule is not other for other in reseating)]
    studied, surplus = rules[:MOST_RULES], rules[MOST_RULES:]
    return HouseRules(variant, search.own.parent, studied, inseparable, reseating, surplus)


def own_yaku(variant: Variant) -> set[str]:
    """The yaku that a variant's own lines, mods or plugins add to its parent's, or change."""
    loaded = as_loaded(variant)
    own: set[str] = set()
    inherited: set[str] = set()
    for layer in loaded.layers:
        if table := layer.root.children.get("yaku"):
            names = own if loaded.is_own(layer.root.place) else inherited
            names.update(map(fold, table.children))
    if not inherited:
        return set()
    return {name for name in variant.yaku if fold(name) not in inherited - own}


class _Search:
    def __init__(self, variant: Variant, pause: Callable[[], None]) -> None:
        self.own = OwnRules(variant)
        self._variant, self._pause = variant, pause
        self._trial = trial_of(variant)
        self._built, self._changes = cache(self._build), cache(self._compare)

    def rules(self) -> tuple[list[HouseRule], list[Part]]:
        """The rules, and the parts that no group of parts can be taken back with."""
        found = {part: self._with_dependants(part) for part in self.own.parts}
        # New tags that serve only one rule are part of that rule.
        by_rest: dict[Group, Group] = {}
        for group in filter(None, found.values()):
            rest = frozenset(part for part in group if not part.new_tag) or group
            by_rest[rest] = by_rest.get(rest, group) | group
        groups = list(by_rest.values())
        masked: list[Group] = []
        for differs in (self._reads_otherwise, self._plays_otherwise):
            quiet = [group for group in groups if not differs(group)]
            while len(quiet) > 1 and differs(_union(quiet)):
                members = _fewest(quiet, differs)
                quiet = [group for group in quiet if group not in members]
                groups = [*(group for group in groups if group not in members), _union(members)]
                masked.append(groups[-1])
            # A line that only renames, or that repeats the parent, is no rule. A mod always is.
            groups = [g for g in groups if self._reads_otherwise(g) or any(p.layers for p in g)]
        rules = [self._rule(group, group in masked) for group in groups]
        return rules, [part for part, group in found.items() if not group]

    def _with_dependants(self, part: Part) -> Group | None:
        """A part, and the fewest others that must go with it for the rest to make a game."""
        alone = frozenset([part, *self.own.options_for(part)])
        if self._built(alone):
            return alone
        others = [frozenset([other]) for other in self.own.parts if other not in alone]
        if not self._built(alone | _union(others)):
            return None
        return alone | _union(_fewest(others, lambda more: bool(self._built(alone | more))))

    def _build(self, group: Group) -> tuple[Variant, Trial] | None:
        """The variant without some parts, if it loads and can be played."""
        self._pause()
        without = self.own.without(group)
        try:
            return (without, trial_of(without)) if without else None
        except KoikoiError:  # such as a plugin that relies on what was taken back
            return None

    def _compare(self, group: Group) -> list[Change]:
        return differences(built[0], self._variant) if (built := self._built(group)) else []

    def _reads_otherwise(self, group: Group) -> bool:
        return bool(self._changes(group))

    def _plays_otherwise(self, group: Group) -> bool:
        return bool((built := self._built(group)) and built[1] != self._trial)

    def _rule(self, group: Group, is_masked: bool) -> HouseRule:
        built = self._built(group)
        assert built
        in_order = sorted(self.own.parts, key=lambda part: bool(part.new_tag))
        parts = tuple(part for part in in_order if part in group)
        ids = all_of(code(part.id) for part in parts)
        name = msg("{rules} taken back", context="title of a variant", rules=ids)
        without = replace(built[0], name=name)
        return HouseRule(parts, without, self._changes(group), is_masked)


def _union(groups: Iterable[Group]) -> Group:
    return frozenset().union(*groups)


def _fewest(groups: Sequence[Group], holds: Callable[[Group], bool]) -> list[Group]:
    """Of groups whose union `holds`, some of which none can be spared (delta debugging)."""
    kept, size = list(groups), len(groups)
    while True:
        size, before, start = max(size // 2, 1), len(kept), 0
        while start < len(kept):
            rest = kept[:start] + kept[start + size :]
            if rest and holds(_union(rest)):
                kept = rest
            else:
                start += size
        if size == 1 and len(kept) == before:
            return kept
