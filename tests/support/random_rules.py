"""Random variants and positions, from a seeded generator."""

from support.naive import CARDS, MONTHS, SEATS, TAGS
from support.naive_games import go_stop_houses

SETS = [*TAGS, *TAGS, "lucky", "round-month", "any", *list(MONTHS)[::3], *CARDS[::7]]
NAMES = "round month is_dealer cards_left calls opponent_calls total opponent_total true (false)"
NAMES += " rounds is_last_round wins_in_a_row stopped"
PILES = ["captured", "opponent_captured", "on_field", "dealt_to_field"]
WORDS = {"name": "Ours", "japanese": "役", "description": "In our own words"}
CHOICES = {
    "notes": [[], [], ["The loser makes the tea."]],
    "tied_cut": ["again", "higher-card"],
    "packet_size": [1, 2, 3, 4, 16],
    "both_lucky": ["redeal", "draw", "dealer", "play"],
    "draw": ["always", "after-miss", "first", "miss-to-hand"],
    "play_until": ["hands-empty", "hands-empty", "stock-empty"],
    "last_card": ["stop", "choose"],
    "after_call": ["higher-total", "new-yaku", "any-better-yaku"],
    "who_scores": ["winner", "winner", "everyone"],
    "yaku_paid": ["all", "all", "best"],
    "doubling_threshold": [False, 3, 7],
    "score_cap": [False, 10],
    "exhausted": [*["draw", "dealer-wins"] * 3, "replay"],
    "dealer_privilege": [6, 1],
    "unfinished_call": ["forfeit", "collect", "highest-collects", "all-collect", "lose"],
    "dealer_after_win": ["winner", "loser", "alternate"],
    "dealer_after_draw": ["stays", "passes"],
    "dealer_after_redeal": ["stays", "passes"],
    "rounds": [1, 1, 2, 2, 3, 3, 14, False],
    "payment": ["bank", "transfer", "deduct", "caller-pays"],
    "liable_caller": ["latest", "first", "only", "last-unimproved"],
    "shortfall": ["owed", "owed", "forgiven", "forgiven-at-once"],
    "winnings_limit": [*[False] * 4, 1, 2],
    "payment_cap": [*[False] * 4, 4, 15],
    "knockout": [True, False],
    "target_score": [False, 40],
    "after_last_round": ["highest-wins", "highest-wins", "draw"],
    "tie": ["draw", "extra-round"],
    "extra_rounds": [1, 2, 5],
}
# Only a scorebook reads these, so they must change nothing in a match.
SITTING_OUT = {
    "dealer_plays": [True, False],
    "sales_paid_by": ["nobody", "non-dealers", "all-players", "losers"],
    "sales_join_score": [True, False],
    "drop_out_fee": [0, 12],
    "drop_out_step": [0, 6],
    "multiplied": [True, False],
    "drop_out_twice": [True, False],
    "after_draw": ["choose-again", "same-players"],
    "blank_from": [False, 7],
}
OPTIONS = {
    "bombs": {"three_cards_only": True, "compulsory": True},
    "carried-stake": {"most": 3},
    "first-bright": {"points": 4},
    "hachi-hachi": {"kan": 10, "carry_tokens": False, "boar_deer_butterflies": True},
    "oni": {"straight_to_pile": True},
    "sweep-bonus": {"points": 1, "steal": True},
}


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
    shapes += [f"(({a}) % 5 - 2) ** min({b}, 3)"]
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


def yaku_row(rng, earlier):
    months = {"months": rng.choice([[4], [4], [2], [3, 2], [2, 2]])}
    months |= sometimes(rng, {"for_each": True, "needs": needs(rng)})
    optional = {
        "when": formula(rng),
        "alone": False,
        "replaces": rng.sample(earlier, min(len(earlier), 2)),
    }
    row = months if rng.random() < 0.15 else {"needs": needs(rng)}
    row |= {"prompts": False} if rng.random() < 0.15 else {}
    return row | {"points": small(rng)} | sometimes(rng, optional) | sometimes(rng, WORDS)


def easy_yaku(rng):
    """Yaku that come early and keep growing, so that there are calls and choices to make."""
    return {
        kind: {"needs": [{"count": rng.randint(2, 4), "of": kind, "extra": 1}], "points": 1}
        for kind in rng.sample(["animal", "ribbon", "chaff"], rng.choice([0, 2, 3]))
    }


def modifier_row(rng, yaku):
    row = {"name": "M", rng.choice(["add", "times"]): small(rng, yaku)}
    reach = rng.choice(["yaku", "everything", "everything"])
    return row | sometimes(rng, {"when": formula(rng, yaku), "applies_to": reach} | WORDS)


def deal_checks(rng):
    tests = [{"months": months} for months in ([4], [3], [3, 2], [2, 2, 2])]
    checks = {
        f"c{n}": {
            "in": rng.choice(["hand", "field"]),
            "then": rng.choice(["win", "win", "win", "redeal", "draw"]),
            "points": n + 2,
        }
        | rng.choice([*tests, {"needs": [{"count": 2, "of": "bright"}]}])
        | sometimes(rng, WORDS)
        for n in range(rng.randrange(3))
    }
    for n in range(rng.choice([0, 0, 1, 4])):
        paying = {"in": rng.choice(["hand", "hand", "field"]), "then": "pay"}
        paying |= rng.choice([*tests, {"months": [2]}, {"needs": [{"count": 2, "of": "ribbon"}]}])
        paying |= rng.choice([{}, {"group": "a"}, {"group": "a"}, {"group": "b"}])
        checks[f"p{n}"] = paying | {"points": rng.randint(1, 9)}
    # Tests that leave no doubt about which cards are the ones to capture
    taken = rng.choice([{"months": [4]}, {"needs": ["sake-cup"]}, {"needs": ["boar", "deer"]}])
    return checks | sometimes(rng, {"claim": {"in": "field", "then": "capture"} | taken})


def handicap(rng):
    parts = {"start": rng.choice([-15, 3, 10]), "add": rng.choice([-2, 1, 3]), "times": 2}
    return dict(rng.sample(list(parts.items()), rng.randint(1, 3)))


def table(rng):
    players = rng.choice([2, 2, 3, 4, 4])
    hand = rng.choice([size for size in (1, 3, 4, 5, 6, 7, 8, 10, 12) if players * size <= 24])
    seats, has_teams = SEATS[:players], players == 4 and rng.random() < 0.5
    a_seat_of_each_side = [rng.choice(seats[::2]), rng.choice(seats[1::2])] if has_teams else seats
    return {
        "players": players,
        "teams": has_teams,
        "handicaps": sometimes(rng, {seat: handicap(rng) for seat in a_seat_of_each_side}),
        "sitting_out": sometimes(rng, {key: rng.choice(one) for key, one in SITTING_OUT.items()}),
        "first_dealer": rng.choice([*["earlier-month", "later-month"] * 2, "random", *seats]),
        "hand_size": hand,
        "field_size": rng.randint(0, min(16, 48 - 2 * players * hand)),
        "deal_order": rng.sample(["dealer", "others", "field"], 3),
    }


def card_changes(rng):
    cards = {
        card: {rng.choice(["chaff", "lucky", "ribbon"]): rng.choice([False, 1, 2, 9])}
        for card in rng.sample(CARDS, 4)
    }
    cards["boar"] = {"lucky": 3}
    if rng.random() < 0.6:
        return {"cards": cards}
    card = rng.choice(["sake-cup", "sake-cup", "rain-man"])
    cards[card] = {"chaff": rng.choice([1, 2])} | sometimes(rng, {"ribbon": 1})
    choice = rng.choice(["owner", "best"])
    return {"cards": cards, "either_or_card": card, "either_or_choice": choice}


def variant(rng):
    """A variant that may use any key of the rules."""
    names = [f"y{n}" for n in range(rng.choice([1, 1, 4, 4, 9, 20]))]
    described = {"formula": formula(rng, names), "description": "As we play it"}
    choices = CHOICES | {
        "stop_minimum": [1, 1, 3, small(rng, names), described],
        "may_stop": [True, True, True, True, formula(rng, names), described],
        "may_call": [True, True, True, True, formula(rng, names), described],
    }
    document = {key: rng.choice(values) for key, values in choices.items()} | {
        **table(rng),
        **card_changes(rng),
        "starting_points": 20,
        "yaku": {name: yaku_row(rng, names[:n]) for n, name in enumerate(names)} | easy_yaku(rng),
        "modifiers": {f"m{n}": modifier_row(rng, names) for n in range(rng.randrange(4))},
        "deal_checks": deal_checks(rng),
    }
    if document["exhausted"] == "replay":  # some round must be won, or none ever counts
        document["yaku"]["pair"] = {"needs": [{"count": 2, "of": "any"}], "points": 1}
        document |= {"stop_minimum": 1, "may_stop": True}
    if not document["rounds"]:
        document |= {"knockout": True, "target_score": 40, "exhausted": "dealer-wins"}
    return document


def of_related_games(rng, document):
    """Keys that the naive referee of Koi-Koi has no rule for."""
    jokers = ["double-joker-1", "double-joker-2", "triple-joker"]
    keys = {
        "game": "Ours",
        "call": "Again",
        "eleventh_month": rng.choice(["willow", "paulownia"]),
        "jokers": rng.sample(jokers, rng.randint(1, 3)),
        "capture": rng.choice(["at-once", "after-flip", "after-flip"]),
        "card_values": {"bright": 20, "ribbon": rng.randint(0, 5), "pine": 1},
        "par": rng.choice([10, "even-share"]),
        "card_points_paid": rng.choice(["always", "when-exhausted"]),
        "team_hand_size": document["hand_size"],
    }
    if 2 * document["players"] * document["hand_size"] + document["field_size"] <= 44:
        keys["leave_out"] = [rng.choice(["iris", "plum"])]
    if "either_or_card" in document:
        keys["either_or_choice"] = "convert"
    return sometimes(rng, keys)


def with_plugins(rng, names):
    """Random rules, some of these plugins, and what the naive referee has no rule for."""
    document = variant(rng)
    names = [name for name in names if name != "hachi-hachi" or document["players"] == 3]
    chosen = rng.sample(names, rng.choice([1, 1, 2, 3, 6]))
    document["plugins"] = {name: sometimes(rng, OPTIONS.get(name, {})) for name in chosen}
    document |= of_related_games(rng, document)
    if "go-stop" in chosen:
        document["plugins"]["go-stop"] = go_stop_houses.random_options(rng)
        document["plugins"].pop("bombs", None)
        document["plugins"].setdefault("carried-stake", {})
        document["capture"] = "after-flip"
    if document.get("capture") == "after-flip":
        document["draw"] = "always"
    if "roppyakken" in chosen:
        document["plugins"]["roppyakken"]["deciding_yaku"] = ["y0"]
        document["target_score"] = False  # the plugin has a target of its own
    for row in document["modifiers"].values():
        if row.get("applies_to") != "everything":
            row |= sometimes(rng, {"per_payer": True})
    if "sweep-bonus" in chosen:
        swept = {"when": 'counter("sweeps") > opponent_counter("sweeps")', "points": 1}
        document["yaku"] |= sometimes(rng, {"swept": swept})
    return document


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
