"""Finds which variant of a study brings a figure nearest to a target."""

import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from numbers import Real

from koikoi.loader.loading import as_loaded
from koikoi.loader.nodes import Node, Scalar
from koikoi.loader.schema.coercion import guess
from koikoi.rules.variant import Variant
from koikoi.study.figures import Figure, figures_for
from koikoi.study.findings import Aim, Study, figures_of
from koikoi.study.statistics import Estimate
from koikoi.util.errors import ArgumentError
from koikoi.util.messages import code, msg, paragraph
from koikoi.util.text import fold, quote, suggest

CONFIRMED, ROUGH, MISSED, UNCONFIRMED = "confirmed", "rough", "missed", "unconfirmed"
# An interval confirms an aim only if it is no wider than this: for a mean, as a share of the aim.
_NARROW = 0.1
# The counts that decide which figures a study has, and that are not known before it is played
_MAYBE_SEEN = ({"ending:plugin", "band:negative"}, {"band:50+"})
_OF_PLUGINS = ("move_rates", "answer_rates")
# What a study needs in order to have a figure, or a family of figures
_NEEDS = {
    "seat_shares": msg("It needs a player in that seat, and fixed seats or a handicap."),
    **{
        figure: msg("It needs a variant that sets {key}.", key=code(key))
        for figure, key in (
            ("cap_rate", "score_cap"),
            ("knockout_rate", "knockout"),
            ("target_rate", "target_score"),
        )
    },
}


@dataclass(frozen=True)
class Target:
    figure: str
    value: float


def read_target(aim: object, variants: Sequence[Variant], keeps_seats: bool) -> Target:
    """Validate `FIGURE=VALUE`, or a pair of the two, against the figures that a study will have."""
    if isinstance(aim, str):
        aim = unicodedata.normalize("NFKC", aim).rpartition("=")[::2]
    match aim:
        case (str(name), str() | Real() as written) if name.strip() and written != "":
            key, is_rate = _figure_named(name.strip(), variants, keeps_seats)
            return Target(key, _value(str(written).strip(), key, is_rate))
    raise ArgumentError(msg("give a figure and a value, as in first_player_share=0.5"))


def _figure_named(name: str, variants: Sequence[Variant], keeps_seats: bool) -> tuple[str, bool]:
    """A figure's key, and whether it is a rate."""
    known = {
        figure.key: figure.is_rate
        for seen in _MAYBE_SEEN
        for figure in figures_for(variants, seen, keeps_seats)
        if len(figure.absent_from) < len(variants)
    }
    if key := next((key for key in known if fold(key) == fold(name)), None):
        return key, known[key]
    family, _, member = name.partition(".")
    if family in _OF_PLUGINS and any(member.rpartition(":")[0] in v.plugins for v in variants):
        return name, True  # only play shows which moves a plugin offers
    siblings = [key for key in known if key.startswith(f"{family}.")]
    hint = suggest(name, siblings or known)
    if family in _NEEDS:
        hint = paragraph(_NEEDS[family], hint if siblings else "")
    raise ArgumentError(paragraph(msg("this study has no figure {name}.", name=quote(name)), hint))


def _value(text: str, key: str, is_rate: bool) -> float:
    digits = text.removesuffix("%").strip().replace("−", "-")
    has_thousands = re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits)
    try:
        value = float(digits.replace(",", "" if has_thousands else "."))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ArgumentError(msg("{text} is not a number, such as 0.5 or 50%", text=quote(text)))
    if text.endswith("%"):
        if not is_rate:
            raise ArgumentError(
                msg("{figure} is not a share, so leave out the %", figure=code(key))
            )
        value /= 100
    if is_rate and not 0 <= value <= 1:
        raise ArgumentError(
            msg("{figure} is a share from 0 to 1. For half, write 0.5 or 50%", figure=code(key))
        )
    return value


def estimates_of(target: Target, study: Study) -> dict[int, Estimate]:
    """The figure under each variant that has it, by the variant's place."""
    figure = figure_of(target, study)
    return {
        place: findings.figures[figure.key]
        for place, findings in enumerate(study.results)
        if figure and figure.key in findings.figures and place not in figure.absent_from
    }


def figure_of(target: Target, study: Study) -> Figure | None:
    return next((figure for figure in figures_of(study) if figure.key == target.figure), None)


def nearest_to(target: Target, estimates: dict[int, Estimate]) -> int:
    return min(estimates, key=lambda place: abs(estimates[place].mean - target.value))


def allows(estimate: Estimate, target: Target) -> bool:
    """Whether an interval has room for the target."""
    low, high = estimate.low, estimate.high
    return low is None or high is None or low <= target.value <= high


def with_aim(study: Study, target: Target, fresh: Study | None) -> Study:
    """A study with its nearest variant marked. `fresh` is that variant on other shuffles."""
    figure, found = figure_of(target, study), estimates_of(target, study)
    if not (figure and found):
        return study
    aim = Aim(target.figure, target.value, nearest_to(target, found), verdict=UNCONFIRMED)
    if fresh and (again := fresh.results[0]).matches:
        verdict = _verdict(again.figures.get(figure.key), target, figure)
        if verdict == CONFIRMED and not allows(found[aim.nearest], target):
            verdict = ROUGH  # the two runs disagree
        aim = replace(aim, confirmation=again, seed=fresh.seed, verdict=verdict)
    return replace(study, aim=aim, partial=not fresh or fresh.partial)


def _verdict(fresh: Estimate | None, target: Target, figure: Figure) -> str:
    """What a fresh run says of the aim."""
    if fresh is None or fresh.low is None or fresh.high is None:
        return UNCONFIRMED
    if not allows(fresh, target):
        return MISSED
    scale = max(abs(target.value), 1)
    if figure.is_rate:  # a rare event needs a narrower interval
        scale = min(max(5 * min(target.value, 1 - target.value), 0.1), 1)
    return CONFIRMED if fresh.high - fresh.low <= _NARROW * scale else ROUGH


def lines_through(place: int, variants: Sequence[Variant]) -> dict[str, dict[int, int]]:
    """For each swept number, its value in the variants that differ from one in nothing else."""
    settings = [_settings(variant) for variant in variants]
    own, lines = settings[place], {}
    for key in own:
        line = {
            other: value
            for other, theirs in enumerate(settings)
            if type(value := theirs.get(key)) is int and theirs | {key: own[key]} == own
        }
        if place in line and len(set(line.values())) > 1:
            lines[key] = dict(sorted(line.items(), key=lambda item: item[1]))
    return lines


def _settings(variant: Variant) -> dict[str, object]:
    """A variant's overrides by dotted key, and under no key the files beneath them."""
    loaded = as_loaded(variant)
    files = [layer.origin.identity for layer in loaded.layers if layer not in loaded.overrides]
    return {"": files} | dict(pair for layer in loaded.overrides for pair in _leaves(layer.root))


def _leaves(node: Node, path: tuple[str, ...] = ()) -> Iterator[tuple[str, object]]:
    for child in node.children.values():
        if child.children:
            yield from _leaves(child, (*path, child.key))
        else:
            value = child.plain()  # a plugin's options are still as they were typed
            yield ".".join((*path, child.key)), guess(value) if isinstance(value, Scalar) else value
