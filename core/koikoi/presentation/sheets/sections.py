"""The sections of a rule sheet: all of a variant's rules but the table of its yaku."""

from koikoi.hooks.rule_text import Passage, TextTable
from koikoi.lint.diff import tags_of
from koikoi.presentation.sheets import dealing, people, playing, settling
from koikoi.presentation.sheets.in_force import InForce
from koikoi.presentation.words.card_sets import some_cards, tags_in_words, whole_set
from koikoi.presentation.words.options import OptionWords
from koikoi.presentation.words.phrases import credited, labelled, sentence, with_full_stop
from koikoi.presentation.words.scoring import counter_in_words
from koikoi.rules.cards import BIT_OF, KINDS, TAG_MASKS
from koikoi.rules.sets import Need
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import any_of, code, msg, paragraph
from koikoi.util.text import fold

_LONGEST_LINE = 500  # past which each of a plugin's rules gets a line of its own


_DEAL = msg("The deal", context="rule sheet")
_PLUGINS = msg("House rules from plugins", context="rule sheet")


def tables_of(rules: InForce) -> dict[str, list[TextTable]]:
    """The tables that follow a section's sentences, by its title."""
    parts = (part for parts in rules.plugin_parts.values() for part in parts)
    tables: dict[str, list[TextTable]] = {
        _DEAL: dealing.paying_tables(rules),
        _PLUGINS: [part for part in parts if isinstance(part, TextTable)],
    }
    return {title: found for title, found in tables.items() if found}


def sections_of(rules: InForce, parent: Variant | None) -> dict[str, list[str]]:
    """The sentences of each section, by its title. Some may have none.

    Call this last, since the plugins' section has whatever found no other place on the sheet.
    """
    calling = msg("Stop or {call}", context="rule sheet", call=rules.variant.call)
    sections: dict[str, list[str]] = {
        msg("The players", context="rule sheet"): dealing.players(rules),
        _DEAL: dealing.the_deal(rules, parent),
        msg("A turn", context="rule sheet"): playing.a_turn(rules),
        calling: playing.calling(rules),
        msg("The score", context="rule sheet"): settling.the_score(rules),
        msg("The match", context="rule sheet"): settling.the_match(rules),
        msg("Special cards", context="rule sheet"): _special_cards(rules),
        _PLUGINS: [],
        msg("Counts to keep", context="rule sheet"): _counters(rules),
        msg("More people than seats", context="rule sheet"): people.sitting_out(rules),
        msg("Customs of this table", context="rule sheet"): list(rules.variant.notes),
    }
    sections[_PLUGINS] = _plugins(rules)
    return {title: list(filter(None, lines)) for title, lines in sections.items()}


def _special_cards(rules: InForce) -> list[str]:
    variant, either_or = rules.variant, rulebook(rules.variant).sets.either_or
    lines, alike = [], dict[tuple[tuple[str, int], ...], list[str]]()
    for card in variant.deck:
        tags = tags_of(card.id, variant)
        printed = {tag: 1 for tag, cards in TAG_MASKS.items() if cards & BIT_OF[card.id]}
        if card.id == either_or:
            line = _either_or(rules, card.id, tags)
            lines.append(rules.told(line, "either_or_card", "either_or_choice"))
        elif tags != printed:
            alike.setdefault(tuple(tags.items()), []).append(card.id)
    for weights, chosen in alike.items():
        cards, kinds = some_cards(chosen, variant.deck), tags_in_words(dict(weights))
        if not weights:
            line = msg("Count {cards} as no kind of card.", cards=cards)
        elif sum(tag in KINDS for tag, _ in weights) > 1:
            line = msg("Count {cards} as {kinds} at the same time.", cards=cards, kinds=kinds)
        else:
            line = msg("Count {cards} as {kinds}.", cards=cards, kinds=kinds)
        lines.append(rules.told(line, "cards"))
    return lines


def _either_or(rules: InForce, card: str, tags: dict[str, int]) -> str:
    readings = rulebook(rules.variant).sets.readings.values()
    others = {tag: weight for tag, weight in tags.items() if tag not in readings}
    is_named = any(card in Need.read(need).of for row in rules.yaku for need in row.needs)
    return paragraph(
        msg(
            "Count {card} as {kinds}, only one at a time: {choice}.",
            card=whole_set(card),
            kinds=any_of(tags_in_words({kind: tags[kind]}) for kind in readings),
            choice=rules.words["either_or_choice"],
        ),
        msg("It always counts as {tags}.", tags=tags_in_words(others)) if others else "",
        msg("It serves any yaku that names it, either way.") if is_named else "",
    )


def _counters(rules: InForce) -> list[str]:
    stale = {name for use in rules.plugins.values() for name in use.stale_counters()}
    unused = {name for plugin in rules.idle_plugins for name in rules.plugins[plugin].counters()}
    lines = []
    for row in rules.variant.counters.values():
        if row.shown and row.id not in unused:
            kept = with_full_stop(counter_in_words(row, rules.words.side))
            about = "" if fold(row.id) in stale else row.description
            line = labelled(row.title, paragraph(kept, about))
            lines.append(rules.told(line, "counters", f"counters.{row.id}"))
    return lines


def _plugins(rules: InForce) -> list[str]:
    variant, lines = rules.variant, list[str]()
    for name, given in rules.plugin_parts.items():
        use = rules.plugins[name]
        passages = (one for one in given if isinstance(one, Passage) and one not in rules.placed)
        parts = [passage.text for passage in passages if passage.text]
        if "koikoi_rule_text" not in use.plugin.hooks:  # docstrings cannot state the options
            if not (parts or use.has_stale_summary):
                parts = [msg("See the description of the plugin {plugin}.", plugin=code(name))]
            if in_force := OptionWords(variant, name).in_force(but=use.stale_options()):
                parts.append(paragraph(*map(sentence, in_force)))
        if not parts:
            continue
        parts[0] = credited(code(name), parts[0])
        lines += parts if sum(map(len, parts)) > _LONGEST_LINE else [paragraph(*parts)]
    if lines and not rules.cuts_by_month:  # a plugin's rule may go by the order, as a run does
        lines[-1] = rules.with_month_order(lines[-1])
    return lines
