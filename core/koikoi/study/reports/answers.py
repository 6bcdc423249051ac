"""The sentences that open a study's report: is it fair, and what did the rules do?"""

from collections.abc import Collection, Iterator

from koikoi.presentation.words.scoring import sentence
from koikoi.study.figures import Figure
from koikoi.study.findings import Findings, Study, figures_of
from koikoi.study.reports.fairness import contenders, fairness
from koikoi.study.reports.wording import MOST_VARIANTS, is_clear, number
from koikoi.util.text import counted, join_words

_MOST_LISTED = 3
_MOST_OWN_YAKU = 5
_APPLIES = {
    "modifier_rates": 'the modifier "{label}" changed {rate} of wins by yaku',
    "cap_rate": "the cap cut {rate} of wins by yaku",
    "ending_rates.plugin": "a plugin ended {rate} of deals",
    "knockout_rate": "a knockout ended {rate} of matches",
    "target_rate": "{rate} of matches reached the target",
}
# The figures whose changes players would notice, with the words for a fall and for a rise
_TRENDS = {
    "score_per_win": ("a win pays less", "a win pays more"),
    "rounds_per_match": ("a match has fewer rounds", "a match has more rounds"),
    "first_dealer_share": (
        "the first dealer wins fewer matches",
        "the first dealer wins more matches",
    ),
    "turns_per_deal": ("a deal takes fewer turns", "a deal takes more turns"),
    "koikoi_rate": ("players call less", "players call more"),
    "doubling_rate": ("fewer wins double", "more wins double"),
    "dealer_edge": ("dealing is worth less", "dealing is worth more"),
    "ending_rates.exhausted": ("the hands run out less", "the hands run out more"),
    "ending_rates.lucky": ("fewer deals are lucky", "more deals are lucky"),
    "ending_rates.redeal": ("there are fewer redeals", "there are more redeals"),
    "drawn_matches": ("fewer matches are drawn", "more matches are drawn"),
}


def answers(study: Study, own_yaku: Collection[str] = ()) -> dict[str, list[str]]:
    """Each question, and the sentences that answer it.

    `own_yaku` has the ids of the yaku that the first variant's author added or changed.
    """
    if not study.results[0].matches:
        return {"Nothing to report": ["No match was finished."]}
    reading = _Effects(study)
    effects = reading.changes() if len(study.results) > 1 else reading.alone(own_yaku)
    return {
        "Is it fair?": fairness(study),
        "What did the rules do?": list(effects),
    }


class _Effects:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._figures = {figure.key: figure for figure in figures_of(study)}

    def alone(self, own_yaku: Collection[str]) -> Iterator[str]:
        """What happened under the only variant."""
        [findings] = self._study.results
        own = [f for f in self._family("yaku_rates") if f.key.partition(".")[2] in own_yaku]
        for figure in own[-_MOST_OWN_YAKU:]:  # added yaku follow the changed ones
            if figure.key in findings.figures:
                yield self._yaku_at_work(findings, figure)
        yield from map(sentence, self._applied(0))
        if "score_per_win" not in findings.figures:
            yield "Nobody won a round."
            return
        score = self._value(findings, "score_per_win").removesuffix(".00")
        rounds = self._value(findings, "rounds_per_match").removesuffix(".00")
        length = "1 round" if rounds == "1" else f"{rounds} rounds"
        yield f"On average a win pays {score}, and a match lasts {length}."
        earners = [f for f in self._family("yaku_shares") if f.key in findings.figures]
        earners.sort(key=lambda figure: -findings.figures[figure.key].mean)
        if top := [f for f in earners[:_MOST_LISTED] if findings.figures[f.key].mean]:
            named = (f"{f.label} ({self._value(findings, f.key)})" for f in top)
            yield f"The largest shares of the yaku points come from {join_words(named)}."

    def _yaku_at_work(self, findings: Findings, figure: Figure) -> str:
        if not findings.figures[figure.key].mean:
            return f"{figure.label} was in no winning hand."
        points = self._value(findings, figure.key.replace("yaku_rates", "yaku_shares", 1))
        made = f"{figure.label} was in {self._value(findings, figure.key)} of wins by yaku"
        return f"{made}, and brought {points} of the yaku points."

    def _applied(self, place: int) -> Iterator[str]:
        """How often a variant's modifiers and limits applied, where the baseline differs."""
        findings = self._study.results[place]
        for family, words in _APPLIES.items():
            for figure in self._family(family):
                if place in figure.absent_from or figure.key not in findings.figures:
                    continue
                change = findings.differences.get(figure.key)
                if not place or 0 in figure.absent_from or (change and is_clear(change)):
                    yield words.format(label=figure.label, rate=self._value(findings, figure.key))

    def changes(self) -> Iterator[str]:
        """What each variant does that the first does not."""
        base, *others = self._study.results
        trends = {place: self._trends(place) for place in range(1, len(others) + 1)}
        places = list(trends)
        if len(others) > MOST_VARIANTS:
            felt = sum(map(bool, trends.values()))
            yield (
                f"The game clearly changes in {felt} of the {len(others)} other variants. "
                "Those that most change what a win pays come first."
            )
            sizes = [self._size_of(findings, "score_per_win") for findings in self._study.results]
            places.sort(key=lambda place: (-sizes[place], not trends[place]))
        for place in places[:MOST_VARIANTS]:
            findings = self._study.results[place]
            size = counted(findings.matches, "match", "matches")
            says = (
                join_words(trends[place][:_MOST_LISTED])
                or f"no clear change in payments, pace or fairness shows in {size}"
            )
            details = [*self._yaku_changes(place), *map(sentence, self._applied(place))]
            yield " ".join([f"{findings.variant}, against {base.variant}: {says}.", *details])
        if applied := join_words(self._applied(0)):
            yield f"Under {base.variant}, {applied}."

    def _trends(self, place: int) -> list[str]:
        base, findings = self._study.results[0], self._study.results[place]
        trends = dict(_TRENDS)
        if findings.sides != base.sides:
            del trends["first_dealer_share"]  # any share of the matches moves with the sides
        elif len(set(self._study.players)) > 1:
            bot = f"the {contenders(self._study, findings)[0]} wins"
            trends = {"first_player_share": (f"{bot} less", f"{bot} more")} | trends
        found = []
        for key, (fall, rise) in trends.items():
            if (change := findings.differences.get(key)) and is_clear(change):
                now, before = self._value(findings, key), self._value(base, key)
                # Leave out a change that is lost in the rounding.
                if now != before:
                    found.append(f"{rise if change.mean > 0 else fall} ({now}, from {before})")
        return found

    def _yaku_changes(self, place: int) -> Iterator[str]:
        """Describe the yaku added or removed, or else the one whose share moved most."""
        base, findings = self._study.results[0], self._study.results[place]
        rates = [f for f in self._family("yaku_rates") if f.key in findings.differences]
        added = [f for f in rates if 0 in f.absent_from and place not in f.absent_from]
        gone = [f.label for f in rates if place in f.absent_from and 0 not in f.absent_from]
        for figure in added[:_MOST_LISTED]:
            yield self._yaku_at_work(findings, figure)
        if gone:
            yield f"It has no {join_words(gone, 'or')}."
        moved = [f for f in self._family("yaku_shares") if self._size_of(findings, f.key)]
        if moved and not (added or gone):
            most = max(moved, key=lambda figure: self._size_of(findings, figure.key))
            now, before = self._value(findings, most.key), self._value(base, most.key)
            yield f"{most.label} brings {now} of the yaku points, from {before}."

    def _size_of(self, findings: Findings, key: str) -> float:
        change = findings.differences.get(key)
        return abs(change.mean) if change and is_clear(change) else 0

    def _family(self, name: str) -> list[Figure]:
        return [f for key, f in self._figures.items() if name in (key, key.partition(".")[0])]

    def _value(self, findings: Findings, key: str) -> str:
        estimate = findings.figures.get(key)
        return number(estimate.mean if estimate else None, self._figures[key])
