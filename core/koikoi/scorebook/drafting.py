"""What to ask of a round that is being entered, and what it comes to so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from koikoi.cards import Card, card_at, cards_in, mask_of
from koikoi.errors import NotationError
from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.rules.result import scoresheet
from koikoi.rules.rows import title_of
from koikoi.rules.variant import Variant, rulebook
from koikoi.scene.describing import round_title
from koikoi.scene.names import card_title, move_words, side_name
from koikoi.scene.parts import Choice, Outcome, Score
from koikoi.scene.scores import score_of
from koikoi.scene.unsaid import formula_steps, scoring_values
from koikoi.scorebook.chaff import plain_chaff, with_chaff_named
from koikoi.scorebook.entries import Entry, ending_checks, winner_choices
from koikoi.scorebook.facts import Fact, FactKey, cards_read, telling_facts, usual_changes, value_of
from koikoi.scorebook.settling import (
    ImpossibleError,
    UnansweredError,
    lay_out,
    pays_by_cards,
    settle,
)
from koikoi.scorebook.tallying import (
    REFUSALS,
    Tally,
    opened,
    outcome_in,
    problem_in,
    remarks_on,
    settled_so_far,
)
from koikoi.words.rows import RowWords, sentence

_LABELS: dict[FactKey, str] = {
    "captured": "Captured cards",
    "shown": "Cards shown",
    "field": "Left on the field",
    "dealt_to_field": "Dealt to the field",
    "calls": "Koi-koi calls",
    "improved": "Gained points after the last call",
    "cards_left": "Cards still in hand",
    "paid": "Points won or lost during play",
    "score": "A fixed score, in place of yaku",
}


@dataclass(frozen=True)
class CheckChoice:
    """A deal check that can end a deal, its rule in words, and what `winner` may be beside it."""

    id: str
    title: str
    rule: str
    winners: tuple[int | None, ...]


@dataclass(frozen=True)
class Form:
    """What is the same for every round under some rules."""

    title: str
    players: int
    teams: bool
    checks: tuple[CheckChoice, ...]
    plugins_may_end: bool
    plain_chaff: tuple[Card, ...]
    reads_whole_pile: bool  # or else only the cards of its yaku


@dataclass(frozen=True)
class Question:
    """A fact to ask for. `key`, `whose` and `id` are as in `Fact`.

    A number is shown with `base` added. `cards` or `kinds` are what there is to choose from. With
    `needs_names`, it matters which the pile's plain chaff are. One that `is_rare` is folded away.
    """

    key: FactKey
    whose: int | None
    id: str
    label: str
    who: str
    base: int = 0
    cards: tuple[Card, ...] = ()
    kinds: tuple[str, ...] = ()
    needs_names: bool = False
    is_rare: bool = False


@dataclass(frozen=True)
class Asking:
    """A plugin's question, which follows `answered` of the entry's answers."""

    question: str
    choices: tuple[Choice, ...]
    answered: int


@dataclass(frozen=True)
class Draft:
    """An entry under way. It has an `outcome`, or else the `problem` that keeps it from one."""

    title: str
    questions: tuple[Question, ...]
    scores: tuple[Score, ...] = ()
    remarks: tuple[str, ...] = ()
    outcome: Outcome | None = None
    problem: str = ""
    asking: Asking | None = None


def form_of(variant: Variant) -> Form:
    words = RowWords(variant)
    checks = tuple(
        CheckChoice(
            c.id, title_of(c), sentence(words.deal_check(c)), (*winner_choices(variant, c),)
        )
        for c in ending_checks(variant)
    )
    may_end, plain = bool(rulebook(variant).act_in_play), cards_in(plain_chaff(variant))
    is_whole = any(map(callable, scoring_values(variant))) or any(
        step.op == codes.OP_CAPTURED for step in formula_steps(variant)
    )
    return Form(variant.name, variant.players, variant.teams, checks, may_end, plain, is_whole)


def draft_of(variant: Variant, tally: Tally, place: int, entry: Entry) -> Draft:
    """An entry as it would stand at a place of a match. Raises ImpossibleError if none could."""
    players = tally.players
    before, lines = settled_so_far(variant, players, tally.dealer, tally.entries[:place])
    if before.phase == codes.PHASE_OVER or any(line.problem for line in lines):
        *_, line = settled_so_far(variant, players, tally.dealer, [*tally.entries[:place], entry])[
            1
        ]
        raise ImpossibleError(line.problem)
    state = opened(before)
    draft = Draft(round_title(variant, state), ())
    try:
        named, piles = with_chaff_named(variant, state, entry)
    except NotationError as error:
        named, piles, draft = entry, {}, replace(draft, problem=str(error))
    unsure = {side for side, pile in piles.items() if pile.telling_guesses()}
    questions = tuple(
        _question(variant, players, state, entry, fact, unsure)
        for fact in dict.fromkeys(_facts(variant, players, state, named))
    )
    draft = replace(draft, questions=questions)
    return draft if draft.problem else _with_outcome(variant, players, state, named, draft)


def _with_outcome(
    variant: Variant, players: Sequence[str], state: State, entry: Entry, draft: Draft
) -> Draft:
    try:
        lay_out(variant, state, entry)
        draft = replace(draft, remarks=remarks_on(variant, players, state, entry))
        if (
            entry.ending == "stop"
            and (sheet := scoresheet(rulebook(variant), state, state.seat)).yaku
        ):
            name = side_name(variant, players, state.side)
            draft = replace(draft, scores=(score_of(sheet, variant, name, players),))
        settle(variant, players, state, entry)
        outcome, _ = outcome_in(variant, players, state)
        return replace(draft, scores=outcome.scores, outcome=outcome)
    except UnansweredError as asked:
        choices = tuple(Choice(move, move_words(move)) for move in asked.choices)
        asking = Asking(asked.question, choices, asked.answered)
        return replace(draft, problem=str(asked), asking=asking)
    except REFUSALS as error:
        return replace(draft, problem=problem_in(error))


def _facts(variant: Variant, players: Sequence[str], state: State, entry: Entry) -> Iterator[Fact]:
    if entry.ending == "check":
        if pays_by_cards(variant, entry):
            yield Fact("shown")
    elif entry.winner is not None:
        if entry.ending == "plugin":
            yield Fact("score")
        if entry.score is None or entry.sides[state.tables.side_of[entry.winner]].captured:
            yield Fact("captured", state.tables.side_of[entry.winner])
    yield from telling_facts(variant, players, state, entry)
    is_payable = rulebook(variant).act_in_play or state.tables.keeps_history
    if entry.ending != "check" and (is_payable or any(side.paid for side in entry.sides)):
        yield from (Fact("paid", side) for side in range(state.tables.sides))


def _question(
    variant: Variant,
    players: Sequence[str],
    state: State,
    entry: Entry,
    fact: Fact,
    unsure: set[int],
) -> Question:
    book, deck = rulebook(variant), tuple(variant.deck)
    who = "" if fact.whose is None else side_name(variant, players, fact.whose)
    asked = Question(*fact, _LABELS.get(fact.key, ""), who)
    is_unusual = not value_of(entry, fact) and fact.id not in usual_changes(variant)
    match fact.key:
        case "captured" | "shown":
            return replace(asked, cards=deck, needs_names=fact.whose in unsure)
        case "field" | "dealt_to_field":
            offered = cards_read(variant, fact.key) | mask_of(value_of(entry, fact))
            return replace(asked, cards=cards_in(offered))
        case "calls":
            return replace(asked, who=players[fact.whose or 0])
        case "cards_left":
            return replace(asked, who=players[entry.winner or 0])
        case "counted_as":
            label = f"The {card_title(card_at(state.tables.either_or_card)).lower()} counts as"
            return replace(asked, label=label, kinds=(*book.sets.readings.values(),))
        case "counters":
            row = variant.counters[fact.id]
            base = state.counters[book.counters.place(fact.id, fact.whose or 0)]
            is_rare = is_unusual and row.lasts == "match"
            return replace(asked, label=row.title, base=base, is_rare=is_rare)
        case "paid":
            return replace(asked, is_rare=is_unusual)
        case "improved" | "score":
            return asked
