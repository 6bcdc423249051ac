"""The fixed parts of the entry form under a variant: its endings, deal checks and cards."""

from dataclasses import dataclass

from koikoi.presentation.words.phrases import sentence
from koikoi.presentation.words.scoring import RowWords
from koikoi.presentation.words.seating import Seating, seating_of
from koikoi.rules.cards import Card, cards_in
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.rules.variant_queries import card_value, has_stops
from koikoi.scorebook.brief_piles import cuts_of
from koikoi.scorebook.entries import MOST_PEOPLE, ending_checks, winner_choices
from koikoi.scorebook.facts import scores_every_pile
from koikoi.scorebook.lineup import has_sitting_out_rules
from koikoi.scorebook.piles import plain_chaff
from koikoi.scorebook.plugin_endings import PluginEnding, plugin_endings
from koikoi.scorebook.sampled_behaviour import sample_behaviour


@dataclass(frozen=True)
class CheckChoice:
    """A deal check that can end a deal, its rule in words, and the allowed values of `winner`."""

    id: str
    title: str
    rule: str
    winners: tuple[int | None, ...]


@dataclass(frozen=True)
class Form:
    """What a page needs in order to start an entry, and to lay out its cards."""

    title: str
    seating: Seating
    eleventh_month: str
    has_stops: bool
    last_pile_follows: bool  # the last pile is whatever the others did not capture
    checks: tuple[CheckChoice, ...]
    plugins_may_end: bool
    plugin_endings: tuple[PluginEnding, ...]
    lasting_counters: tuple[str, ...]  # the ids of the counters that carry over between rounds
    plain_chaff: tuple[Card, ...]
    chaff_value: int | None  # the value of a plain chaff, if cards have values
    offers_brief: bool  # whether a few counts can stand for a loser's pile
    has_sitting_out_rules: bool
    declares: bool  # whether any deal check pays, and lets play go on


def form_of(variant: Variant) -> Form:
    book, words = rulebook(variant), RowWords(variant)
    checks = tuple(
        CheckChoice(
            c.id,
            title_of(c),
            sentence(words.deal_check(c)),
            (*winner_choices(variant, c, MOST_PEOPLE),),
        )
        for c in ending_checks(variant)
    )
    plain, has_values = cards_in(plain_chaff(variant)), book.config.values_cards
    chaff_value = card_value(variant, plain[0]) if plain else 0
    return Form(
        title=variant.name,
        seating=seating_of(variant),
        eleventh_month=variant.eleventh_month,
        has_stops=has_stops(variant),
        last_pile_follows=scores_every_pile(variant) and sample_behaviour(variant).empties_stock,
        checks=checks,
        plugins_may_end=bool(book.act_in_play),
        plugin_endings=plugin_endings(variant),
        lasting_counters=tuple(row.id for row in book.counters.rows if row.lasts == "match"),
        plain_chaff=plain,
        chaff_value=chaff_value if has_values else None,
        offers_brief=bool(cuts_of(variant)),
        has_sitting_out_rules=has_sitting_out_rules(variant),
        declares=book.config.checks_pay,
    )
