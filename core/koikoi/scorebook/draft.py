"""The live preview of a round that is being entered: its questions, and its score so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from koikoi.kernel import codes
from koikoi.kernel.state import State
from koikoi.presentation.scene.builder import round_title
from koikoi.presentation.scene.names import move_words, side_names
from koikoi.presentation.scene.parts import Choice, Outcome, Score
from koikoi.presentation.scene.scores import score_of
from koikoi.rules.result import scoresheet
from koikoi.rules.variant import Variant, rulebook
from koikoi.scorebook.entries import Entry
from koikoi.scorebook.piles import with_cards_named
from koikoi.scorebook.plausibility import check_possible, likely_mistakes
from koikoi.scorebook.questions import Question, questions_of
from koikoi.scorebook.settlement import ImpossibleError, UnansweredError, lay_out, settle
from koikoi.scorebook.tally import (
    ENTRY_ERRORS,
    Tally,
    fault_in,
    opened,
    outcome_in,
    problem_in,
    remarks_on,
    settled_so_far,
)
from koikoi.util.messages import all_of, as_text, msg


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
    `fault` is as in `Line`.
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


def draft_of(variant: Variant, tally: Tally, place: int, entry: Entry) -> Draft:
    """Preview an entry at an index of a match. Raises ImpossibleError if no entry can go there."""
    players, earlier = tally.players, tally.deals[:place]
    before, lines = settled_so_far(variant, players, tally.dealer, earlier)
    if before.phase == codes.PHASE_OVER or any(line.problem for line in lines):
        _, lines = settled_so_far(variant, players, tally.dealer, [*earlier, entry])
        raise ImpossibleError(lines[-1].problem)
    state = opened(before)
    draft, named = Draft(round_title(variant, state)), entry
    try:
        named = with_cards_named(variant, state, entry)
        check_possible(variant, players, entry, tally.result_before(place))
    except ENTRY_ERRORS as error:
        draft = _refused(draft, error)
    # Ask the questions even for a refused round, so that the user can correct it.
    questions = tuple(questions_of(variant, players, state, entry, named))
    draft = replace(draft, questions=questions)
    if unnamed := [asked.who for asked in questions if asked.needs_names]:
        problem = msg(
            "it matters which chaff {who} captured: show them, and tap each", who=all_of(unnamed)
        )
        draft = replace(draft, problem=draft.problem or problem)
    if draft.problem:
        return draft
    draft = _with_outcome(variant, players, state, named, draft)
    if draft.outcome and entry.ending == "stop" and all(q.key != "calls" for q in questions):
        unasked = msg("Calls of {call} do not change this score.", call=variant.call)
        return replace(draft, unasked=unasked)
    return draft


def _with_outcome(
    variant: Variant, players: Sequence[str], state: State, entry: Entry, draft: Draft
) -> Draft:
    try:
        lay_out(variant, state, entry)
        slips = tuple(likely_mistakes(variant, players, state, entry))
        draft = replace(draft, remarks=remarks_on(variant, players, state, entry), slips=slips)
        if (
            entry.ending == "stop"
            and (sheet := scoresheet(rulebook(variant), state, state.seat)).yaku
        ):
            sides = side_names(variant, players)
            draft = replace(draft, scores=(score_of(sheet, variant, state.side, sides),))
        settle(variant, players, state, entry)
        outcome, *_ = outcome_in(variant, players, state)
        return replace(draft, scores=outcome.scores, outcome=outcome)
    except UnansweredError as asked:
        choices = tuple(Choice(move, move_words(move)) for move in asked.choices)
        asking = PluginQuestion(asked.question, choices, asked.answered)
        return replace(draft, problem=as_text(asked), asking=asking)
    except ENTRY_ERRORS as error:
        return _refused(draft, error)


def _refused(draft: Draft, error: Exception) -> Draft:
    return replace(draft, problem=problem_in(error), fault=fault_in(error))
