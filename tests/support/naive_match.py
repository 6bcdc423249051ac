"""Referees a record by the manual's rules, on plain sets, sharing no code with the kernel."""

from support.naive import KINDS, LATER_DEFAULTS, SEATS, TAGS, handicap_of
from support.naive_deal import NaiveDeal, UnfinishedError


class NaiveMatch:
    """Checks a record's moves, dealers, points and totals, and keeps what the record leaves out."""

    def __init__(self, record):
        self.rules = rules = LATER_DEFAULTS | record["variant"]
        self.seats = range(rules["players"])
        self.sides = range(2 if rules["teams"] else rules["players"])
        self.totals = [
            rules["starting_points"] + handicap_of(rules, s)["start"] for s in self.sides
        ]
        self.streaks = [0 for _ in self.sides]
        self.round, self.dealer = 1, record["deals"][0]["dealer"]
        self.is_over, self.winners, self.results, self.decisions = False, (), [], []
        for number, deal in enumerate(record["deals"], 1):
            try:
                self.referee(deal)
            except AssertionError as error:
                error.add_note(f"in deal {number}")
                raise
        assert record.get("totals") == (self.by_seat(self.totals) if self.is_over else None)

    def by_seat(self, by_side):
        return [by_side[seat % len(self.sides)] for seat in self.seats]

    def referee(self, deal):
        assert not self.is_over, "the match was over"
        assert deal["dealer"] == self.dealer, f"seat {self.dealer} should deal"
        played = NaiveDeal(self.rules, deal, self.round, self.totals, self.streaks)
        try:
            outcome = played.play()
        except UnfinishedError:
            assert "points" not in deal, "the deal should go on"
            return
        finally:
            self.decisions += played.decisions
        assert not played.moves, f"the deal should end in {outcome}, before {played.moves}"
        won, paid = played.winning_sides(outcome), played.payments(outcome)
        assert deal.get("points") == self.by_seat(paid), f"{outcome} should pay {paid}"
        piles = self.by_seat(played.captured)
        winners = tuple(seat for seat in self.seats if played.side(seat) in won)
        ending = (self.round, outcome.ending, outcome.void, outcome.winner, winners)
        self.results.append((*ending, piles))
        self.dealer = self.next_dealer(outcome) % len(self.seats)
        if not outcome.void:
            self.totals = [total + change for total, change in zip(self.totals, paid, strict=True)]
            self.streaks = [self.streaks[side] + 1 if side in won else 0 for side in self.sides]
            self.end_round()

    def next_dealer(self, outcome):
        rules, dealer, winner = self.rules, self.dealer, outcome.winner
        if winner is not None:
            choices = {"winner": winner, "loser": winner + 1, "alternate": dealer + 1}
            if outcome.loser is not None:
                choices["loser"] = outcome.loser
            return choices[rules["dealer_after_win"]]
        if outcome.void and outcome.ending == "exhausted":
            return dealer
        key = "dealer_after_redeal" if outcome.void else "dealer_after_draw"
        return dealer + 1 if rules[key] == "passes" else dealer

    def end_round(self):
        rules, top = self.rules, max(self.totals)
        is_tied = self.totals.count(top) > 1
        is_decided = (rules["knockout"] and min(self.totals) <= 0) or (
            rules["target_score"] and top >= rules["target_score"]
        )
        is_drawn = not is_decided and rules["after_last_round"] == "draw"
        plays_on = is_tied and rules["tie"] == "extra-round" and not is_drawn
        extra = rules["extra_rounds"] if plays_on else 0
        is_last = rules["rounds"] and self.round >= rules["rounds"] + extra
        self.is_over = bool(is_decided or is_last)
        if self.is_over and not is_tied and not is_drawn:
            self.winners = tuple(s for s in self.seats if self.by_seat(self.totals)[s] == top)
        self.round += 1


def check_first_dealer(rules, cuts, dealer):
    """`cuts` has the months of each cut, and its cards if they were shown."""
    rules = LATER_DEFAULTS | rules
    way = rules["first_dealer"]
    if not way.endswith("month"):
        assert not cuts
        assert way in ("random", SEATS[dealer])
        return
    leaders = []
    for months, cards in cuts:
        ranks = [(month if way == "earlier-month" else -month,) for month in months]
        if rules["tied_cut"] == "higher-card":
            kinds = [next(n for n, k in enumerate(KINDS) if card in TAGS[k]) for card in cards]
            ranks = list(zip(ranks, kinds, strict=True))
        leaders.append([seat for seat, rank in enumerate(ranks) if rank == min(ranks)])
    assert all(len(tied) > 1 for tied in leaders[:-1]), f"a needless cut in {cuts}"
    assert leaders[-1] == [dealer], f"seat {dealer} deals after {cuts}"
