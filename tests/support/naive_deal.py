"""Plays one recorded deal by the manual's rules, on plain sets, sharing no code with the kernel."""

from dataclasses import dataclass, field

from support import naive, naive_payments
from support.naive import MONTH_OF, NO_KIND, Scorer, rows


@dataclass
class Outcome:
    """`scores` goes by side. `winner` is a seat, and `sharing` has other sides that won too."""

    ending: str
    winner: int | None = None
    scores: dict = field(default_factory=dict)
    void: bool = False
    sharing: list = field(default_factory=list)
    loser: int | None = None  # a caller who never improved
    plain_scores: dict = field(default_factory=dict)  # of those who win by that, with no handicap


@dataclass
class Call:
    seat: int
    yaku: dict  # once the call was counted
    passed_up: int


class UnfinishedError(Exception):
    """The record ends before the deal does."""


class NaiveDeal:
    def __init__(self, rules, deal, number, totals, streaks):
        self.rules, self.number, self.totals, self.streaks = rules, number, totals, streaks
        self.dealer, self.moves = deal["dealer"], list(deal["moves"])
        self.sides = range(len(totals))
        self.hands = [set(hand) for hand in deal["hands"]]
        self.field, self.stock = set(deal["field"]), list(deal["stock"])
        self.dealt_to_field = set(self.field)
        self.captured, self.calls, self.counted_as = [set() for _ in self.sides], [], None
        self.decisions = []  # who was asked, and what they could do
        self.declared = []  # (seat, points) for each check that pays
        self.ends_with_no_stop = False

    def side(self, seat):
        return seat % len(self.sides)

    def seats_from(self, seat):
        return [(seat + n) % len(self.hands) for n in range(len(self.hands))]

    def first_seat(self, side):
        return next(seat for seat in self.seats_from(self.dealer) if self.side(seat) == side)

    def sides_from_dealer(self):
        return [self.side(seat) for seat in self.seats_from(self.dealer)[: len(self.sides)]]

    def handicap(self, side):
        return naive.handicap_of(self.rules, side)

    def calls_of(self, side):
        return [call for call in self.calls if self.side(call.seat) == side]

    def scorer(self, seat):
        side = self.side(seat)
        others = [other for other in self.sides if other != side]
        return Scorer(
            self.rules,
            rivals=lambda: [self.scorer(self.first_seat(other)) for other in others],
            counted_as=self.counted_as,
            round=self.number,
            is_dealer=seat == self.dealer,
            cards_left=len(self.hands[seat]),
            field=self.field,
            dealt_to_field=self.dealt_to_field,
            captured=self.captured[side],
            opponent_captured=set().union(*(self.captured[other] for other in others)),
            calls=len(self.calls_of(side)),
            opponent_calls=len(self.calls) - len(self.calls_of(side)),
            total=self.totals[side],
            opponent_total=max(self.totals[other] for other in others),
            wins_in_a_row=self.streaks[side],
            stopped=not self.ends_with_no_stop,
        )

    def ask(self, seat, verb, answers):
        offered = {f"{verb} {answer}".strip(): answer for answer in answers}
        if not self.moves:
            raise UnfinishedError
        self.decisions.append((seat, set(offered)))
        move = self.moves.pop(0)
        assert move in offered, f"{move}, where seat {seat} has {sorted(offered)}"
        return offered[move]

    def play(self):
        self.claim()
        if outcome := self.checked():
            return outcome
        self.declare()
        seat = self.dealer
        while self.turns_from(seat):
            self.take_turn(seat)
            self.choose_kind(seat)
            if self.stops(seat):
                return self.stopped(seat, "stop")
            seat = self.seats_from(seat)[1]
        self.ends_with_no_stop = True
        return self.unfinished_call() or self.run_out()

    def checks(self, then):
        return [row for row in rows(self.rules["deal_checks"]).values() if row["then"] == then]

    def claim(self):
        for check in self.checks("capture"):
            while self.scorer(self.dealer).matches(check, self.field):
                months = [MONTH_OF[card] for card in self.field]
                fours = {card for card in self.field if months.count(MONTH_OF[card]) == 4}
                taken = set(check.get("needs", fours))
                self.captured[self.side(self.dealer)] |= taken
                self.field = self.field - taken | set(self.stock[: len(taken)])
                del self.stock[: len(taken)]
        self.dealt_to_field = set(self.field)

    def matching_seats(self, check):
        piles = enumerate(self.hands) if check["in"] == "hand" else [(self.dealer, self.field)]
        return [seat for seat, cards in piles if self.scorer(seat).matches(check, cards)]

    def checked(self):
        endings = {"redeal": Outcome("redeal", void=True), "draw": Outcome("lucky")}
        for then, outcome in endings.items():
            if any(map(self.matching_seats, self.checks(then))):
                return outcome
        best, lucky = {}, set()
        for check in self.checks("win"):
            for seat in self.matching_seats(check):
                best[self.side(seat)] = max(best.get(self.side(seat), 0), check["points"])
                lucky.add(seat)
        if len(best) == 1 or (best and self.rules["both_lucky"] == "dealer"):
            first = min(lucky, key=self.seats_from(self.dealer).index)
            return self.fixed_win("lucky", first, best[self.side(first)])
        return endings.get(self.rules["both_lucky"]) if best else None

    def fixed_win(self, ending, seat, points):
        self.ends_with_no_stop = True
        score = self.scorer(seat).settled().fixed_score(points, self.handicap(self.side(seat)))
        return Outcome(ending, seat, {self.side(seat): score})

    def declare(self):
        for seat in self.seats_from(self.dealer):
            best = {}
            for number, check in enumerate(self.checks("pay")):
                if seat in self.matching_seats(check):
                    group = check.get("group") or number
                    best[group] = max(best.get(group, 0), check["points"])
            self.declared += [(seat, points) for points in best.values()]

    def turns_from(self, seat):
        """The seats of the turns still to come, if each takes a card from the stock."""
        turns = sum(map(len, self.hands))
        if self.rules["play_until"] == "stock-empty":
            turns = max(turns, len(self.stock))
        return [(seat + n) % len(self.hands) for n in range(turns)]

    def take_turn(self, seat):
        hand, draw = self.hands[seat], self.rules["draw"]
        if not hand:
            self.meet(seat, self.stock.pop(0))
        elif not self.stock:
            self.play_card(seat)
        elif draw == "first":
            hand.add(self.stock.pop(0))
            self.play_card(seat)
            self.play_card(seat)
        elif not self.play_card(seat) or draw != "after-miss":
            card = self.stock.pop(0)
            if draw == "miss-to-hand" and not self.same_month(card):
                hand.add(card)
                self.play_card(seat)
            else:
                self.meet(seat, card)

    def play_card(self, seat):
        card = self.ask(seat, "play", self.hands[seat])
        self.hands[seat].remove(card)
        return self.meet(seat, card)

    def same_month(self, card):
        return {other for other in self.field if MONTH_OF[other] == MONTH_OF[card]}

    def meet(self, seat, card):
        taken = self.same_month(card)
        if len(taken) == 2:
            taken = {self.ask(seat, "take", taken)}
        self.field -= taken
        (self.captured[self.side(seat)] if taken else self.field).update(taken | {card})
        return taken

    def choose_kind(self, seat):
        """The owner chooses once some kind would make or raise a yaku."""
        scorer = self.scorer(seat)
        if self.rules["either_or_choice"] == "owner" and (kinds := scorer.open_kinds()):
            without = scorer.reading(NO_KIND).yaku()
            if any(has_grown(scorer.reading(kind).yaku(), without) for kind in kinds):
                self.counted_as = self.ask(seat, "choose", kinds)

    def has_improved(self, seat):
        now, calls = self.scorer(seat).settled().prompting(), self.calls_of(self.side(seat))
        then = calls[-1].yaku if calls else {}
        if self.rules["after_call"] == "any-better-yaku":
            return has_grown(now, then)
        if self.rules["after_call"] == "new-yaku" and not now.keys() - then.keys():
            return False
        return sum(now.values()) > sum(then.values())

    def stops(self, seat):
        scorer, rules = self.scorer(seat).settled(), self.rules
        if not self.has_improved(seat) or not scorer.value(rules["may_stop"]):
            return False
        if sum(scorer.prompting().values()) < scorer.value(rules["stop_minimum"]):
            return False
        to_come = {self.side(other) for other in self.turns_from(seat + 1)}
        if not to_come or (rules["last_card"] == "stop" and self.side(seat) not in to_come):
            return True
        if not scorer.value(rules["may_call"]) or self.ask(seat, "", ["stop", "koikoi"]) == "stop":
            return True
        counted_as = self.counted_as
        self.read_for_payment(seat, "stop")
        passed_up, self.counted_as = self.scorer(seat).settled().score(), counted_as
        self.calls.append(call := Call(seat, {}, passed_up))
        call.yaku = self.scorer(seat).settled().prompting()
        return False

    def winning_sides(self, outcome):
        return set() if outcome.winner is None else {self.side(outcome.winner), *outcome.sharing}

    def has_gained(self, call):
        return sum(self.scorer(call.seat).settled().prompting().values()) > sum(call.yaku.values())

    def liable(self, outcome):
        """The side that pays every share under `caller-pays`, if any does."""
        won, rule = self.winning_sides(outcome), self.rules["liable_caller"]
        lost = [call for call in self.calls if self.side(call.seat) not in won]
        sides = [self.side(call.seat) for call in lost]
        if not lost:
            return None
        if rule == "only":
            return sides[0] if len(set(sides)) == 1 and outcome.ending == "stop" else None
        if rule == "last-unimproved":
            is_liable = lost[-1] is self.calls[-1] and not self.has_gained(lost[-1])
            return sides[-1] if is_liable else None
        return sides[0] if rule == "first" else sides[-1]

    def debts(self, outcome):
        order, won = self.sides_from_dealer(), self.winning_sides(outcome)
        scores = [(side, outcome.scores[side]) for side in order if side in outcome.scores]
        debts = list(naive_payments.debts(self.rules, order, scores, won, self.liable(outcome)))
        # Those who win by one failed call do not pay for each other's handicaps.
        if self.rules["payment"] in ("transfer", "caller-pays"):
            for side, plain in outcome.plain_scores.items():
                debts += [(side, other, outcome.scores[side] - plain) for other in won - {side}]
        for seat, points in self.declared * (not outcome.void):
            scorer = self.scorer(seat).settled()
            amount = max(points * scorer.factor(scorer.modifiers("everything")), 0)
            debts += naive_payments.debts(self.rules, order, [(self.side(seat), amount)])
        return debts

    def payments(self, outcome):
        order = self.sides_from_dealer()
        return naive_payments.settled(self.rules, self.debts(outcome), self.totals, order)

    def read_for_payment(self, winner=None, ending="exhausted"):
        """An either-or card that is still open counts as whatever suits its holder best."""
        merits = {}
        for side in self.sides:
            is_winner = winner is not None and side == self.side(winner)
            seat = winner if is_winner else self.first_seat(side)
            for kind in self.scorer(seat).paid_kinds():
                self.counted_as = kind
                outcome = self.run_out() if winner is None else self.stopped(winner, ending)
                is_scored = winner is not None or self.scores_of_all()
                paid = self.payments(outcome) if is_scored else [0 for _ in self.sides]
                has_stopped = is_winner and ending == "stop"
                merits[kind] = naive.merit(self.scorer(seat), paid, side, has_stopped)
        self.counted_as = max(merits, key=merits.get, default=self.counted_as)

    def scores_of_all(self):
        if self.rules["who_scores"] == "winner":
            return {}
        self.read_for_payment()
        scorers = {side: self.scorer(self.first_seat(side)).settled() for side in self.sides}
        return {side: scorer.score() for side, scorer in scorers.items() if scorer.points()}

    def stopped(self, seat, ending):
        self.read_for_payment(seat, ending)
        scores = self.scores_of_all()
        if ending == "exhausted" and self.rules["unfinished_call"] == "all-collect":
            for call in self.calls[::-1]:
                scores.setdefault(self.side(call.seat), self.scorer(call.seat).settled().score())
        scores[self.side(seat)] = self.scorer(seat).settled().score(self.handicap(self.side(seat)))
        return Outcome(ending, seat, scores)

    def unfinished_call(self):
        rule = self.rules["unfinished_call"]
        latest_first = [c for c in self.calls[::-1] if c is self.calls_of(self.side(c.seat))[-1]]
        if rule == "lose":
            for call in latest_first:
                if not self.has_gained(call):
                    own = self.scores_of_all()
                    others = [side for side in self.sides if side != self.side(call.seat)]
                    finished = self.scorer(call.seat).finished
                    plain = {side: call.passed_up + own.get(side, 0) for side in others}
                    scores = {s: finished(n, self.handicap(s), n) for s, n in plain.items()}
                    return Outcome(
                        "exhausted",
                        self.seats_from(call.seat)[1],
                        scores,
                        sharing=others,
                        loser=call.seat,
                        plain_scores=plain,
                    )
        elif rule == "all-collect":
            return self.all_collect()
        elif rule != "forfeit" and latest_first:
            points = {c.seat: self.scorer(c.seat).settled().points() for c in latest_first}
            seat = latest_first[0].seat if rule == "collect" else max(points, key=points.get)
            if points[seat]:
                return self.stopped(seat, "exhausted")
        return None

    def all_collect(self):
        callers = [call.seat for call in self.calls if self.scorer(call.seat).settled().points()]
        if not callers:
            return None
        # Calls belong to the side, so of two partners it is the later caller who is named.
        return self.stopped(self.calls_of(self.side(callers[0]))[-1].seat, "exhausted")

    def won_by_top(self, scores):
        top = [side for side in scores if scores[side] == max(scores.values())]
        first = next(seat for seat in self.seats_from(self.dealer) if self.side(seat) in top)
        for side in top:
            scores[side] = self.scorer(self.first_seat(side)).settled().score(self.handicap(side))
        return Outcome("exhausted", first, scores, sharing=top)

    def run_out(self):
        if scores := self.scores_of_all():
            return self.won_by_top(scores)
        if self.rules["exhausted"] == "dealer-wins":
            return self.fixed_win("exhausted", self.dealer, self.rules["dealer_privilege"])
        return Outcome("exhausted", void=self.rules["exhausted"] == "replay")


def has_grown(yaku, before):
    return any(value > before.get(name, 0) for name, value in yaku.items())
