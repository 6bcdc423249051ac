"""Words the scorebook's questions, and sets their limits. `facts` decides which are asked."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import get_args

from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.presentation.scene.builder import counts_of
from koikoi.presentation.scene.names import side_name
from koikoi.presentation.scene.scores import SCORE
from koikoi.presentation.words.phrases import labelled, sentence
from koikoi.presentation.words.scoring import RowWords
from koikoi.rules.card_names import card_name, group_name
from koikoi.rules.cards import KINDS, Card, card_at, cards_in, mask_of
from koikoi.rules.rows import Modifier, Yaku, title_of
from koikoi.rules.tracing import Read
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook import brief_piles
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.facts import OF_SEATS, Fact, FactFinder, FactKey, value_of, was_played_out
from koikoi.scorebook.piles import needs_whole_pile, tells_chaff_apart
from koikoi.scorebook.plausibility import most_turns
from koikoi.scorebook.plugin_endings import plugin_endings
from koikoi.scorebook.round import Round
from koikoi.scorebook.sampled_behaviour import sample_behaviour
from koikoi.scorebook.settlement import lay_out
from koikoi.scorebook.tally import ENTRY_ERRORS
from koikoi.util.messages import all_of, code, msg, paragraph

_LABELS: dict[FactKey, str] = {
    "captured": msg("Captured cards"),
    "shown": msg("Cards shown"),
    "field": msg("Left on the field"),
    "dealt_to_field": msg("Dealt to the field"),
    "improved": msg("Gained points after the last call"),
    "passed_up": msg("Score passed up at the last call"),
    "cards_left": msg("Cards still in hand"),
    "hand_sizes": msg("Cards still in hand"),
    "hands": msg("The cards in the hand"),
    "stock": msg("Cards left in the stock"),
    "dealt_hands": msg("The hand that was dealt"),
    "owes": msg("Pays", context="the label of a loser's amount"),
    "paid": msg("Points won or lost during play"),
    "score": msg("A fixed score, in place of yaku"),
}


@dataclass(frozen=True)
class Option:
    value: int
    label: str


@dataclass(frozen=True)
class Question:
    """One question on the entry form. `key`, `whose` and `id` are as in `Fact`.

    A number starts at `base`, and ranges from `least` to `most`. A ruling whose `most` is 1 is a
    yes or no. The choices are `cards`, or `kinds` with their names. `needs_names` means that plain
    chaff must be named, not counted. The page shows an `is_pile` question in the tray of piles, and
    collapses one that `is_rare`. Unless a pile `is_whole`, only the cards that score are needed.
    Of some `choices`, the one at the index `chosen` is taken so far.
    """

    key: FactKey
    whose: int | None
    id: str
    label: str
    who: str
    help: str = ""
    base: int = 0
    least: int = 0
    most: int = codes.MAX_VALUE
    cards: tuple[Card, ...] = ()
    kinds: tuple[tuple[str, str], ...] = ()
    needs_names: bool = False
    is_pile: bool = False
    is_whole: bool = False
    is_rare: bool = False
    choices: tuple[Option, ...] = ()
    chosen: int | None = None


def questions_of(round: Round, named: Entry) -> list[Question]:
    """The questions for a round, by player. `named` is its `named`, as far as that can be had."""
    variant, players, state, entry = round.variant, round.names, round.opened(), round.seated
    finder = FactFinder(variant, players, state, named, round.needs_factor)
    facts, laid = list(finder.facts), state.copy()
    with contextlib.suppress(*ENTRY_ERRORS):  # the draft reports these
        lay_out(variant, laid, named)
    if any(side.rest for side in entry.sides) and not sample_behaviour(variant).captures_all:
        facts.append(Fact("field"))
    may_pay_in_play = rulebook(variant).act_in_play or state.config.keeps_history
    if finder.misses_turns or (entry.ending != "deal-check" and may_pay_in_play):
        facts += [Fact("paid", side) for side in range(state.config.sides)]
    questions: list[Question] = []
    for side in filter(finder.only_counts, brief_piles.brief_sides(variant, named)):
        facts = [fact for fact in facts if fact != Fact("captured", side)]
        questions += _of_brief_pile(variant, side_name(variant, players, side), laid, named, side)
    for fact in dict.fromkeys(facts):
        asked = _question(variant, players, state, laid, named, finder, fact)
        if fact.key == "captured" and entry.sides[side := fact.whose or 0].chaff:
            needs_names = tells_chaff_apart(variant, state, entry, side, finder.tracer)
            asked = replace(asked, needs_names=needs_names)
        if fact.key == "captured":
            is_losers = Fact("captured", fact.whose) not in finder.sure
            is_whole = is_losers or needs_whole_pile(variant, fact.whose or 0, finder.tracer)
            asked = replace(asked, is_whole=is_whole)
        questions.append(asked)
    playing, order = round.lineup.playing, get_args(FactKey).index
    return [
        asked if asked.whose is None else replace(asked, whose=playing[asked.whose])
        for asked in sorted(questions, key=lambda asked: order(asked.key))
    ]


def _of_brief_pile(
    variant: Variant, who: str, laid: State, entry: Entry, side: int
) -> Iterator[Question]:
    """Ask for each count of a loser's pile that could change what they pay."""
    for name, starts, answer in brief_piles.counts_that_matter(variant, laid, entry, side):
        cuts, words = brief_piles.cuts_of(variant)[name], RowWords(variant)
        ends = dict(pairwise(cuts))
        rules = [
            labelled(title_of(row), sentence(words.modifier(row)))
            for row in brief_piles.modifiers_counting(variant, name)
        ]
        card = laid.config.either_or_card
        if name in KINDS and card & rulebook(variant).sets.mask(name) & ~laid.captured[laid.side]:
            either_or = card_name(card_at(card).id)
            rules.append(msg("Count the {card} in the way that pays less.", card=either_or))
        # Translators: The label of a count. The kind is a kind of card, such as "chaff".
        label = msg("The loser's {kind} count", kind=group_name(name))
        yield Question(
            "holds",
            side,
            name,
            label if name != "any" else msg("Cards captured by the loser"),
            who,
            paragraph(*rules),
            choices=tuple(Option(start, _range(start, ends.get(start))) for start in starts),
            chosen=starts.index(answer) if answer in starts else None,
        )


def _range(start: int, end: int | None) -> str:
    """The counts from `start`, and under `end`."""
    if end is None:
        return msg("{n} or more", context="a count of cards", n=start)
    if end > start + 1:
        return msg("{least} to {most}", context="a count of cards", least=start, most=end - 1)
    return str(start) if start else msg("None", context="a count of cards")


def _question(
    variant: Variant,
    players: Sequence[str],
    state: State,
    laid: State,
    entry: Entry,
    finder: FactFinder,
    fact: Fact,
) -> Question:
    """Word one fact. `laid` is the laid-out round, which supplies the default answers."""
    book, deck = rulebook(variant), tuple(variant.deck)
    who, whose = "", fact.whose or 0
    if fact.whose is not None:
        who = players[whose] if fact.key in OF_SEATS else side_name(variant, players, whose)
    asked = Question(*fact, _LABELS.get(fact.key, ""), who)
    match fact.key:
        case "captured" | "shown":
            return replace(asked, cards=deck, is_pile=fact.key == "captured")
        case "field" if was_played_out(variant, entry):
            is_rare = sample_behaviour(variant).captures_all and not entry.field
            return replace(
                asked, label=msg("Left over"), cards=deck, is_pile=not is_rare, is_rare=is_rare
            )
        case "field" | "dealt_to_field" | "hands":
            offered = finder.cards_read(fact) | mask_of(value_of(entry, fact) or ())
            return replace(asked, cards=cards_in(offered))
        case "dealt_hands":
            words: str = msg("Only for a hand that was shown, and pays: tap all its cards.")
            return replace(asked, help=words, cards=deck, most=variant.hand_size)
        case "owes":
            return replace(asked, base=entry.score or 0, least=-codes.MAX_VALUE)
        case "calls":
            # Translators: The label of a number: how many times a player called koi-koi, or Go.
            label = msg("Calls of {call}", context="scorebook", call=variant.call)
            return replace(asked, label=label, most=most_turns(variant))
        case "passed_up":
            words = msg("What stopping then would have paid. Change it if it was not this.")
            return replace(asked, help=words, base=laid.passed_up[whose])
        case "hand_sizes":
            return replace(asked, base=laid.cards_left[whose], most=len(deck))
        case "stock":
            words = msg("Count the cards that were still face down when the round ended.")
            return replace(asked, help=words, base=laid.unlisted_stock, most=len(deck))
        case "rulings":
            guess = finder.tracer.guesses.get(Read("rulings", whose, fact.id), 0)
            return _ruling(variant, replace(asked, base=guess))
        case "cards_left":
            return replace(asked, who=players[entry.winner or 0], most=len(deck))
        case "counted_as":
            card = card_name(card_at(state.config.either_or_card).id)
            kinds = tuple((kind, group_name(kind)) for kind in book.sets.readings.values())
            # Translators: The label of a choice between kinds of card.
            return replace(asked, label=msg("The {card} counts as", card=card), kinds=kinds)
        case "counters":
            row = variant.counters[fact.id]
            is_usual = value_of(entry, fact) or fact.id in sample_behaviour(variant).changed_in_play
            return replace(
                asked,
                label=row.title,
                help=row.description,
                base=state.counters[book.counters.place(fact.id, fact.whose or 0)],
                least=-codes.MAX_VALUE if row.least is None else row.least,
                is_rare=not is_usual and row.lasts == "match",
            )
        case "paid":
            is_usual = (
                any(side.paid for side in entry.sides) or sample_behaviour(variant).pays_in_play
            )
            words = msg("Such as a bonus that was paid at once. Whoever paid has a minus.")
            if finder.misses_turns:
                is_usual = True
                more = msg("A rule looks back at the turns, so enter here what that changes.")
                words = paragraph(words, more)
            return replace(asked, help=words, least=-codes.MAX_VALUE, is_rare=not is_usual)
        case "score" if entry.ending == "counted":
            label = (
                msg("Each loser pays")
                if variant.payment != "bank" and state.config.sides > 2
                else SCORE
            )
            words = msg(
                "The final score, with every multiplier and any handicap. Nothing is added."
            )
            return replace(asked, label=label, help=paragraph(words, _counts_now(variant, state)))
        case "score":
            words = msg("Enter it as the rule sheet gives it, with any multiplier.")
            if common := [row for row in variant.modifiers.values() if row.applies_to != "yaku"]:
                names = all_of(map(title_of, common))
                words = paragraph(
                    words, msg("Leave out {rules}, which the scorebook applies.", rules=names)
                )
            endings = plugin_endings(variant)
            is_rare = (
                bool(endings) and entry.score is None and not any(one.is_fixed for one in endings)
            )
            return replace(
                asked, help=paragraph(words, _counts_now(variant, state)), is_rare=is_rare
            )
        case "improved" | "holds":
            return asked


def _counts_now(variant: Variant, state: State) -> str:
    counts = all_of(
        count
        for count in counts_of(variant, state, None)
        if variant.counters[count.id].lasts == "match"
    )
    # Translators: The counts are counters with their values, such as "Stake 2".
    return msg("This round has {counts}.", counts=counts) if counts else ""


def _ruling(variant: Variant, asked: Question) -> Question:
    """Ask the players to decide a plugin's rule that depends on the history of turns."""
    section, _, rest = asked.id.partition(".")
    row_id, _, key = rest.rpartition(".")
    rows: dict[str, Mapping[str, Yaku | Modifier]] = {
        "yaku": variant.yaku,
        "modifiers": variant.modifiers,
    }
    row, words = rows.get(section, {}).get(row_id), RowWords(variant)
    if row is None:  # the plugin has changed since this was entered
        return replace(asked, label=code(asked.id), least=-codes.MAX_VALUE)
    rule = sentence(words.yaku(row) if isinstance(row, Yaku) else words.modifier(row))
    if key == "when":
        # Translators: The label of a yes or no, about a yaku or a modifier.
        return replace(asked, label=msg("{rule} applies", rule=title_of(row)), help=rule, most=1)
    # Translators: The label of a number, about a yaku or a modifier.
    label = msg("{rule} is worth", rule=title_of(row))
    if key == "times":
        label = msg("{rule} multiplies by", rule=title_of(row))
    return replace(asked, label=label, help=rule, least=-codes.MAX_VALUE)
