"""The sentences that open a study's report: is it fair, and what did the rules do?"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import chain

from koikoi.study.figures import Figure
from koikoi.study.findings import Advice, Findings, Study, details_of, figures_of
from koikoi.study.reports.fairness import contenders, fairness, occupant
from koikoi.study.reports.wording import (
    MOST_VARIANTS,
    clear_change,
    handicapped_seats,
    number,
    subjects,
)
from koikoi.util.messages import all_of, code, msg, paragraph

_MOST_LISTED = 3
_MOST_OWN_YAKU = 5
# Of a rate's whole range, or of a mean's value
_NOTICEABLE = 0.02
# The figures that say how often a limit or a plugin applied, each with its sentence for a rate
_APPLIES: dict[str, Callable[[str], str]] = {
    "cap_rate": lambda rate: msg("The cap cut {rate} of wins by yaku.", rate=rate),
    "ending_rates.plugin": lambda rate: msg("A plugin ended {rate} of deals.", rate=rate),
    "knockout_rate": lambda rate: msg("A knockout ended {rate} of matches.", rate=rate),
    "target_rate": lambda rate: msg("{rate} of matches reached the target.", rate=rate),
}
# The figures whose changes players would notice, with the words for a fall and for a rise
_TRENDS = {
    "score_per_win": (msg("A win pays less"), msg("A win pays more")),
    "rounds_per_match": (msg("A match has fewer rounds"), msg("A match has more rounds")),
    "first_dealer_share": (
        msg("The first dealer wins fewer matches"),
        msg("The first dealer wins more matches"),
    ),
    "turns_per_deal": (msg("A deal takes fewer turns"), msg("A deal takes more turns")),
    "koikoi_rate": (msg("Players call less"), msg("Players call more")),
    "doubling_rate": (msg("Fewer wins double"), msg("More wins double")),
    "dealer_edge": (msg("Dealing is worth less"), msg("Dealing is worth more")),
    "ending_rates.exhausted": (msg("The hands run out less"), msg("The hands run out more")),
    "ending_rates.lucky": (msg("Fewer deals are lucky"), msg("More deals are lucky")),
    "ending_rates.redeal": (msg("There are fewer redeals"), msg("There are more redeals")),
    "drawn_matches": (msg("Fewer matches are drawn"), msg("More matches are drawn")),
}


def answers(study: Study, own_yaku: Collection[str] = ()) -> list[Advice]:
    """Each question, and the sentences that answer it.

    `own_yaku` has the ids of the yaku that the first variant's author added or changed.
    """
    if not study.results[0].matches:
        return [Advice(msg("Nothing to report"), [msg("No match was finished.")])]
    study = replace(study, results=tuple(subjects(study)))
    reading = _Effects(study)
    # Advice has already said what each rule did, or which variant matters.
    if study.aim:
        effects = reading.unused_moves(study.aim.nearest)
    elif len(study.results) > 1:
        effects = reading.changes()
    elif study.advice:
        effects = chain(reading.unused_moves(0), reading.overview())
    else:
        effects = chain(reading.own_yaku(own_yaku), reading.applied(0), reading.overview())
    judged = [study.results[study.aim.nearest]] if study.aim else study.results
    found = [
        *study.advice,
        Advice(msg("Is it fair?"), fairness(study, judged)),
        Advice(msg("What did the rules do?"), list(effects)),
    ]
    return [answer for answer in found if answer.sentences or answer.notes]


def trend_words(study: Study, base: Findings, findings: Findings) -> dict[str, tuple[str, str]]:
    """The figures whose changes matter most, with the words for a fall and for a rise."""
    trends: dict[str, tuple[str, str]] = dict(_TRENDS)
    if findings.sides != base.sides:
        del trends["first_dealer_share"]  # any share of the matches moves with the sides
    elif seats := handicapped_seats([base, findings]):
        del trends["first_dealer_share"]  # which may be only a handicapped seat's
        for seat in reversed(seats):
            words = _wins_less_or_more(occupant(study, findings, seat))
            trends = {f"seat_shares.{seat}": words} | trends
    elif len(set(study.players)) > 1:
        words = _wins_less_or_more(contenders(study, findings)[0])
        trends = {"first_player_share": words} | trends
    return trends


def at_work(study: Study, findings: Findings, figure: Figure) -> str:
    """How often a yaku, a modifier or a limit applied."""
    family, _, name = figure.key.partition(".")
    mean = findings.figures[figure.key].mean
    rate = number(mean, figure)
    if figure.key in _APPLIES:
        return _APPLIES[figure.key](rate)
    if family == "modifier_rates":
        return msg(
            'The modifier "{name}" changed {rate} of wins by yaku.', name=figure.label, rate=rate
        )
    if not mean:
        return msg("{yaku} was in no winning hand.", yaku=figure.label)
    share = findings.figures.get(f"yaku_shares.{name}")
    return msg(
        "{yaku} was in {rate} of wins by yaku, and brought {share} of the yaku points.",
        yaku=figure.label,
        rate=rate,
        share=number(share.mean if share else None, figure),
    )


def trend(sentence: str, now: str, before: str) -> str:
    # Translators: A whole sentence without its full stop, such as "A win pays more", and then the
    # figure under the new rules and under the old.
    return msg("{sentence} ({now}, from {before}).", sentence=sentence, now=now, before=before)


def _wins_less_or_more(bot: str) -> tuple[str, str]:
    return msg("{Bot} wins less", bot=bot), msg("{Bot} wins more", bot=bot)


class _Effects:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._figures = {figure.key: figure for figure in figures_of(study)}

    def own_yaku(self, ids: Collection[str]) -> Iterator[str]:
        findings = self._study.results[0]
        own = [f for f in self._family("yaku_rates") if f.key.partition(".")[2] in ids]
        for figure in own[-_MOST_OWN_YAKU:]:  # added yaku follow the changed ones
            if figure.key in findings.figures:
                yield at_work(self._study, findings, figure)

    def overview(self) -> Iterator[str]:
        """What play is like under the first variant."""
        findings = self._study.results[0]
        if "score_per_win" not in findings.figures:
            yield msg("Nobody won a round.")
            return
        yield msg(
            "On average a win pays {score}, and a match lasts {rounds} round.",
            "On average a win pays {score}, and a match lasts {rounds} rounds.",
            score=self._value(findings, "score_per_win").removesuffix(".00"),
            rounds=self._value(findings, "rounds_per_match").removesuffix(".00"),
            n=round(findings.figures["rounds_per_match"].mean, 2),
        )
        if "call_rate" in findings.figures:
            yield msg(
                "Someone calls {call} in {rate} of rounds.",
                call=details_of(findings).call,
                rate=self._value(findings, "call_rate"),
            )
        earners = [f for f in self._family("yaku_shares") if f.key in findings.figures]
        earners.sort(key=lambda figure: -findings.figures[figure.key].mean)
        if top := [f for f in earners[:_MOST_LISTED] if findings.figures[f.key].mean]:
            named = self._with_rates(findings, top)
            yield msg("The largest shares of the yaku points come from {yaku}.", yaku=named)

    def applied(self, place: int) -> Iterator[str]:
        """How often a variant's modifiers and limits applied, where the baseline differs."""
        findings = self._study.results[place]
        told = self._worth_telling(place, "modifier_rates")
        modifiers = [figure for figure in told if findings.figures[figure.key].mean]
        if len(modifiers) == 1:
            yield at_work(self._study, findings, modifiers[0])
        elif modifiers:
            yield msg(
                "These modifiers each changed a share of the wins by yaku: {modifiers}.",
                modifiers=self._with_rates(findings, modifiers),
            )
        if idle := [figure.label for figure in told if figure not in modifiers]:
            yield msg(
                "This modifier changed no win: {names}.",
                "These modifiers changed no win: {names}.",
                names=all_of(idle),
                n=len(idle),
            )
        for key in _APPLIES:
            for figure in self._worth_telling(place, key):
                yield at_work(self._study, findings, figure)
        yield from self.unused_moves(place)

    def unused_moves(self, place: int) -> Iterator[str]:
        figures = self._study.results[place].figures
        offered = [figure for figure in self._family("move_rates") if figure.key in figures]
        if unused := [figure for figure in offered if not figures[figure.key].mean]:
            yield msg(
                "The bots never made the move {moves}, which a plugin offered, "
                "so these figures cannot show what it does.",
                "The bots never made the moves {moves}, which plugins offered, "
                "so these figures cannot show what they do.",
                moves=all_of(code(figure.key.rpartition(":")[2]) for figure in unused),
                n=len(unused),
            )

    def _worth_telling(self, place: int, family: str) -> list[Figure]:
        """A variant's figures of one family, but for those much like the baseline's."""
        findings = self._study.results[place]
        return [
            figure
            for figure in self._family(family)
            if place not in figure.absent_from and figure.key in findings.figures
            if not place or 0 in figure.absent_from or self._size_of(findings, figure.key)
        ]

    def _with_rates(self, findings: Findings, figures: list[Figure]) -> str:
        return all_of(
            msg("{name} ({rate})", name=figure.label, rate=self._value(findings, figure.key))
            for figure in figures
        )

    def changes(self) -> Iterator[str]:
        """What each variant does that the first does not."""
        base, *others = self._study.results
        trends = {place: self._trends(place) for place in range(1, len(others) + 1)}
        places = list(trends)
        if len(others) > MOST_VARIANTS:
            yield msg(
                "The game clearly changes in {changed} of the {n} other variants. "
                "Those that most change what a win pays come first.",
                changed=sum(map(bool, trends.values())),
                n=len(others),
            )
            sizes = [self._size_of(findings, "score_per_win") for findings in self._study.results]
            places.sort(key=lambda place: (-sizes[place], not trends[place]))
        for place in places[:MOST_VARIANTS]:
            findings = self._study.results[place]
            no_change = msg(
                "No clear change in payments, pace or fairness shows in {n:,} match.",
                "No clear change in payments, pace or fairness shows in {n:,} matches.",
                n=findings.matches,
            )
            changes = trends[place][:_MOST_LISTED] or [no_change]
            rows = [*self._yaku_changes(place), *self.applied(place)]
            yield msg(
                "{variant}, against {base}: {sentences}",
                variant=findings.variant,
                base=base.variant,
                sentences=paragraph(*changes, *(rows if others[1:] else ())),
            )
            if not others[1:]:  # these need no heading, and read better one by one
                yield from rows
        if applied := paragraph(*self.applied(0)):
            yield msg("Under {variant}: {sentences}", variant=base.variant, sentences=applied)

    def _trends(self, place: int) -> list[str]:
        base, findings = self._study.results[0], self._study.results[place]
        large: list[str] = []
        slight: list[str] = []
        for key, (fall, rise) in trend_words(self._study, base, findings).items():
            if change := clear_change(findings, key):
                now, before = self._value(findings, key), self._value(base, key)
                # Leave out a change that is lost in the rounding.
                if now != before:
                    found = large if self._is_large(findings, key) else slight
                    found.append(trend(rise if change > 0 else fall, now, before))
        return large or slight

    def _yaku_changes(self, place: int) -> Iterator[str]:
        """Describe the yaku added or removed, or else the one whose share moved most."""
        base, findings = self._study.results[0], self._study.results[place]
        rates = [f for f in self._family("yaku_rates") if f.key in findings.differences]
        added = [f for f in rates if 0 in f.absent_from and place not in f.absent_from]
        gone = [f.label for f in rates if place in f.absent_from and 0 not in f.absent_from]
        for figure in added[:_MOST_LISTED]:
            yield at_work(self._study, findings, figure)
        if gone:
            yield msg("It leaves out {yaku}.", yaku=all_of(gone))
        moved = [f for f in self._family("yaku_shares") if self._is_large(findings, f.key)]
        if moved and not (added or gone):
            most = max(moved, key=lambda figure: self._size_of(findings, figure.key))
            yield msg(
                "{yaku} brings {now} of the yaku points, from {before}.",
                yaku=most.label,
                now=self._value(findings, most.key),
                before=self._value(base, most.key),
            )

    def _size_of(self, findings: Findings, key: str) -> float:
        return abs(clear_change(findings, key))

    def _is_large(self, findings: Findings, key: str) -> bool:
        """Whether a clear change is also one that players might notice."""
        before = self._study.results[0].figures.get(key)
        scale = abs(before.mean) if before and not self._figures[key].is_rate else 1
        return self._size_of(findings, key) > _NOTICEABLE * scale

    def _family(self, name: str) -> list[Figure]:
        return [f for key, f in self._figures.items() if name in (key, key.partition(".")[0])]

    def _value(self, findings: Findings, key: str) -> str:
        estimate = findings.figures.get(key)
        return number(estimate.mean if estimate else None, self._figures[key])
