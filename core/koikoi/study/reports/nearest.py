"""Answers "Which comes nearest to the aim?" in sentences."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from koikoi.rules.variant import Variant
from koikoi.study import aiming
from koikoi.study.aiming import Target
from koikoi.study.figures import Figure
from koikoi.study.findings import Advice, Aim, Study
from koikoi.study.reports.wording import MOST_VARIANTS, interval, number
from koikoi.study.statistics import Estimate
from koikoi.util.messages import all_of, code, msg, paragraph


def aim_advice(study: Study, target: Target, variants: Sequence[Variant]) -> Advice:
    question, figure = msg("Which comes nearest to the aim?"), aiming.figure_of(target, study)
    if not (study.aim and figure):
        never = msg(
            "There is no telling, since {figure} never came up.", figure=code(target.figure)
        )
        return Advice(question, [never])
    return Advice(question, list(_Nearest(study, study.aim, figure, variants).sentences()))


class _Nearest:
    def __init__(self, study: Study, aim: Aim, figure: Figure, variants: Sequence[Variant]) -> None:
        self._study, self._aim, self._figure, self._variants = study, aim, figure, variants
        self._target = Target(aim.figure, aim.target)
        self._found = aiming.estimates_of(self._target, study)

    def sentences(self) -> Iterator[str]:
        aim = self._aim
        yield msg(
            'The aim is {value} for "{figure}". The nearest is {variant}, with {found}.',
            value=number(aim.target, self._figure),
            figure=self._figure.label,
            variant=self._study.results[aim.nearest].variant,
            found=self._with_interval(self._found[aim.nearest]),
        )
        yield self._confirmation()
        rivals = [p for p, one in self._found.items() if aiming.allows(one, self._target)]
        rivals = [place for place in rivals if place != aim.nearest][:MOST_VARIANTS]
        if rivals and aim.verdict == aiming.CONFIRMED:
            yield msg("The aim may also be met by {variants}.", variants=self._named(rivals))
        is_off = not aiming.allows(self._found[aim.nearest], self._target)
        if aim.verdict == aiming.MISSED or is_off:
            yield self._what_to_try()

    def _confirmation(self) -> str:
        aim = self._aim
        if not aim.confirmation:
            return msg("The study was stopped before fresh shuffles could confirm that.")
        if not (fresh := aim.confirmation.figures.get(aim.figure)):
            return msg("On fresh shuffles the figure never came up, so that is not confirmed.")
        played = msg(
            "On fresh shuffles, {n:,} more match with seed {seed} gave {found}.",
            "On fresh shuffles, {n:,} more matches with seed {seed} gave {found}.",
            n=aim.confirmation.matches,
            seed=aim.seed,
            found=self._with_interval(fresh),
        )
        if aim.verdict == aiming.CONFIRMED:
            return paragraph(played, msg("That confirms it."))
        if aim.verdict == aiming.MISSED:
            return paragraph(played, msg("That misses the aim."))
        if not aiming.allows(self._found[aim.nearest], self._target):
            return paragraph(played, msg("That fits the aim, but the first run did not."))
        return paragraph(
            played, msg("That fits the aim, but only roughly. Play more matches to be sure.")
        )

    def _what_to_try(self) -> str:
        means = {place: estimate.mean for place, estimate in self._found.items()}
        target, again = self._aim.target, self._aim.confirmation
        if again and not self._study.partial and (fresh := again.figures.get(self._aim.figure)):
            means[self._aim.nearest] = (means[self._aim.nearest] + fresh.mean) / 2
        lines = {
            key: {place: value for place, value in line.items() if place in means}
            for key, line in aiming.lines_through(self._aim.nearest, self._variants).items()
        }
        for key, line in lines.items():
            pairs = [
                (a, b) for a, b in pairwise(line) if (means[a] < target) != (means[b] < target)
            ]
            if pairs:
                a, b = min(pairs, key=lambda pair: self._aim.nearest not in pair)
                share = (target - means[a]) / (means[b] - means[a])
                return _between(key, line[a], line[b], share)
        if min(means.values()) < target < max(means.values()):
            return msg(
                "The aim lies between two variants of the sweep. "
                "To get nearer, sweep a number as well, such as a yaku's points."
            )
        return paragraph(msg("The aim lies outside the sweep."), self._way_out(lines))

    def _way_out(self, lines: dict[str, dict[int, int]]) -> str:
        changes = (one.differences.get(self._aim.figure) for one in self._study.results)
        is_clear = any(not change.within_noise for change in changes if change)
        if not (is_clear or any(map(self._is_steady, lines.values()))):
            return msg(
                "No value clearly moves this figure. Try values further apart, or another rule."
            )
        for key, line in lines.items():
            own, values = line.get(self._aim.nearest), sorted(line.values())
            if own == values[-1]:
                return msg("Try values of {key} above {n}.", key=code(key), n=own)
            if own == values[0] and own:
                return msg("Try values of {key} below {n}.", key=code(key), n=own)
        return msg("Try another rule.")

    def _is_steady(self, line: dict[int, int]) -> bool:
        """Whether the figure moves one way along three or more values.

        A few matches leave even a large change unclear, and yet that shows where to look next.
        """
        means = [self._found[place].mean for place in line]
        is_ordered = means in (sorted(means), sorted(means, reverse=True))
        return len(means) > 2 and is_ordered and means[0] != means[-1]

    def _named(self, places: Sequence[int]) -> str:
        return all_of(
            msg(
                "{name} ({rate})",
                name=self._study.results[place].variant,
                rate=number(self._found[place].mean, self._figure),
            )
            for place in places
        )

    def _with_interval(self, estimate: Estimate) -> str:
        mean = number(estimate.mean, self._figure)
        if estimate.low is None:
            return mean
        likely = interval(estimate, self._figure)
        return msg("{value} (likely {interval})", value=mean, interval=likely)


def _between(key: str, low: int, high: int, share: float) -> str:
    """Suggest the value that lies `share` of the way from one swept value to the next."""
    where = msg(
        "The aim lies between the values {low} and {high} of {key}.",
        low=low,
        high=high,
        key=code(key),
    )
    if high - low < 2:
        return paragraph(where, msg("No whole number lies between them, so try another rule too."))
    value = min(max(round(low + share * (high - low)), low + 1), high - 1)
    return paragraph(where, msg("Try {setting}.", setting=code(f"{key}={value}")))
