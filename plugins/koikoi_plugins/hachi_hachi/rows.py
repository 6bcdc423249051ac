"""The captured yaku and the hand yaku. They are here and not in YAML, since a kan may change."""

from collections.abc import Iterator
from typing import Any

from koikoi import CardSet, DealCheck, Options, Pile, Yaku, msg

BY_MONTH, BY_CHAFF = "by-month", "by-chaff"
# The hand yaku that earn a bonus, if their holder goes on to capture enough
TRIPLES = {
    "triple",
    "standing-triple",
    "two-triples",
    "triple-and-standing-triple",
    "two-standing-triples",
    "triple-and-two-pairs",
}
POOR_HANDS = {"all-chaff", "one-animal", "one-ribbon", "ribbons-and-chaff"}

STANDING_MONTHS = (4, 5, 7)
PAULOWNIA_CHAFF = CardSet(["paulownia-chaff-1", "paulownia-chaff-2", "yellow-paulownia"])
CHAFF = ["chaff", "willow"]


def captured_yaku(options: Options) -> Iterator[Yaku]:
    kan = options["kan"]
    yield Yaku(
        "five-brights",
        name=msg("Five Brights"),
        needs=["bright"],
        points=12 * kan,
        replaces=["dry-four"],
    )
    dry_four = ["crane", "curtain", "moon", "phoenix"]
    yield Yaku("dry-four", name=msg("Dry Four"), needs=dry_four, points=10 * kan)
    ribbons = {"count": 7, "of": "ribbon", "except": "willow-ribbon"}
    yield Yaku("seven-ribbons", name=msg("Seven Ribbons"), needs=[ribbons], points=10 * kan)
    yield Yaku("poetry-ribbons", name=msg("Poetry Ribbons"), needs=["poetry"], points=7 * kan)
    yield Yaku("blue-ribbons", name=msg("Blue Ribbons"), needs=["blue"], points=7 * kan)
    if options["boar_deer_butterflies"]:
        name, animals = msg("Boar-Deer-Butterflies"), ["boar", "deer", "butterflies"]
        yield Yaku("boar-deer-butterflies", name=name, needs=animals, points=7 * kan)


def hand_yaku(options: Options) -> Iterator[DealCheck]:
    for group, table in ((BY_MONTH, _by_month()), (BY_CHAFF, _by_chaff())):
        for check, name, japanese, kan, test in table:
            points = kan * options["kan"]
            yield DealCheck(
                check, then="pay", group=group, name=name, japanese=japanese, points=points, **test
            )


Row = tuple[str, str, str, int, dict[str, Any]]  # the id, two names, the kan and the test


def _by_month() -> list[Row]:
    standing = {
        "months": [3],
        "when": _has_standing_triple,
        "description": msg(
            "Three wisteria, three iris, three bush clover, or the three paulownia chaff."
        ),
    }
    mixed = {
        "months": [3, 3],
        "when": _has_standing_triple,
        "description": msg("Two triples, of which one is a Standing Triple."),
    }
    both = {
        "months": [3, 3],
        "when": _has_two_standing_triples,
        "description": msg("Two triples, which are both Standing Triples."),
    }
    return [
        ("triple", msg("Triple"), "三本", 2, {"months": [3]}),
        ("standing-triple", msg("Standing Triple"), "立三本", 3, standing),
        ("three-pairs", msg("Three Pairs"), "喰付", 4, {"months": [2, 2, 2]}),
        ("four-of-a-month", msg("Four of a Month"), "手四", 6, {"months": [4]}),
        ("two-triples", msg("Two Triples"), "二三本", 6, {"months": [3, 3]}),
        ("triple-and-standing-triple", msg("Triple and Standing Triple"), "三本立三本", 7, mixed),
        ("two-standing-triples", msg("Two Standing Triples"), "二立三本", 8, both),
        ("triple-and-two-pairs", msg("Triple and Two Pairs"), "はねけん", 7, {"months": [3, 2, 2]}),
        ("four-and-a-pair", msg("Four and a Pair"), "一二四", 8, {"months": [4, 2]}),
        ("four-and-a-triple", msg("Four and a Triple"), "四三", 20, {"months": [4, 3]}),
    ]


def _by_chaff() -> list[Row]:
    def six_and(kind: str, description: str) -> dict[str, Any]:
        needs = [{"count": 6, "of": CHAFF}, {"count": 1, "of": kind, "except": "willow"}]
        return {"needs": needs, "description": description}

    all_chaff = {
        "needs": [{"count": 7, "of": CHAFF}],
        "description": msg("Seven chaff. Any willow counts as chaff."),
    }
    ribbons = {
        "needs": [
            {"count": 7, "of": [*CHAFF, "ribbon"]},
            {"count": 2, "of": "ribbon", "except": "willow"},
        ],
        "description": msg("Two ribbons or more, and the rest chaff. Any willow counts as chaff."),
    }
    bright = six_and("bright", msg("Six chaff and a bright. Any willow counts as chaff."))
    animal = six_and("animal", msg("Six chaff and an animal. Any willow counts as chaff."))
    ribbon = six_and("ribbon", msg("Six chaff and a ribbon. Any willow counts as chaff."))
    return [
        ("all-chaff", msg("All Chaff"), "空素", 4, all_chaff),
        ("one-bright", msg("One Bright"), "光一", 4, bright),
        ("one-animal", msg("One Animal"), "十一", 3, animal),
        ("one-ribbon", msg("One Ribbon"), "短一", 3, ribbon),
        ("ribbons-and-chaff", msg("Ribbons and Chaff"), "赤", 2, ribbons),
    ]


def _standing_triples(hand: Pile) -> int:
    triples = hand.by_month(3)
    return sum(
        next(iter(one)).month in STANDING_MONTHS or one == PAULOWNIA_CHAFF for one in triples
    )


def _has_standing_triple(hand: Pile) -> bool:
    return _standing_triples(hand) >= 1


def _has_two_standing_triples(hand: Pile) -> bool:
    return _standing_triples(hand) >= 2
