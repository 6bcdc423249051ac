"""The live preview of a round that is being entered: its questions, and its score so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from koikoi.presentation.scene.builder import round_title
from koikoi.presentation.scene.names import move_words, side_names
from koikoi.presentation.scene.parts import Choice, Outcome, Score
from koikoi.presentation.scene.scores import score_of
from koikoi.rules.result import scoresheet
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.entries import Entry, field_of
from koikoi.scorebook.lineup import check_seats
from koikoi.scorebook.money import money_for
from koikoi.scorebook.plausibility import (
    asks_blank,
    check_possible,
    likely_mistakes,
    likely_mix_ups,
)
from koikoi.scorebook.questions import Question, questions_of
from koikoi.scorebook.round import Round
from koikoi.scorebook.settlement import ImpossibleError, UnansweredError
from koikoi.scorebook.sitting_out import Person, SaleOffer, people_in, sale_offers
from koikoi.scorebook.tally import (
    ENTRY_ERRORS,
    BuyInOffer,
    Tally,
    buy_in_offer,
    fault_in,
    problem_in,
    remarks_on,
    settled_so_far,
)
from koikoi.util.errors import NotationError
from koikoi.util.messages import all_of, as_text, msg


@dataclass(frozen=True)
class SideChange:
    """What a round does to a side's total. `money` is empty if points have no price."""

    name: str
    points: int
    money: str


@dataclass(frozen=True)
class PluginQuestion:
    """A question that a plugin asks during scoring, after `answered` earlier answers."""

    question: str
    choices: tuple[Choice, ...]
    answered: int


@dataclass(frozen=True)
class Draft:
    """An entry in progress. It has an `outcome`, or else the `problem` that prevents one.

    `slips` are warnings of likely mistakes. `unasked` explains why an expected question is absent.
    `fault` is as in `Line`. `people` is empty if everyone plays, and `asks_blank` is a question.
    """

    title: str
    questions: tuple[Question, ...] = ()
    scores: tuple[Score, ...] = ()
    remarks: tuple[str, ...] = ()
    slips: tuple[str, ...] = ()
    unasked: str = ""
    outcome: Outcome | None = None
    problem: str = ""
    fault: str = ""
    asking: PluginQuestion | None = None
    dealer: int | None = None
    people: tuple[Person, ...] = ()
    asks_blank: str = ""
    sales: tuple[SaleOffer, ...] = ()
    buy_ins: tuple[BuyInOffer, ...] = ()
    changes: tuple[SideChange, ...] = ()
    at: str = ""  # the field of the form that the problem is in, if it is in one


def draft_of(variant: Variant, tally: Tally, place: int, entry: Entry) -> Draft:
    """Preview an entry at an index of a match. Raises ImpossibleError if no entry can go there."""
    earlier = tally.deals[:place]
    before, lines = settled_so_far(variant, tally.heading, earlier)
    if before.is_over or any(line.problem for line in lines):
        _, lines = settled_so_far(variant, tally.heading, [*earlier, entry])
        raise ImpossibleError(lines[-1].problem)
    buying = dict.fromkeys(before.broke, variant.starting_points)
    buying |= {one.player: one.points for one in entry.buy_ins}
    offers = tuple(buy_in_offer(before, *offer) for offer in buying.items())
    draft = Draft(round_title(variant, before.opened()), buy_ins=offers)
    try:
        check_seats(variant, tally.players, entry)
    except NotationError as error:
        return _refused(draft, error)
    draft = _with_questions(round := Round(before, entry), draft)
    if draft.problem:
        return draft
    draft = _with_outcome(round, draft)
    if draft.outcome is None:
        return draft
    points = draft.outcome.result.payments
    changes = tuple(
        SideChange(side.name, points[n], money_for(tally.terms.price, points[n]))
        for n, side in enumerate(tally.sides)
    )
    if entry.ending == "stop" and all(asked.key != "calls" for asked in draft.questions):
        unasked = msg("Calls of {call} do not change this score.", call=variant.call)
        draft = replace(draft, unasked=unasked)
    return replace(draft, changes=changes)


def check_complete(round: Round) -> None:
    """Raise ImpossibleError if a loser's pile is in brief, and lacks a count that matters."""
    if round.entry.brief and (problem := _lacking_counts(questions_of(round, round.named))):
        raise ImpossibleError(problem)


def _lacking_counts(questions: Sequence[Question]) -> str:
    names = dict.fromkeys(one.who for one in questions if one.choices and one.chosen is None)
    return msg("it matters what {who} captured", who=all_of(names)) if names else ""


def _with_questions(round: Round, draft: Draft) -> Draft:
    named = round.seated
    try:
        named = round.named
        check_possible(round)
    except ENTRY_ERRORS as error:
        draft = _refused(draft, error)
    # Ask the questions even for a refused round, so that the user can correct it.
    questions = tuple(questions_of(round, named))
    problem = draft.problem
    if unnamed := [asked.who for asked in questions if asked.needs_names]:
        problem = problem or msg(
            "it matters which chaff {who} captured: show them, and tap each", who=all_of(unnamed)
        )
    return replace(
        draft,
        questions=questions,
        problem=problem,
        dealer=round.lineup.dealer,
        people=tuple(people_in(round)),
        asks_blank=msg("Who held the blank card?") if asks_blank(round) else "",
        sales=tuple(sale_offers(round)),
    )


def _with_outcome(round: Round, draft: Draft) -> Draft:
    variant, players, entry = round.variant, round.names, round.named
    try:
        state = round.laid()
        slips = (*likely_mix_ups(round), *likely_mistakes(variant, players, state, entry))
        draft = replace(draft, remarks=remarks_on(round, state), slips=slips)
        lacking = _lacking_counts(draft.questions)
        if (
            entry.ending == "stop"
            and (sheet := scoresheet(rulebook(variant), state, state.seat)).yaku
        ):
            sheet = replace(sheet, payers={}) if lacking else sheet
            sides = side_names(variant, players)
            draft = replace(draft, scores=(score_of(sheet, variant, state.side, sides),))
        outcome = round.settled().outcome
        if lacking:
            return replace(draft, problem=lacking)
        return replace(draft, scores=outcome.scores, outcome=outcome)
    except UnansweredError as asked:
        choices = tuple(Choice(move, move_words(move)) for move in asked.choices)
        asking = PluginQuestion(asked.question, choices, asked.answered)
        return replace(draft, problem=as_text(asked), asking=asking)
    except ENTRY_ERRORS as error:
        return _refused(draft, error)


def _refused(draft: Draft, error: Exception) -> Draft:
    return replace(draft, problem=problem_in(error), fault=fault_in(error), at=field_of(error))
