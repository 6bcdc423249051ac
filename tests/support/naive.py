"""The rules as the manual states them, on plain sets, sharing no code with the kernel.

It reads a built document. It is slow and obvious, and the product is held against it.
"""

import ast
import operator
from collections import Counter
from math import prod

MONTHS = {
    "pine": "crane pine-ribbon pine-chaff-1 pine-chaff-2",
    "plum": "warbler plum-ribbon plum-chaff-1 plum-chaff-2",
    "cherry": "curtain cherry-ribbon cherry-chaff-1 cherry-chaff-2",
    "wisteria": "cuckoo wisteria-ribbon wisteria-chaff-1 wisteria-chaff-2",
    "iris": "bridge iris-ribbon iris-chaff-1 iris-chaff-2",
    "peony": "butterflies peony-ribbon peony-chaff-1 peony-chaff-2",
    "clover": "boar clover-ribbon clover-chaff-1 clover-chaff-2",
    "pampas": "moon geese pampas-chaff-1 pampas-chaff-2",
    "chrysanthemum": "sake-cup chrysanthemum-ribbon chrysanthemum-chaff-1 chrysanthemum-chaff-2",
    "maple": "deer maple-ribbon maple-chaff-1 maple-chaff-2",
    "willow": "rain-man swallow willow-ribbon lightning",
    "paulownia": "phoenix yellow-paulownia paulownia-chaff-1 paulownia-chaff-2",
}
MONTH_OF = {card: n for n, cards in enumerate(MONTHS.values(), 1) for card in cards.split()}
CARDS = list(MONTH_OF)
TAGS = {
    "bright": ["crane", "curtain", "moon", "rain-man", "phoenix"],
    "animal": "warbler cuckoo bridge butterflies boar geese sake-cup deer swallow".split(),  # noqa: SIM905
    "ribbon": [card for card in CARDS if "ribbon" in card],
    "chaff": [card for card in CARDS if "chaff" in card] + ["lightning", "yellow-paulownia"],
    "poetry": ["pine-ribbon", "plum-ribbon", "cherry-ribbon"],
    "blue": ["peony-ribbon", "chrysanthemum-ribbon", "maple-ribbon"],
    "grass": ["wisteria-ribbon", "iris-ribbon", "clover-ribbon"],
}
OPERATORS = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul},
    **{ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod},
    ast.Pow: lambda base, exponent: base ** max(exponent, 0),
    **{ast.Lt: operator.lt, ast.LtE: operator.le, ast.Eq: operator.eq},
    **{ast.NotEq: operator.ne, ast.GtE: operator.ge, ast.Gt: operator.gt},
}
KINDS = ("bright", "animal", "ribbon", "chaff")
NO_KIND = "no kind"  # the either-or card, until its owner chooses
PAIRED = ("captured", "calls", "total", "cards_left")

# A built document leaves these out at their defaults, which docs/keys.md gives.
LATER_DEFAULTS = {
    "players": 2,
    "teams": False,
    "first_dealer": "earlier-month",
    "tied_cut": "again",
    "either_or_card": False,
    "either_or_choice": "owner",
    "play_until": "hands-empty",
    "may_stop": True,
    "who_scores": "winner",
    "yaku_paid": "all",
    "dealer_after_redeal": "stays",
    "after_last_round": "highest-wins",
    "extra_rounds": 100,
    "liable_caller": "latest",
    "handicaps": {},
    "shortfall": "owed",
    "winnings_limit": False,
    "payment_cap": False,
}
SEATS = ["first-seat", "second-seat", "third-seat", "fourth-seat"]
NO_HANDICAP = {"start": 0, "add": 0, "times": 1}


def listed(value):
    if isinstance(value, dict):
        return list(value.values())
    return [] if value is None else value if isinstance(value, list) else [value]


def rows(table):
    return {name: row for name, row in table.items() if row}


def times_met(months, cards):
    """How often the cards hold those numbers in different months, with no month used twice."""
    sizes = sorted(Counter(MONTH_OF[card] for card in cards).values(), reverse=True) + [0] * 24
    times = 0
    while all(map(operator.ge, sizes, sorted(months * (times + 1), reverse=True))):
        times += 1
    return times


def handicap_of(rules, side):
    """A team has that of either partner."""
    seats = SEATS[side::2] if rules["teams"] else [SEATS[side]]
    given = [rules["handicaps"][seat] for seat in seats if rules["handicaps"].get(seat)]
    return NO_HANDICAP | (given[0] if given else {})


def merit(holder, paid, side, has_stopped):
    """What a reading is chosen by. `holder` scores the side that has the card, under it."""
    others = max(0, *(change for other, change in enumerate(paid) if other != side))
    return not has_stopped or holder.may_stop(), paid[side], -others, holder.points()


class Scorer:
    """One seat's score. `rivals` gives the other sides' scorers, where there may be several."""

    def __init__(self, rules, rivals=None, counted_as=None, **position):
        self.rules = LATER_DEFAULTS | rules
        self.rivals = rivals or (lambda: [self.opponent()])
        self.counted_as = counted_as
        self.position = {"round": 1, "is_dealer": False, "field": (), "dealt_to_field": ()}
        for key in PAIRED:
            self.position[key] = self.position[f"opponent_{key}"] = () if key == "captured" else 0
        self.position |= {"wins_in_a_row": 0, "stopped": True} | position
        self.month = (self.position["round"] - 1) % 12 + 1

    def opponent(self):
        swapped = dict(self.position, is_dealer=not self.position["is_dealer"])
        for key in PAIRED:
            swapped[key], swapped[f"opponent_{key}"] = swapped[f"opponent_{key}"], swapped[key]
        return Scorer(self.rules, counted_as=self.counted_as, **swapped)

    def reading(self, kind):
        """The same seat, with the either-or card as that kind."""
        return Scorer(self.rules, self.rivals, kind, **self.position)

    def open_kinds(self):
        """What the either-or card could be, if the side has it and has not chosen."""
        card = self.rules["either_or_card"]
        if self.counted_as or card not in self.position["captured"]:
            return []
        return [kind for kind in KINDS if self.weight(card, kind)]

    def settled(self):
        return max(map(self.reading, self.open_kinds()), key=Scorer.points, default=self)

    def paid_kinds(self):
        """The same as a round is paid. An owner who had no cause to choose may keep no kind."""
        kinds = self.open_kinds()
        if kinds and self.rules["either_or_choice"] == "owner":
            most = max(self.reading(kind).points() for kind in kinds)
            return kinds + [NO_KIND] * (self.reading(NO_KIND).points() >= most)
        return kinds

    def may_stop(self):
        points = sum(self.prompting().values())
        is_enough = points > 0 and points >= self.value(self.rules["stop_minimum"])
        return is_enough and bool(self.value(self.rules["may_stop"]))

    def weight(self, card, name):
        is_read = self.counted_as and card == self.rules["either_or_card"]
        if is_read and name in KINDS and name != self.counted_as:
            return 0
        if name in self.rules["cards"].get(card, {}):
            return int(self.rules["cards"][card][name])
        if name == "round-month":
            return int(MONTH_OF[card] == self.month)
        return int(name in ("any", card) or card in TAGS.get(name, MONTHS.get(name, "").split()))

    def extras(self, needs, cards):
        """The extra points, or None if a clause fails."""
        extra = 0
        for clause in listed(needs):
            if isinstance(clause, str):
                wanted = {card for card in CARDS if self.reading(None).weight(card, clause)}
                if not wanted or not wanted <= {c for c in cards if self.weight(c, clause)}:
                    return None
                continue
            kept = [
                c for c in cards if not any(self.weight(c, n) for n in listed(clause.get("except")))
            ]
            have = sum(
                max(self.weight(card, name) for name in listed(clause["of"])) for card in kept
            )
            if have < clause["count"]:
                return None
            extra += clause.get("extra", 0) * (have - clause["count"])
        return extra

    def value(self, formula):
        if isinstance(formula, dict):
            return self.value(formula["formula"])
        return int(
            self._value(ast.parse(formula, mode="eval").body)
            if isinstance(formula, str)
            else formula
        )

    def _value(self, node):
        match node:
            case ast.Constant():
                return node.value
            case ast.Name(id="points"):
                return self.points()
            case ast.Name(id="opponent_points"):
                return max(rival.settled().points() for rival in self.rivals())
            case ast.Name():
                rounds = self.rules["rounds"] or 0
                names = {"month": self.month, "true": 1, "false": 0, "rounds": rounds}
                names["is_last_round"] = 0 < rounds <= self.position["round"]
                return (self.position | names)[node.id]
            case ast.UnaryOp():
                return (
                    -self._value(node.operand)
                    if isinstance(node.op, ast.USub)
                    else not self._value(node.operand)
                )
            case ast.BinOp():
                return OPERATORS[type(node.op)](self._value(node.left), self._value(node.right))
            case ast.BoolOp():
                return (all if isinstance(node.op, ast.And) else any)(map(self._value, node.values))
            case ast.IfExp():
                return self._value(node.body if self._value(node.test) else node.orelse)
            case ast.Compare():
                values = list(map(self._value, [node.left, *node.comparators]))
                return all(OPERATORS[type(op)](*values[n : n + 2]) for n, op in enumerate(node.ops))
        function, arguments = node.func.id, list(map(self._value, node.args))
        if function in ("min", "max"):
            return (min if function == "min" else max)(arguments)
        if function == "yaku":
            return self.yaku().get(arguments[0], 0)
        pile = self.position["field" if function == "on_field" else function]
        reader = self.reader_of(function, pile)
        return sum(reader.weight(card, arguments[0]) for card in pile)

    def reader_of(self, function, pile):
        """The either-or card keeps all its kinds on the field. In a pile it has its owner's."""
        if function in ("on_field", "dealt_to_field"):
            return self.reading(None)
        if function == "captured" or self.rules["either_or_card"] not in pile:
            return self
        if self.counted_as or self.rules["either_or_choice"] == "owner":
            return self.reading(self.counted_as or NO_KIND)
        card = self.rules["either_or_card"]
        [owner] = [rival for rival in self.rivals() if card in rival.position["captured"]]
        return owner.reading(None).settled()

    def holds(self, row):
        return all(self.value(condition) for condition in listed(row.get("when")))

    def yaku(self):
        table, met = rows(self.rules["yaku"]), {}
        for name, row in table.items():
            extra = self.extras(row.get("needs"), self.position["captured"])
            times = times_met(row["months"], self.position["captured"]) if "months" in row else 1
            if extra is not None and times and self.holds(row):
                value = self.value(row["points"]) * (times if row.get("for_each") else 1) + extra
                if value > 0:
                    met[name] = value
        dropped = {other for name in met for other in table[name].get("replaces", ())}
        left = {name: value for name, value in met.items() if name not in dropped}
        return left if any(table[name].get("alone", True) for name in left) else {}

    def prompting(self):
        """The yaku that count toward having scored."""
        table = self.rules["yaku"]
        return {name: n for name, n in self.yaku().items() if table[name].get("prompts", True)}

    def points(self):
        return sum(self.yaku().values())

    def modifiers(self, *reaches):
        table = rows(self.rules["modifiers"]).values()
        return [
            row for row in table if row.get("applies_to", "yaku") in reaches and self.holds(row)
        ]

    def modified(self, points, applied, doubling=1):
        score = points + sum(self.value(row.get("add", 0)) for row in applied)
        return max(score * doubling * self.factor(applied), 0)

    def factor(self, applied):
        return prod(self.value(row.get("times", 1)) for row in applied)

    def finished(self, score, handicap, fixed=0):
        """After the handicap and the cap. The cap never takes away from a fixed score."""
        score, cap = max((score + handicap["add"]) * handicap["times"], 0), self.rules["score_cap"]
        return min(score, max(cap, fixed)) if cap else score

    def score(self, handicap=NO_HANDICAP):
        if not (points := self.points()):
            return 0
        if self.rules["yaku_paid"] == "best":
            points = max(self.yaku().values())
        threshold = self.rules["doubling_threshold"]
        doubling = 2 if threshold and points >= threshold else 1
        applied = self.modifiers("yaku", "everything")
        return self.finished(self.modified(points, applied, doubling), handicap)

    def fixed_score(self, points, handicap):
        return self.finished(self.modified(points, self.modifiers("everything")), handicap, points)

    def matches(self, check, cards):
        if "months" in check and not times_met(check["months"], cards):
            return False
        return self.extras(check.get("needs"), cards) is not None
