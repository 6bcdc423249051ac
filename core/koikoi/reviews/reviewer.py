"""Reviews a record in short steps, which may run in any order and in any process."""

import hashlib
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from koikoi.game.bots.evaluation import ROUNDS_AHEAD, Evaluator
from koikoi.game.bots.search import usual_playouts
from koikoi.game.match import checked_seat
from koikoi.game.record import Record, people_of
from koikoi.game.referee import Referee
from koikoi.game.replay import replay_to_end, steps
from koikoi.kernel import codes, kernel_mode
from koikoi.kernel.playouts.forecasts import chances_after_move, chances_between_deals
from koikoi.kernel.playouts.planning import Planner
from koikoi.kernel.playouts.weights import WEIGHTS
from koikoi.kernel.state import State
from koikoi.presentation.scene.builder import checked_language
from koikoi.presentation.scene.names import move_words, seat_names, side_names, within_sentences
from koikoi.reviews.judging import judge_move
from koikoi.reviews.parts import Chance, Luck, Review, ReviewedMove, SeatReview
from koikoi.reviews.reasons import Comparison
from koikoi.reviews.wording import cost_in_words, headline, luck_in_words
from koikoi.rules.moves import Move, legal_moves, moves_of
from koikoi.rules.variant import rulebook
from koikoi.util.errors import ArgumentError, KoikoiError
from koikoi.util.languages import ENGLISH
from koikoi.util.messages import localized, msg

# A fixed seed makes a review the same each time. The match's own seed would give its deals away.
DEFAULT_SEED = 0
# Picking the best move gets the search bot's playouts. Where plugins run, that bot takes several
# times as long over a move, which is too long for all the moves of a match.
_PLUGINS_CUT = 2
# The interpreted kernel is so much slower that it gets this many times fewer playouts.
_INTERPRETED_CUT, _FEWEST_PLAYOUTS = 100, 64
# The risk of a call is always given, so it needs enough worlds to mean something.
_WORLDS_FOR_RISK = 100
# A chance to win is a share of this many matches, as far as the budget allows.
_FEWEST_MATCHES, _MOST_MATCHES = 40, 1000
# In a finished match of so few deals, the chance is also given after each move.
_SHORT_MATCH = 4
_COSTLIEST = 3


class Place(NamedTuple):
    """A move of a record, or with `move` None the end of a deal. Deal -1 ends before the first."""

    deal: int
    move: int | None


class Step(NamedTuple):
    """What was found at one place. It pickles. `chances` are by side, and may be left out."""

    place: Place
    round: int
    decision: ReviewedMove | None
    chances: tuple[float, ...]


class Reviewer:
    """`step(n)` does the work for `places[n]`, and `review` sums up the first so many steps.

    Every seat's moves are judged, since luck is what nobody's mistakes explain. Only `seats` are
    reported: by default the people's, or else all. A deal that is still in play is left out, unless
    `reveal` is set.
    """

    def __init__(
        self,
        record: Record,
        seats: Iterable[int] = (),
        seed: int = DEFAULT_SEED,
        reveal: bool = False,
    ) -> None:
        variant = record.variant
        self._record, self._seed, self._config = record, seed, rulebook(variant).config
        chosen = sorted({checked_seat(variant, seat) for seat in seats})
        self.seats = chosen or people_of(record) or list(range(variant.players))
        self._titles = seat_names(record, min(people_of(record), default=None))
        self._side_names = side_names(variant, within_sentences(self._titles))
        self._budget = usual_playouts(variant)
        if rulebook(variant).calls_python:
            self._budget //= _PLUGINS_CUT
        if kernel_mode() != "compiled":
            self._budget = max(self._budget // _INTERPRETED_CUT, _FEWEST_PLAYOUTS)
        self.places = [place for place, _, _ in self._positions()]
        referee = replay_to_end(record)
        self._ended = [ended.result for ended in referee.ended]
        self._notes = [
            msg("Deal {deal} is reviewed only as far as today's rules can follow it.", deal=n + 1)
            for n, found in referee.differences.items()
            if found.due is None
        ]
        if len(self._ended) < len(record.deals) and not reveal:
            self.places = [place for place in self.places if place.deal < len(self._ended)]
            self._notes.append(msg("The deal that is still in play is left out."))
        self._walk, self._reached = self._positions(), 0

    def _positions(self) -> Iterator[tuple[Place, Referee, Move | None]]:
        """The start, each move that had an alternative, and each deal's end."""
        record, ended = self._record, 0
        dealer = record.deals[0].dealer if record.deals else 0
        yield Place(-1, None), Referee(record.variant, dealer), None
        for referee, move in steps(record):
            deal = len(referee.moves) - 1
            if move is not None and len(moves_of(referee.state)) > 1:
                yield Place(deal, len(referee.moves[deal])), referee, move
            elif len(referee.ended) > ended:
                ended += 1
                yield Place(deal, None), referee, None

    def step(self, number: int) -> Step:
        """Steps taken in rising order share one replay of the record."""
        if number < self._reached:
            self._walk, self._reached = self._positions(), 0
        while self._reached <= number:
            place, referee, move = next(self._walk)
            self._reached += 1
        if move is not None:
            return self._decision(place, referee, move)
        planner, seed = Planner(self._config, WEIGHTS), self._seed_for("shuffles")
        matches = self._matches(referee.state, 2 * self._budget)
        chances = chances_between_deals(referee.state, planner, seed, matches)
        return Step(place, referee.state.round if referee.ended else 0, None, tuple(chances))

    def _decision(self, place: Place, referee: Referee, move: Move) -> Step:
        assert place.move is not None
        view = referee.view(referee.state.seat)
        judge = Evaluator(view, self._seed_for(place))
        made = legal_moves(judge.seen)[move]
        found = judge_move(judge, made, self._budget)
        reason, chances = "", []
        if view.seat in self.seats:
            worlds = self._budget // (6 if found.verdict == "mistake" else 20)
            if judge.seen.phase == codes.PHASE_CALL:
                worlds = max(worlds, _WORLDS_FOR_RISK)
            reason = Comparison(view, judge, found, self._side_names, worlds).reason()
            if len(self._record.deals) <= _SHORT_MATCH and self._record.totals is not None:
                matches = self._matches(judge.seen, self._budget // 3)
                # Every place gets the same later shuffles, so that their luck shakes the line less.
                seed = self._seed_for("shuffles")
                chances = chances_after_move(judge.worlds, judge.planner, made, seed, matches)
        move, best = judge.moves[made], judge.moves[found.better.move]
        decision = ReviewedMove(
            deal=place.deal,
            index=place.move,
            round=view.round,
            turn=max(judge.seen.turns - 1, 0) // self._config.seats + 1,
            seat=view.seat,
            hand=tuple(view.hand),
            field=tuple(view.field),
            move=move,
            best=best,
            verdict=found.verdict,
            loss=found.loss,
            chance_lost=found.chance_lost and round(found.chance_lost, 4),
            move_text=move_words(move, view.variant.call),
            best_text=move_words(best, view.variant.call),
            cost=cost_in_words(found, move_words(move, view.variant.call)),
            reason=reason,
        )
        return Step(place, view.round, decision, tuple(chances))

    def _seed_for(self, purpose: object) -> int:
        digest = hashlib.sha256(f"review {self._seed:x} {purpose}".encode()).digest()
        return int.from_bytes(digest[:8])

    def _matches(self, state: State, deals: int) -> int:
        """How many times the rest of the match can be played in so many deals."""
        rounds = self._record.variant.rounds
        left = max(rounds - state.next_round + 1, 1) if rounds else ROUNDS_AHEAD
        return min(max(deals // left, _FEWEST_MATCHES), _MOST_MATCHES)

    def review(self, done: Sequence[Step]) -> Review:
        """The review as far as `done` goes, which has the first steps in their order."""
        decisions = [step.decision for step in done if step.decision]
        notes, is_complete = list(self._notes), len(done) == len(self.places)
        if not is_complete:
            notes.append(msg("The review was stopped early, so it covers only part of the match."))
        return Review(
            seed=self._seed,
            is_complete=is_complete,
            notes=tuple(notes),
            seats=tuple(self._summary(seat, done, decisions) for seat in self.seats),
            decisions=tuple(one for one in decisions if one.seat in self.seats),
        )

    def _summary(
        self, seat: int, done: Sequence[Step], decisions: Sequence[ReviewedMove]
    ) -> SeatReview:
        own = [one for one in decisions if one.seat == seat]
        mistakes = [one for one in own if one.verdict == "mistake"]
        deals = max((step.place.deal + 1 for step in done if not step.decision), default=0)
        return SeatReview(
            seat=seat,
            name=self._titles[seat],
            headline=headline(within_sentences(self._titles)[seat], own),
            costliest=tuple(sorted(mistakes, key=lambda one: -one.loss.mean)[:_COSTLIEST]),
            chances=tuple(
                self._chance(step, seat)
                for step in done
                if step.chances and (not step.decision or step.decision.seat == seat)
            ),
            luck=self._luck(self._config.side_of[seat], deals, decisions) if deals else None,
        )

    def _chance(self, step: Step, seat: int) -> Chance:
        deal, index = step.place
        part = 1 if index is None else (index + 1) / (len(self._record.deals[deal].moves) + 1)
        chance = step.chances[self._config.side_of[seat]]
        return Chance(deal, index, step.round, round(deal + part, 3), round(chance, 3))

    def _luck(self, side: int, deals: int, decisions: Sequence[ReviewedMove]) -> Luck:
        """A side's lead over the first `deals`, in parts that add up as they are printed."""
        sides = self._config.sides
        gains, lost = [0] * sides, [0.0] * sides
        for result in self._ended[:deals]:
            gains = [gain + paid for gain, paid in zip(gains, result.payments, strict=False)]
        for one in decisions:
            if one.verdict == "mistake" and one.deal < deals:
                lost[self._config.side_of[one.seat]] += round(one.loss.mean, 1)
        # The sides' leads add up to 0, so what one loses, the others share.
        lead = round(gains[side] - (sum(gains) - gains[side]) / (sides - 1), 1)
        own, others = round(0 - lost[side], 1), round((sum(lost) - lost[side]) / (sides - 1), 1)
        text = luck_in_words(self._side_names[side], self._record.variant, lead, own, others)
        return Luck(lead, own, others, round(lead - own - others, 1), text)


def check_reviewable(record: Record, has_guests: bool = False) -> None:
    """Refuse an unfinished match between people, where a review would coach one of them."""
    if record.totals is None and (has_guests or len(people_of(record)) > 1):
        raise KoikoiError(msg("a match between people is reviewed once it is over"))


def review(
    record: Record,
    seat: int | None = None,
    *,
    seed: int = DEFAULT_SEED,
    reveal: bool = False,
    lang: str = ENGLISH,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Judge each decision of a seat on what it could see: by default the people's, or all.

    In an unfinished match, the deal in play is left out, and a match between people is refused,
    unless `reveal` is set. `progress` is called with the steps done, and the steps in all.
    """
    if not isinstance(record, Record):
        raise ArgumentError(f"{record!r} is not a Record: call koikoi.load_record first")
    if not hasattr(seed, "__index__"):
        raise ArgumentError(f"a seed is a whole number, not {seed!r}")
    if progress and not callable(progress):
        raise ArgumentError(f"progress must be a function of two counts, not {progress!r}")
    lang = checked_language(lang)
    if not reveal:
        check_reviewable(record)
    reviewer = Reviewer(record, () if seat is None else (seat,), operator.index(seed), reveal)
    done: list[Step] = []
    for number in range(len(reviewer.places)):
        done.append(reviewer.step(number))
        if progress:
            progress(len(done), len(reviewer.places))
    return localized(reviewer.review(done), lang)
