"""Says why one move is better than another: what it does on the table, and what then follows."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from koikoi.game.bots.evaluation import Evaluator, decides_match
from koikoi.game.view import View
from koikoi.kernel import codes, seats
from koikoi.kernel.playouts.forecasts import Forecast, play_deals
from koikoi.presentation.scene.decisions import hand_of, reading_choice
from koikoi.presentation.scene.hints import figure, stop_beside_call
from koikoi.presentation.scene.names import card_names, move_words, named
from koikoi.presentation.scene.parts import HandCard
from koikoi.presentation.scene.progress import progress_of
from koikoi.reviews.judging import NEAR_TIE, Judgement
from koikoi.rules.cards import BIT_OF, Card, card_at, cards_in
from koikoi.rules.moves import Move
from koikoi.rules.rows import title_of
from koikoi.rules.stopping import after_stopping
from koikoi.util.messages import any_of, msg, paragraph

# A change in a chance is told only if it is this large, and this many standard errors. Dozens of
# chances are looked at, so two standard errors would often be luck.
_LEAST_CHANGE, _STANDARD_ERRORS = 0.03, 3.0
_MOST_CARDS = 3
_SETTLED = {1: msg("Stopping wins the match."), -1: msg("Stopping loses the match.")}


class _Change(NamedTuple):
    """How much likelier the better move makes something for a side, or how much less likely."""

    weight: float
    what: str
    side: int
    before: float
    after: float
    cards: int = 0  # those that it is made of
    yaku: str = ""


def _can_take(card: str, choices: Sequence[Sequence[Card]]) -> str:
    taken = any_of(dict.fromkeys(map(card_names, choices)))
    return msg("The {card} can take the {taken}.", card=card, taken=taken)


class Comparison:
    """The better and the worse move of a judgement, played out side by side.

    `names` has each side's, for the middle of a sentence.
    """

    def __init__(
        self, view: View, judge: Evaluator, found: Judgement, names: Sequence[str], worlds: int
    ) -> None:
        self._variant, self._judge, self._found, self._names = view.variant, judge, found, names
        self._seen = judge.seen
        self._better, self._worse = Forecast(found.better.move), Forecast(found.worse.move)
        play_deals(judge.worlds, judge.planner, [self._better, self._worse], worlds)

    def reason(self) -> str:
        better, worse = (self._judge.moves[one.move] for one in (self._better, self._worse))
        if {better.kind, worse.kind} == {"stop", "koikoi"}:
            # The reason to call is a yaku of one's own, and the reason to stop is an opponent's.
            is_call = better.kind == "koikoi"
            changes = (c for c in self._yaku_changes() if (c.side == self._seen.side) == is_call)
            change = max(changes, default=None)
            cause = change and (self._one_card_away(change) or self._outlook(better, worse, change))
            return paragraph(self._stop_or_call(not is_call), cause or "")
        kinds = (self._yaku_changes(), self._card_changes(), self._win_changes())
        change = next(filter(None, (max(kind, default=None) for kind in kinds)), None)
        outlook = self._outlook(better, worse, change)
        return paragraph(self._on_table(better, worse, change), outlook)

    def _stop_or_call(self, is_stop_better: bool) -> str:
        """What stopping pays, beside the gain and the risk of a call."""
        stop, call, called = self._found.better, self._found.worse, self._worse
        if not is_stop_better:
            stop, call, called = call, stop, self._better
        world, sides = self._seen.copy(), self._seen.config.sides
        self._judge.worlds.fill(world)
        is_sure = after_stopping(world) is not None
        risk = msg(
            "If play goes on, the round is lost {share:.0%} of the time.",
            share=called.rival_wins / called.playouts,
        )
        if is_sure and (settled := _SETTLED.get(decides_match(stop))):
            return paragraph(settled, risk)  # the points no longer matter
        gains = stop_beside_call(stop.changes(), call.changes(), is_sure, sides)
        (_, theirs_now), (_, theirs_later) = stop.changes(), call.changes()
        gift = ""
        # Where the bank pays, an opponent's win takes nothing from the mover, and is still a cost.
        if theirs_now >= 0 and (more := theirs_later - theirs_now) >= 0.05:
            who = msg("each opponent") if sides > 2 else self._names[1 - self._seen.side]
            gift = msg("Playing on also gives {who} {n} more on average.", who=who, n=figure(more))
        return paragraph(gains, gift, risk)

    def _one_card_away(self, change: _Change) -> str:
        """Names the cards that would make the yaku of a change, if any one of a few will do."""
        seat = seats.first_seat(self._seen.config, self._seen, change.side)
        for yaku in progress_of(self._variant, self._seen, seat):
            is_near = yaku.needed - yaku.have == 1 and 0 < len(yaku.missing) <= _MOST_CARDS
            if yaku.id == change.yaku and is_near:
                return msg(
                    "For {who}, {yaku} needs only the {cards}.",
                    who=self._names[change.side],
                    yaku=yaku.title,
                    cards=any_of(dict.fromkeys(map(named, yaku.missing))),
                )
        return ""

    def _on_table(self, better: Move, worse: Move, change: _Change | None) -> str:
        """What the better move takes or keeps, or what the worse one leaves to an opponent."""
        if better.kind == "take" and better.cards:
            card = named(card_at(self._seen.pending))
            return _can_take(card, [better.cards])
        if better.kind == "choose":
            choice = reading_choice(self._variant, self._seen, better)
            return msg(
                "With the {card} counted as {kind}, the pile has: {yaku}.",
                card=named(card_at(self._seen.config.either_or_card)),
                kind=choice.label,
                yaku=choice.detail,
            )
        hand = {held.card: held for held in hand_of(self._variant, self._seen, self._seen.seat)}
        own, other = (hand[m.cards[0]] if m.kind == "play" else None for m in (better, worse))
        if other and not (other.takes or other.note) and self._found.verdict != "best":
            bit = BIT_OF[other.card.id]
            is_cause = change is not None and change.cards & bit
            is_told = change is not None and change.cards == bit and not change.yaku
            is_wanted = not is_told and (is_cause or not (own and own.takes))
            if is_wanted and (lost := self._given_away(other.card)):
                return lost
        # A capture that both cards make does not set them apart.
        if own and own.takes and not (other and other.takes == own.takes):
            return paragraph(_can_take(named(own.card), own.takes), self._can_wait(other))
        if own and other:
            keeps = msg(
                "Playing the {card} keeps the {kept} in hand.",
                card=named(own.card),
                kept=named(other.card),
            )
            return keeps if own.takes else paragraph(keeps, self._can_wait(other))
        return ""

    def _can_wait(self, held: HandCard | None) -> str:
        """Tells of a capture that nobody else can make."""
        seen = self._seen
        if held is None or not held.takes or seen.config.wild_cards:
            return ""
        if any(card.month == held.card.month for card in cards_in(seen.unseen_by(seen.seat))):
            return ""
        return msg(
            "The capture with the {card} can wait, since no card of its month is still hidden.",
            card=named(held.card),
        )

    def _given_away(self, card: Card) -> str:
        """Tells of a discard, if it makes an opponent likelier to get that card."""
        changes = (c for c in self._card_changes() if c.cards == BIT_OF[card.id])
        loss = max((c for c in changes if c.side != self._seen.side), default=None)
        if loss is None:
            return ""
        return msg(
            "A discard of the {card} goes to {who} {share:.0%} of the time.",
            card=named(card),
            who=self._names[loss.side],
            share=loss.before,
        )

    def _outlook(self, better: Move, worse: Move, change: _Change | None) -> str:
        best, other = (move_words(move, self._variant.call) for move in (better, worse))
        if change is None:
            return self._in_points(best, other)
        # Translators: "what" is "scoring Three Brights", "getting the Moon" or "taking the round".
        return msg(
            "For {who}, the chance of {what} is {after:.0%} after “{best}”, "
            "and {before:.0%} after “{other}”.",
            who=self._names[change.side],
            what=change.what,
            after=change.after,
            best=best,
            before=change.before,
            other=other,
        )

    def _in_points(self, best: str, other: str) -> str:
        """The reason where no one yaku or card makes the difference."""
        better, worse = self._found.better, self._found.worse
        after, before = better.gain(), worse.gain()
        if abs(after - before) < NEAR_TIE * self._judge.usual.spread:
            if self._found.verdict != "mistake":
                return msg(
                    "“{Best}” and “{other}” come out about the same.", best=best, other=other
                )
        elif after < before and better.chance() > worse.chance():
            return msg(
                "“{Best}” gives up points in this round, for a better chance of winning the match.",
                best=best,
            )
        return msg(
            "On average the round is worth {after:+z,.1f} after “{best}”, "
            "and {before:+z,.1f} after “{other}”.",
            after=after,
            best=best,
            before=before,
            other=other,
        )

    def _yaku_changes(self) -> Iterator[_Change]:
        config, worse, better = self._seen.config, self._worse, self._better
        before, after = worse.yaku, better.yaku
        points_before, points_after = worse.yaku_points, better.yaku_points
        for side in range(config.sides):
            for row, yaku in enumerate(self._variant.yaku.values()):
                place = side * codes.MAX_YAKU + row
                if shares := self._in_favour(side, before[place], after[place]):
                    cards = 0
                    for clause in config.yaku[row].pattern.clauses:
                        cards |= clause.cards.members(self._seen.month)
                    weight = abs(points_after[place] - points_before[place])
                    what = msg("scoring {yaku}", yaku=title_of(yaku))
                    yield _Change(weight, what, side, *shares, cards, yaku.id)

    def _card_changes(self) -> Iterator[_Change]:
        config, values = self._seen.config, self._judge.planner.cards
        before, after = self._worse.cards, self._better.cards
        values.appraise(self._seen, config.deck)
        for card in cards_in(config.deck):
            bit = BIT_OF[card.id]
            for side in range(config.sides):
                place = side * codes.MAX_CARDS + bit.bit_length() - 1
                if shares := self._in_favour(side, before[place], after[place]):
                    weight = abs(after[place] - before[place]) * values.worth_of(bit)
                    what = msg("getting the {card}", card=named(card))
                    yield _Change(weight, what, side, *shares, bit)

    def _win_changes(self) -> Iterator[_Change]:
        for side in range(self._seen.config.sides):
            before, after = self._worse.wins[side], self._better.wins[side]
            if shares := self._in_favour(side, before, after):
                yield _Change(abs(after - before), msg("taking the round"), side, *shares)

    def _in_favour(self, side: int, before: int, after: int) -> tuple[float, float] | None:
        """Two counts as shares, if they clearly differ in the way that helps the mover."""
        playouts = self._better.playouts
        gain = after - before if side == self._seen.side else before - after
        error = sqrt((before + after) * (1 - (before + after) / (2 * playouts)))
        if gain < max(_LEAST_CHANGE * playouts, _STANDARD_ERRORS * error):
            return None
        return before / playouts, after / playouts
