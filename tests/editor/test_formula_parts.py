"""Formulas as the builder's choices, and back."""

import operator
from dataclasses import asdict, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import koikoi
from koikoi.editor.controls.vocabulary import Vocabulary
from koikoi.editor.formula_parts import Amount, Clause, Condition, Count, from_json, written
from koikoi.editor.formula_reading import read_amount, read_condition
from koikoi.rules.cards import DECK
from koikoi.rules.variant import rulebook
from koikoi.rules.variant_queries import scoring_values
from support import GAMES, MODS, RULE_SETS, standard

RULES = {"mods": ["sweep-bonus"], "rounds": 6, "card_values": {"bright": 20}}
# Modifiers are worked out only for a pile with a yaku.
RULES["yaku"] = {"easy": {"needs": [{"count": 3, "of": "any"}], "points": 1}}
VARIANT = standard(**RULES)
SETS, WORDS = rulebook(VARIANT).sets, Vocabulary(VARIANT)
NAMES = ["crane", "moon", "rain-man", "boar", "pine-ribbon", "bright", "ribbon", "pine", "willow"]
SIGNS = {">=": operator.ge, "<=": operator.le, "==": operator.eq, "!=": operator.ne}
NUMBERS = st.integers(-3, 6)


@st.composite
def counts(draw, term):
    if term.takes_cards:
        names = draw(st.lists(st.sampled_from(NAMES), unique=True, min_size=1, max_size=3))
    else:
        names = [draw(st.sampled_from(term.choices)).value] if term.choices else []
    return Count(term.of, tuple(names))


@st.composite
def clauses(draw):
    term = draw(st.sampled_from(WORDS.sentences))
    count, relation = draw(counts(term)), draw(st.sampled_from(term.relations))
    if relation not in (*SIGNS, "between"):
        return Clause(count, relation)
    number = draw(st.integers(max(term.minimum, -3), 5))
    upper = number + draw(st.integers(0, 3)) if relation == "between" else 0
    return Clause(count, relation, number, upper)


@st.composite
def conditions(draw):
    some = tuple(draw(st.lists(clauses(), min_size=1, max_size=3)))
    joint = draw(st.sampled_from(["and", "or"])) if some[1:] else "and"
    return Condition(some, joint, draw(st.booleans()))


@st.composite
def amounts(draw):
    shape = draw(st.sampled_from(["each", "doubling", "either"]))
    amount = Amount(shape, draw(NUMBERS), draw(NUMBERS), most=draw(st.none() | NUMBERS))
    if shape == "either":
        return replace(amount, condition=draw(conditions()))
    if shape == "each":
        return replace(amount, count=draw(counts(draw(st.sampled_from(WORDS.things)))))
    small = [one for one in WORDS.things if "points" not in one.of and one.of != "yaku"]
    count = draw(counts(draw(st.sampled_from(small))))
    return replace(amount, step=2, count=count, beyond=draw(st.integers(0, 2)))


@st.composite
def positions(draw):
    rng = draw(st.randoms(use_true_random=True))
    cards = rng.sample([card.id for card in DECK], 48)
    return {
        "captured": cards[: rng.randint(3, 22)],
        "opponent_captured": cards[22 : rng.randint(22, 38)],
        "field": cards[38 : rng.randint(38, 48)],
        "dealt_to_field": rng.sample(cards, 8),
        **{key: rng.randint(0, 3) for key in ("calls", "opponent_calls", "cards_left")},
        **{key: rng.randint(-3, 5) for key in ("total", "opponent_total")},
        **{key: {"sweeps": rng.randint(0, 3)} for key in ("counters", "opponent_counters")},
        "wins_in_a_row": rng.randint(0, 3),
        "round": rng.randint(1, 6),
        "is_dealer": rng.random() < 0.5,
    }


def members(name):
    return {card.id for card in DECK if name in (card.id, card.kind, card.flower)}


def counted(count, at):
    """What the choices say, worked out from the position with no formula."""
    if pile := {"on_field": "field"}.get(count.of, count.of if count.of in at else ""):
        if count.names:
            return sum(len(members(name) & set(at[pile])) for name in count.names)
        return int(at[pile])
    if count.of.endswith("counter"):
        return at[f"{count.of}s"][count.names[0]]
    mine, theirs = (VARIANT.score(at[key]).yaku for key in ("captured", "opponent_captured"))
    return {
        "all_calls": at["calls"] + at["opponent_calls"],
        "lead": at["total"] - at["opponent_total"],
        "deficit": at["opponent_total"] - at["total"],
        "month": at["round"],
        "is_last_round": at["round"] == 6,
        "stopped": True,
        "card_points": 20 * len(members("bright") & set(at["captured"])),
        "points": sum(mine.values()),
        "opponent_points": sum(theirs.values()),
        "yaku": mine.get("".join(count.names), 0),
    }[count.of]


def holds(clause, at):
    n = counted(clause.count, at)
    match clause.relation:
        case "some" | "none":
            return (n > 0) == (clause.relation == "some")
        case "all":
            pile = at[{"on_field": "field"}.get(clause.count.of, clause.count.of)]
            return all(members(name) <= set(pile) for name in clause.count.names)
        case "between":
            return clause.number <= n <= clause.upper
        case "more" | "fewer":
            theirs = counted(Count(f"opponent_{clause.count.of}", clause.count.names), at)
            return n > theirs if clause.relation == "more" else n < theirs
    return SIGNS[clause.relation](n, clause.number)


def meaning(parts, at):
    if isinstance(parts, Condition):
        join = all if parts.joint == "and" else any
        return int(join(holds(clause, at) for clause in parts.clauses) != parts.is_negated)
    if parts.shape == "either":
        value = parts.step if meaning(parts.condition, at) else parts.base
    elif parts.shape == "each":
        value = parts.base + parts.step * counted(parts.count, at)
    else:
        value = parts.base * parts.step ** max(counted(parts.count, at) - parts.beyond, 0)
    return value if parts.most is None else min(value, parts.most)


def in_play(formulas, places):
    """What the engine makes of some formulas at each position."""
    rows = {f"m{n}": {"name": f"M{n}", "add": text} for n, text in enumerate(formulas)}
    variant = standard(**RULES, modifiers=rows)
    sheets = [variant.score(**at) for at in places]
    return [[sheet.added.get(slot, 0) for slot in rows] for sheet in sheets]


def read(text, like):
    return (read_condition if isinstance(like, Condition) else read_amount)(text, SETS)


def as_number(text, like):
    return f"1 if {text} else 0" if isinstance(like, Condition) else text


def has_twin(parts):
    """Whether other choices say the very same, as "none" does for "at most 0"."""
    if isinstance(parts, Amount):
        return bool(parts.condition) and has_twin(parts.condition)
    [first, *others] = parts.clauses
    if (
        parts.is_negated
        and not others
        and first.count.of in ("is_dealer", "is_last_round", "stopped")
    ):
        return True
    for one in parts.clauses:
        size = sum(len(members(name)) for name in one.count.names)
        if one.relation in SIGNS and (one.number in (0, size) or size == 1):
            return True
        if one.relation == "all" and size == 1:
            return True
    return False


@settings(max_examples=150)
@given(conditions() | amounts())
def test_what_is_written_reads_back_as_the_same_choices(parts):
    assert from_json(asdict(parts)) == parts
    back = read(written(parts, SETS), parts)
    assert back == parts or (back and has_twin(parts))


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.lists(conditions() | amounts(), min_size=8, max_size=8),
    st.lists(positions(), min_size=6, max_size=6),
)
def test_what_is_written_plays_as_its_choices_say_and_so_do_the_choices_read_back(built, places):
    texts = [written(parts, SETS) for parts in built]
    played = in_play(map(as_number, texts, built), places)
    assert played == [[meaning(parts, at) for parts in built] for at in places]
    assert played == [[meaning(back, at) for back in map(read, texts, built)] for at in places]


ATOMS = ["calls", "opponent_calls", "total", "opponent_total", "is_dealer", "0", "1", "2", "true"]
ATOMS += ['captured("moon")', 'captured("crane")', 'captured("pine")', 'opponent_captured("pine")']
JOINTS = ["+", "-", "*", "<", "<=", "==", "!=", ">", ">=", "and", "or", "and not"]
TYPED = st.recursive(
    st.sampled_from(ATOMS),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(JOINTS), inner)
        | st.builds("(not {})".format, inner)
        | st.builds("({} < {} <= {})".format, inner, inner, inner)
        | st.builds("({} if {} else {})".format, inner, inner, inner)
        | st.builds("min({}, {})".format, inner, inner)
    ),
    max_leaves=5,
)


@pytest.mark.slow
@settings(max_examples=15)
@given(st.lists(TYPED, min_size=25, max_size=25), st.lists(positions(), min_size=6, max_size=6))
def test_any_formula_is_read_as_exactly_what_it_means_or_not_at_all(texts, places):
    readings = [(t, reader(t, SETS)) for t in texts for reader in (read_condition, read_amount)]
    shown = [(as_number(f"({text})", parts), parts) for text, parts in readings if parts]
    played = in_play([text for text, _ in shown], places)
    assert played == [[meaning(parts, at) for _, parts in shown] for at in places]


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("calls", "calls > 0"),
        ("0 < Calls", "calls > 0"),
        ("calls < 1", "calls == 0"),
        ("calls ≧ 2 AND is_dealer == no", "calls >= 2 and not is_dealer"),
        ("opponent_calls + calls == 0", "calls + opponent_calls == 0"),
        ("0 < calls < 4", "1 <= calls <= 3"),
        ("captured('Rain Man') == 1", 'captured("rain-man")'),
        ('not captured("雨") > 0', 'not captured("willow")'),
        ('calls and not on_field("willow")', 'calls > 0 and on_field("willow") == 0'),
        ("not (calls or is_dealer)", "not (calls > 0 or is_dealer)"),
        ("month == 1 or month == 12", "month == 1 or month == 12"),
        ("opponent_total > total", "total < opponent_total"),
        ("total + 20 <= opponent_total", "opponent_total - total >= 20"),
        ('counter("sweeps")', 'counter("sweeps") != 0'),
        (
            'calls and (captured("moon") or captured("crane"))',
            'calls > 0 and captured("moon") + captured("crane") > 0',
        ),
    ],
)
def test_the_usual_ways_to_write_a_condition_are_read(typed, tidy):
    assert written(read_condition(typed, SETS), SETS) == tidy


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("calls * 2 + 1", "1 + 2 * calls"),
        ("calls + 1 + opponent_calls", "1 + calls + opponent_calls"),
        ("3 * (calls - 2)", "3 * calls - 6"),
        ("5 - cards_left", "5 - cards_left"),
        ("2 ** calls * 3", "3 * 2 ** calls"),
        ("min(8, 2 ** (calls - 2))", "min(2 ** (calls - 2), 8)"),
        ("3 if calls else 1", "3 if calls > 0 else 1"),
    ],
)
def test_the_usual_ways_to_write_an_amount_are_read(typed, tidy):
    assert written(read_amount(typed, SETS), SETS) == tidy


@pytest.mark.parametrize(
    "text",
    [
        *("round % 2 == 0", "calls * total", "calls or is_dealer and month == 1", "2 > 1"),
        *('captured("nothing")', "calls >", "calsl", "", "-" * 998 + "1", "99999 * 99999 * calls"),
    ],
    ids=lambda text: text[:24],
)
def test_other_formulas_are_not_read(text):
    assert (read_condition(text, SETS), read_amount(text, SETS)) == (None, None)


@pytest.mark.slow
def test_the_formulas_of_the_bundled_rules_are_read():
    variants = [*map(koikoi.load_variant, (*RULE_SETS, *GAMES))]
    variants += [koikoi.load_variant("standard", mods=[mod]) for mod in MODS]
    unread = {
        text
        for variant in variants
        for text in (*scoring_values(variant), variant.may_call)
        if isinstance(text, str)
        if not any(way(text, rulebook(variant).sets) for way in (read_condition, read_amount))
    }
    # Only a half, or a choice among three numbers, is beyond the menus.
    assert [text for text in unread if "//" not in text and text.count(" if ") < 2] == []


def test_a_tag_of_any_name_is_quoted_so_that_it_reads_back():
    variant = koikoi.load_variant({"extends": "standard", "cards": {"moon": {'a"夜': 1}}})
    sets, parts = rulebook(variant).sets, Condition((Clause(Count("captured", ('a"夜',)), "some"),))
    assert read_condition(written(parts, sets), sets) == parts
