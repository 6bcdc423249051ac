"""Reads a count of cards as each language has it: `10 chaff`, `カス10枚`, `피 열 장`, `十张皮`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_HAN_DIGITS = dict(zip("一二三四五六七八九两兩", (*range(1, 10), 2, 2), strict=True))
_KOREAN_DIGITS = {"석": 3, "넉": 4} | {
    word: n
    for n, word in enumerate(("한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉"), 1)
}
_DIGITS = _HAN_DIGITS | _KOREAN_DIGITS
_TENS = {"十": 10, "二十": 20, "열": 10, "스물": 20, "스무": 20}
_COUNTER = "[枚장개张張]"
# A number in words is only taken before a counter, since 三光 and 열끗 are names.
_IN_WORDS = re.compile(
    f"(?:({'|'.join(_TENS)})({'|'.join(_DIGITS)})?|({'|'.join(_DIGITS)}))(?= ?{_COUNTER})"
)
_NUMBER = r"(?P<number>\d{1,3})"
_MORE = r"(?P<plus>(?:\+|ほかに|他に|あと|さらに|另外|另有|再|추가) ?)?"
_COUNT_FIRST = re.compile(
    rf"{_MORE}{_NUMBER}(?: ?[x×*] ?| ?{_COUNTER}[の의的]? ?|[ -])?"
    r"(?P<more>(?:more|other) )?(?P<set>\D.*)"
)
_COUNT_LAST = re.compile(
    rf"{_MORE}(?P<set>.*?\D) ?(?:[x×*:=が] ?)?{_NUMBER}(?: ?{_COUNTER})?(?P<more> ?더)?"
)
_COUNTED_NOUN_FIRST = re.compile(r"\d+ ?[枚장개] ")
# Where a space is due in a run such as `カス10枚タネ5枚` or `10张皮5张种`
_RUN_ON = re.compile(r"(?<=[枚장])(?![の의더])|(?<![\d+外有再])(?=\d+[张張])")


class TypedCount(NamedTuple):
    """`number` cards of the set that is named `of`: in all, or if `is_more`, besides others."""

    of: str
    number: int
    is_more: bool


def counts_in(typed: str) -> Iterator[TypedCount]:
    """Each way to read a text as a count, whether or not it names a set."""
    for pattern in (_COUNT_FIRST, _COUNT_LAST):
        parts = pattern.fullmatch(_in_digits(typed.casefold()))
        # `pine-chaff-3` is a mistyped card, not a count.
        if parts and not parts["set"].endswith("-"):
            is_more = bool(parts["plus"] or parts["more"])
            yield TypedCount(parts["set"], int(parts["number"]), is_more)


def is_unusual_order(typed: str) -> bool:
    """Whether a count's number may well be a neighbour's, as in `chaff 10` or `10장 피`."""
    return typed.split()[-1].isdecimal() or bool(_COUNTED_NOUN_FIRST.match(_in_digits(typed)))


def spaced_out(text: str) -> str:
    """The text with a space between counts that were typed with none."""
    return _RUN_ON.sub(" ", _in_digits(text))


def _in_digits(text: str) -> str:
    def number(found: re.Match[str]) -> str:
        return str(_TENS.get(found[1], 0) + _DIGITS.get(found[2] or found[3], 0))

    return _IN_WORDS.sub(number, text)
