"""Random variants and positions, from a seeded generator."""

from support.naive import CARDS, MONTHS, TAGS

SETS = [*TAGS, *TAGS, "lucky", "round-month", "any", *list(MONTHS)[::3], *CARDS[::7]]
NAMES = "round month is_dealer cards_left calls opponent_calls total opponent_total true (false)"
PILES = ["captured", "opponent_captured", "on_field", "dealt_to_field"]


def formula(rng, yaku=(), depth=2):
    if depth == 0 or rng.random() < 0.2:
        scored = ["points", "opponent_points", *(f'yaku("{name}")' for name in yaku[:2])]
        counted = f'{rng.choice(PILES)}("{rng.choice(SETS)}")'
        return rng.choice(
            [str(rng.randrange(6)), rng.choice(NAMES.split()), counted, *(scored if yaku else ())]
        )
    a, b, c = (formula(rng, yaku, depth - 1) for _ in range(3))
    x, y = rng.choices(["<", "<=", "==", "!=", ">=", ">"], k=2)
    shapes = [f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"-{a} // 3", f"({a} - 7) % 4", f"not {a}"]
    shapes += [f"{a} {x} {b}", f"{a} {x} {b} {y} {c}", f"{a} and {b}", f"{a} or {b} and {c}"]
    shapes += [f"{a} if {b} else {c}", f"min({a}, {b})", f"max({a}, {b}, {c})"]
    return f"({rng.choice(shapes)})"


def small(rng, yaku=()):
    """A formula whose value cannot take a score past the limit."""
    return rng.randrange(5) if rng.random() < 0.5 else f"max(-2, min(4, {formula(rng, yaku)}))"


def needs(rng):
    def clause():
        if rng.random() < 0.25:
            return rng.choice(SETS)
        counted = {"count": rng.randint(1, 5), "of": rng.sample(SETS, rng.randint(1, 2))}
        return counted | sometimes(rng, {"except": rng.choice(SETS), "extra": rng.randint(1, 2)})

    return [clause() for _ in range(rng.randint(1, 2))]


def sometimes(rng, keys):
    return {key: value for key, value in keys.items() if rng.random() < 0.35}


def variant(rng):
    names = [f"y{n}" for n in range(rng.choice([1, 4, 9, 20]))]
    hand = rng.choice([1, 3, 7, 8, 10, 12])
    yaku = {
        name: {"needs": needs(rng), "points": small(rng)}
        | sometimes(
            rng,
            {"when": formula(rng), "alone": False, "replaces": rng.sample(names[:n], min(n, 2))},
        )
        for n, name in enumerate(names)
    }
    modifiers = {
        f"m{n}": {"name": "M", rng.choice(["add", "times"]): small(rng, names)}
        | sometimes(rng, {"when": formula(rng, names)})
        for n in range(rng.randrange(4))
    }
    checks = {
        f"c{n}": {
            "in": rng.choice(["hand", "field"]),
            "then": rng.choice(["win", "win", "redeal"]),
            "points": n + 2,
        }
        | rng.choice(
            [
                {"months": rng.choice([[4], [3], [3, 2], [2, 2, 2]])},
                {"needs": [{"count": 2, "of": "bright"}]},
            ]
        )
        for n in range(rng.randrange(3))
    }
    cards = {
        card: {rng.choice(["chaff", "lucky", "ribbon"]): rng.choice([False, 1, 2, 9])}
        for card in rng.sample(CARDS, 4)
    }
    choices = {
        "both_lucky": ["redeal", "draw", "dealer", "play"],
        "draw": ["always", "after-miss"],
        "last_card": ["stop", "choose"],
        "after_call": ["higher-total", "new-yaku"],
        "exhausted": ["draw", "dealer-wins"],
        "unfinished_call": ["forfeit", "collect"],
        "dealer_after_win": ["winner", "loser", "alternate"],
        "dealer_after_draw": ["stays", "passes"],
        "payment": ["bank", "transfer", "deduct"],
        "tie": ["draw", "draw", "extra-round"],
        "knockout": [True, False],
        "rounds": [1, 3, 14],
        "doubling_threshold": [False, 3, 7],
        "score_cap": [False, 10],
        "target_score": [False, 40],
        "stop_minimum": [1, 3, small(rng, names)],
        "may_call": [True, True, formula(rng, names)],
    }
    return {key: rng.choice(values) for key, values in choices.items()} | {
        "hand_size": hand,
        "field_size": rng.randint(0, min(12, 48 - 4 * hand)),
        "starting_points": 20,
        "cards": cards | {"boar": {"lucky": 3}},
        "yaku": yaku,
        "modifiers": modifiers,
        "deal_checks": checks,
    }


def position(rng):
    deck, mine = rng.sample(CARDS, 48), rng.randrange(30)
    piles = {"captured": deck[:mine], "opponent_captured": deck[30:42], "field": deck[42:]}
    numbers = {key: rng.randrange(4) for key in ("calls", "opponent_calls", "cards_left")}
    totals = {key: rng.randint(-9, 30) for key in ("total", "opponent_total")}
    rest = {
        "round": rng.randint(1, 30),
        "is_dealer": rng.random() < 0.5,
        "dealt_to_field": deck[::6],
    }
    return piles | numbers | totals | rest
