"""Referees a record by the manual's rules, on plain sets, sharing no code with the kernel."""

from support.naive import MONTH_OF, Scorer, rows

VOID = "void"


def check_record(record):
    rules = record["variant"]
    totals, number, dealer, over = (
        [rules["starting_points"]] * 2,
        1,
        record["deals"][0]["dealer"],
        False,
    )
    for deal in record["deals"]:
        assert not over
        assert deal["dealer"] == dealer
        moves = list(deal["moves"])
        winner, score = NaiveDeal(rules, deal, moves, number, totals).play()
        assert moves == []
        paid = [0, 0]
        if winner in (0, 1):
            paid[winner] = 0 if rules["payment"] == "deduct" else score
            paid[1 - winner] = 0 if rules["payment"] == "bank" else -score
            dealer = {"winner": winner, "loser": 1 - winner, "alternate": 1 - dealer}[
                rules["dealer_after_win"]
            ]
        elif winner is None and rules["dealer_after_draw"] == "passes":
            dealer = 1 - dealer
        assert deal["points"] == paid
        if winner != VOID:
            totals = [total + change for total, change in zip(totals, paid, strict=True)]
            tied = rules["tie"] == "extra-round" and totals[0] == totals[1]
            over = number >= rules["rounds"] + 100 * tied or (
                rules["knockout"] and min(totals) <= 0
            )
            over = over or (rules["target_score"] and max(totals) >= rules["target_score"])
            number += 1
    assert over
    assert record["totals"] == totals


class NaiveDeal:
    def __init__(self, rules, deal, moves, number, totals):
        self.rules, self.deal, self.moves, self.number, self.totals = (
            rules,
            deal,
            moves,
            number,
            totals,
        )
        self.dealer = deal["dealer"]
        self.hands = [set(hand) for hand in deal["hands"]]
        self.field, self.stock = set(deal["field"]), list(deal["stock"])
        self.captured, self.calls = [set(), set()], [0, 0]
        self.marks, self.last_caller = [{}, {}], None

    def scorer(self, seat):
        position = {"round": self.number, "is_dealer": seat == self.dealer}
        sides = {"captured": self.captured, "calls": self.calls, "total": self.totals}
        for key, pair in (sides | {"cards_left": list(map(len, self.hands))}).items():
            position[key], position[f"opponent_{key}"] = pair[seat], pair[1 - seat]
        return Scorer(self.rules, field=self.field, dealt_to_field=self.deal["field"], **position)

    def play(self):
        if ending := self.lucky():
            return ending
        seat = self.dealer
        while self.hands[seat]:
            verb, card = self.moves.pop(0).split()
            assert verb == "play"
            self.hands[seat].remove(card)
            if not self.meet(seat, card) or self.rules["draw"] == "always":
                self.meet(seat, self.stock.pop(0))
            if self.stops(seat):
                return seat, self.scorer(seat).score()
            seat = 1 - seat
        caller = self.last_caller
        if (
            self.rules["unfinished_call"] == "collect"
            and caller is not None
            and self.scorer(caller).points()
        ):
            return caller, self.scorer(caller).score()
        endings = {"replay": (VOID, 0), "draw": (None, 0)}
        return endings.get(self.rules["exhausted"], (self.dealer, self.rules["dealer_privilege"]))

    def lucky(self):
        best = {}
        for check in rows(self.rules["deal_checks"]).values():
            piles = enumerate(self.hands) if check["in"] == "hand" else [(self.dealer, self.field)]
            for seat, cards in piles:
                if self.scorer(seat).matches(check, cards):
                    if check["then"] == "redeal":
                        return VOID, 0
                    best[seat] = max(best.get(seat, 0), check["points"])
        if len(best) < 2:
            return next(iter(best.items()), None)
        both = {"redeal": (VOID, 0), "draw": (None, 0), "dealer": (self.dealer, best[self.dealer])}
        return both.get(self.rules["both_lucky"])

    def meet(self, seat, card):
        taken = {other for other in self.field if MONTH_OF[other] == MONTH_OF[card]}
        if len(taken) == 2:
            verb, chosen = self.moves.pop(0).split()
            assert verb == "take"
            assert chosen in taken
            taken = {chosen}
        self.field -= taken
        (self.captured[seat] if taken else self.field).update(taken | {card})
        return taken

    def stops(self, seat):
        scorer, mark = self.scorer(seat), self.marks[seat]
        points = scorer.points()
        if points <= sum(mark.values()) or points < scorer.value(self.rules["stop_minimum"]):
            return False
        if self.rules["after_call"] == "new-yaku" and not scorer.yaku().keys() - mark.keys():
            return False
        last_card = self.rules["last_card"] == "stop" and not self.hands[seat]
        if last_card or not any(self.hands) or not scorer.value(self.rules["may_call"]):
            return True
        if (move := self.moves.pop(0)) == "stop":
            return True
        assert move == "koikoi"
        self.calls[seat] += 1
        self.marks[seat], self.last_caller = self.scorer(seat).yaku(), seat
        return False
