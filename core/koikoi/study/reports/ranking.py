"""Answers "Which house rules matter?" in sentences."""

from collections.abc import Iterator, Sequence

from koikoi.lint.diff import Change
from koikoi.loader.layers.merged_row import TABLES
from koikoi.loader.own_rules import Part
from koikoi.presentation.sheets.differences import change_in_words
from koikoi.presentation.words.phrases import labelled, sentence, with_full_stop
from koikoi.rules.plugin_code import rule_name
from koikoi.rules.rows import title_of
from koikoi.study.findings import Advice, Study, figures_of
from koikoi.study.house_rules import MOST_RULES, HouseRule, HouseRules
from koikoi.study.reports.answers import at_work, trend, trend_words
from koikoi.study.reports.rule_effects import CLEAR, NEVER, SLIGHT, TOO_FEW, Effect
from koikoi.study.reports.wording import number
from koikoi.util.messages import all_of, code, joined, listed, msg, paragraph

_MOST_LISTED, _MOST_LINES = 3, 8
_TOLD_HOW_OFTEN = ("yaku_rates", "modifier_rates", "cap_rate", "knockout_rate", "target_rate")
_ONLY_SLIGHTLY: str = msg("Changes the game only slightly")
_SEMICOLON = msg("; ", context="between options")


def ranking(study: Study, house: HouseRules, effects: Sequence[Effect]) -> Advice:
    """The rules that clearly change the game, in order, and then what is known of the others."""
    clear = [effect for effect in effects if effect.verdict == CLEAR]
    slight = [effect for effect in clear if max(effect.sizes.values()) < SLIGHT]
    is_long = len(slight) > _MOST_LINES
    ranked = [_ranked(study, house, e) for e in (clear[: -len(slight)] if is_long else clear)]
    others = {_ONLY_SLIGHTLY: [_name(effect.rule, house) for effect in slight if is_long]}
    for effect in effects:
        if effect.verdict != CLEAR:
            others.setdefault(_finding(effect), []).append(_name(effect.rule, house))
    others |= _not_studied(house)
    notes = [*_unranked(others), *_groups(house)]
    method = _method(house, study.results[0].matches, bool(ranked)) if effects else ""
    if not (effects or notes):
        notes.append(
            msg(
                "{variant} has no house rules to take back: it plays just as {parent} does.",
                variant=house.variant.name,
                parent=house.parent.name,
            )
            if house.variant.name != house.parent.name
            else msg("{variant} has no house rules to take back.", variant=house.variant.name)
        )
    return Advice(msg("Which house rules matter?"), ranked, ranked=True, notes=notes, method=method)


def _unranked(by_finding: dict[str, list[str]]) -> Iterator[str]:
    """A line for each rule, or one line for many that have the same finding."""
    for finding, rules in by_finding.items():
        if len(rules) > _MOST_LINES:
            yield with_full_stop(labelled(finding, joined(rules, _SEMICOLON)))
        else:
            yield from (paragraph(sentence(rule), with_full_stop(finding)) for rule in rules)


def _ranked(study: Study, house: HouseRules, effect: Effect) -> str:
    base, without = study.results[0], effect.findings
    figures = {figure.key: figure for figure in figures_of(study)}
    words, trends = trend_words(study, base, without), []
    noticed = [key for key, size in effect.sizes.items() if size >= SLIGHT]
    for key in noticed[:_MOST_LISTED] or list(effect.sizes)[:1]:
        now, before = base.figures[key].mean, without.figures[key].mean
        shown = number(now, figures[key]), number(before, figures[key])
        if shown[0] != shown[1]:
            trends.append(trend(words[key][now > before], *shown))
    counted = [f for f in effect.counts if 0 not in f.absent_from and f.key in base.figures]
    is_told = len(counted) == 1 and counted[0].key.startswith(_TOLD_HOW_OFTEN)
    how_often = at_work(study, base, counted[0]) if is_told else ""
    said = trends if noticed else [with_full_stop(_ONLY_SLIGHTLY), *trends]
    return paragraph(sentence(_name(effect.rule, house)), *said, how_often)


def _finding(effect: Effect) -> str:
    """What is known of a rule that made no clear change."""
    n = effect.findings.matches
    if effect.verdict == TOO_FEW:
        # Translators: This and those like it stand as a sentence after one rule, or as a label
        # before a list of many.
        return msg("Too few matches to tell", context="of a house rule")
    if effect.verdict != NEVER:
        return msg("Came up, but made no clear change to payments, pace or fairness")
    if not effect.rule.changes:
        return msg("No effect, since the rules are the same without it")
    if effect.why_idle:
        return msg("Never came up ({why})", why=effect.why_idle)
    if not effect.counts:
        return msg(
            "Never came up in a way that changed the result, in {n:,} match",
            "Never came up in a way that changed the result, in {n:,} matches",
            n=n,
        )
    if effect.plays_alike and all(change.key != "yaku" for change in effect.rule.changes):
        return msg("Never came up in {n:,} match", "Never came up in {n:,} matches", n=n)
    return msg(
        "Never came up in a winning hand, in {n:,} match",
        "Never came up in a winning hand, in {n:,} matches",
        n=n,
    )


def _not_studied(house: HouseRules) -> dict[str, list[str]]:
    return {
        msg("Not studied, since the rest makes no game without it"): [
            _with_place(code(part.id), [part]) for part in house.inseparable
        ],
        msg("Not studied, since another number of players needs the same bot in every seat"): [
            _name(rule, house) for rule in house.reseating
        ],
        msg("Not studied, since the limit is {n} rules", n=MOST_RULES): [
            _name(rule, house) for rule in house.surplus
        ],
    }


def _groups(house: HouseRules) -> Iterator[str]:
    for rule in house.rules:
        ids = all_of(code(part.id) for part in rule.parts)
        if rule.is_masked:
            yield msg("{rules} were taken back together, since either hides the other.", rules=ids)
        elif sum(not part.new_tag for part in rule.parts) > 1:
            yield msg("{rules} were taken back together, since one needs the other.", rules=ids)


def _method(house: HouseRules, matches: int, has_ranking: bool) -> str:
    how = msg(
        "Each rule that differs from {parent} was taken back in turn, for the same {n:,} match.",
        "Each rule that differs from {parent} was taken back in turn, for the same {n:,} matches.",
        parent=house.parent.name,
        n=matches,
    )
    order = msg('The largest change comes first, and "from" gives the figure without that rule.')
    return paragraph(how, order if has_ranking else "")


def _name(rule: HouseRule, house: HouseRules) -> str:
    """A rule in the words of `diff`, with where it is written."""
    changes = [change for change in rule.direct_changes if change.key != "counters"]
    # Leave out what only follows from the rule, such as the rows that a plugin brings with it.
    written = {path[0] for part in rule.parts for _, path in part.lines}
    written |= {key for part in rule.parts for layer in part.layers for key in layer.root.children}
    changes = [change for change in changes if change.key in written] or changes
    lines = list(dict.fromkeys(_in_words(change, rule, house) for change in changes))
    lines += [msg("the tag {tag}", tag=code(part.new_tag)) for part in rule.parts if part.new_tag]
    words: str = listed(lines[:_MOST_LISTED])
    if (more := len(lines) - _MOST_LISTED) > 0:
        words = msg("{changes} and {n} more", context="of a house rule", changes=words, n=more)
    if mods := [code(part.id) for part in rule.parts if part.layers]:
        mod = msg("The mod {names}", "The mods {names}", names=all_of(mods), n=len(mods))
        words = msg("{mod} [{changes}]", mod=mod, changes=words) if lines else mod
    return _with_place(words, rule.parts)


def _in_words(change: Change, rule: HouseRule, house: HouseRules) -> str:
    """A row or a plugin that comes or goes is only named. A new modifier's name says too little."""
    is_whole = change.key in (*TABLES, "plugins") and change.subject and not change.aspect
    if not is_whole or (change.key == "modifiers" and change.after):
        return change_in_words(change, rule.without, house.variant, "→")
    if change.key == "plugins":
        name: str = msg("Plugin {plugin}", plugin=rule_name(change.subject))
    else:
        name = title_of(change.after or change.before)
    if change.after is None:
        return labelled(name, msg("not played", context="a rule"))
    return labelled(name, msg("added", context="a rule"))


def _with_place(words: str, parts: Sequence[Part]) -> str:
    places: list[str] = []
    for place in (part.place for part in parts):
        if place.source.name in ("--mod", "--set"):
            places.append(code(place.source.name))
        elif place.line:
            places.append(msg("line {n}", context="where a house rule is written", n=place.line))
    if not places:
        return words
    return msg("{rule} ({place})", rule=words, place=listed(dict.fromkeys(places)))
