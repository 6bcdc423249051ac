"""Words the scorebook's questions, and sets their limits. `facts` decides which are asked."""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.presentation.scene.builder import counts_of
from koikoi.presentation.scene.names import side_name
from koikoi.presentation.words.phrases import sentence
from koikoi.presentation.words.scoring import RowWords
from koikoi.rules.card_names import card_name, group_name
from koikoi.rules.cards import Card, card_at, cards_in, mask_of
from koikoi.rules.rows import Modifier, Yaku, title_of
from koikoi.rules.tracing import Read
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.facts import Fact, FactFinder, FactKey, value_of, was_played_out
from koikoi.scorebook.piles import tells_chaff_apart
from koikoi.scorebook.plausibility import most_turns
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
    "paid": msg("Points won or lost during play"),
    "score": msg("A fixed score, in place of yaku"),
}


@dataclass(frozen=True)
class Question:
    """One question on the entry form. `key`, `whose` and `id` are as in `Fact`.

    A number starts at `base`, and ranges from `least` to `most`. A ruling whose `most` is 1 is a
    yes or no. The choices are `cards`, or `kinds` with their names. `needs_names` means that plain
    chaff must be named, not counted. The page shows an `is_pile` question in the tray of piles, and
    collapses one that `is_rare`.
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
    is_rare: bool = False


def questions_of(
    variant: Variant, players: Sequence[str], state: State, entry: Entry, named: Entry
) -> list[Question]:
    """The questions for an entry. `state` is the new round; `named` is from `with_cards_named`."""
    finder = FactFinder(variant, players, state, named)
    facts, laid = list(finder.facts), state.copy()
    with contextlib.suppress(*ENTRY_ERRORS):  # the draft reports these
        lay_out(variant, laid, named)
    if any(side.rest for side in entry.sides) and not sample_behaviour(variant).captures_all:
        facts.append(Fact("field"))
    may_pay_in_play = rulebook(variant).act_in_play or state.config.keeps_history
    if finder.misses_turns or (entry.ending != "deal-check" and may_pay_in_play):
        facts += [Fact("paid", side) for side in range(state.config.sides)]
    questions = []
    for fact in dict.fromkeys(facts):
        asked = _question(variant, players, state, laid, named, finder, fact)
        if fact.key == "captured" and entry.sides[side := fact.whose or 0].chaff:
            needs_names = tells_chaff_apart(variant, state, entry, side, finder.tracer)
            asked = replace(asked, needs_names=needs_names)
        questions.append(asked)
    return questions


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
        is_by_seat = fact.key in ("calls", "hands", "hand_sizes")
        who = players[whose] if is_by_seat else side_name(variant, players, whose)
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
        case "calls":
            # Translators: The label of a number: how many times a player called koi-koi, or Go.
            label = msg("Calls of {call}", context="scorebook", call=variant.call)
            return replace(asked, label=label, most=most_turns(variant))
        case "passed_up":
            words: str = msg("What stopping then would have paid. Change it if it was not this.")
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
        case "score":
            counts = all_of(counts_of(variant, state, None))
            # Translators: The counts are counters with their values, such as "Stake 2".
            now = msg("This round has {counts}.", counts=counts) if counts else ""
            words = msg("Enter it as the rule sheet gives it, with any multiplier.")
            return replace(asked, help=paragraph(words, now))
        case "improved":
            return asked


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
