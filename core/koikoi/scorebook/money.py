"""The price of a point, read as people type it, and exact sums of money written the same way."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from koikoi.scorebook.entries import tidy_name
from koikoi.util.errors import NotationError
from koikoi.util.messages import msg
from koikoi.util.text import quote

# A full stop after a letter belongs to the unit, as in "Rs.5".
_PRICE = re.compile(r"(\D*?)((?:(?<![^\W\d])[.,])?\d(?:[\d.,' ]*\d)?)(\D*)")
_FULL_WIDTH = str.maketrans("\uff0c\uff0e\u2019", ",.'")
_GROUPED = r"[1-9]\d{0,2}(?P<group>[,.' ])\d{3}(?:(?P=group)\d{3})*"
_NUMBER = re.compile(rf"(?P<whole>{_GROUPED}|\d*)(?:(?P<point>[.,])(?P<fraction>\d+))?")
_MOST_DIGITS = 12  # so that no sum is too long for a Decimal to hold exactly


@dataclass(frozen=True)
class Price:
    """What a point is worth. The rest is how it was typed: its unit, and its two separators."""

    text: str
    amount: Decimal
    before: str
    after: str
    point: str
    group: str

    @property
    def unit(self) -> str:
        return (self.before + self.after).strip()

    def written(self, money: Decimal) -> str:
        """A sum of money, without its sign."""
        separators = str.maketrans({",": self.group, ".": self.point})
        return self.before + f"{abs(money):,f}".translate(separators) + self.after

    def signed(self, money: Decimal) -> str:
        return sign_of(money) + self.written(money)


def sign_of(amount: Decimal | int) -> str:
    return "+" if amount > 0 else "\N{MINUS SIGN}" if amount < 0 else ""


def money_for(price: Price | None, points: int) -> str:
    """What some points won or lost are worth, or "" if they have no price."""
    return price.signed(points * price.amount) if price else ""


def read_price(typed: str) -> Price | None:
    """A price such as `100 원`, `€0.05` or `0,5 €`, or None for a blank. Raises NotationError."""
    if not (text := tidy_name(typed)):
        return None
    parts = _PRICE.fullmatch(text.translate(_FULL_WIDTH))
    number = parts and _NUMBER.fullmatch(unicodedata.normalize("NFKC", parts[2]))
    if not parts or not number or (number["group"] and number["group"] == number["point"]):
        raise NotationError(
            msg("{price} is not one number and a unit, such as 100 ₩ or €0.05", price=quote(text))
        )
    whole, fraction = re.sub(r"\D", "", number["whole"]), number["fraction"] or ""
    # A comma before three digits marks thousands wherever it is common. A full stop may not.
    if number["group"] == "." and not fraction and number["whole"].count(".") == 1:
        raise NotationError(
            msg(
                "{price} could be {large} or {small}: write one of those",
                price=quote(text),
                large=whole,
                small=f"{Decimal(number['whole']).normalize():f}",
            )
        )
    amount = Decimal(f"{whole or 0}.{fraction}")
    if not amount or re.search("[-\N{MINUS SIGN}\uff0d]", parts[1]):
        raise NotationError(msg("{price} is not above 0", price=quote(text)))
    if len(whole + fraction) > _MOST_DIGITS:
        raise NotationError(msg("a price has {n} digits at most", n=_MOST_DIGITS))
    point = number["point"] or ("," if number["group"] == "." else ".")
    group = number["group"] or ("." if point == "," else ",")
    return Price(text, amount, parts[1], parts[3], point, group)
