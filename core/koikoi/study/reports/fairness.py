"""Says whether a handicap, dealing first, or being the better bot decides a study's matches."""

from collections.abc import Iterator, Mapping, Sequence

from koikoi.rules.settings import SEAT_NAMES
from koikoi.study.figures import Figure
from koikoi.study.findings import Findings, Study, figures_of
from koikoi.study.labels import seat_in_words
from koikoi.study.reports.wording import (
    MOST_VARIANTS,
    bot,
    bots,
    first_dealer,
    handicapped_seats,
    has_teams,
    interval,
    kind_of_bot,
    number,
    teams_of,
)
from koikoi.study.statistics import Estimate
from koikoi.util.messages import all_of, code, msg, paragraph

# An interval wider than this could hide an edge that players would feel.
_NARROW = 0.1
_DEALING = {
    "above": msg("Dealing first helps."),
    "below": msg("Dealing first hurts."),
    "even": msg("Dealing first gives no clear edge."),
    "unknown": msg("Too few matches to tell if dealing first helps."),
}


def fairness(study: Study) -> list[str]:
    """Answers on any handicap, on the first deal, and on the bots."""
    # Each way of seating the players has its own fair share.
    by_seating: dict[tuple[int, int], list[Findings]] = {}
    for findings in study.results:
        by_seating.setdefault((findings.seats, findings.sides), []).append(findings)
    said: list[str] = []
    for results in by_seating.values():
        for seat in handicapped_seats(results):
            who = occupant(study, results[0], seat)
            said += _verdicts(study, results, f"seat_shares.{seat}", who, _share_of(who))
        # Under a handicap, the first dealer may win more for always having that seat.
        level = [findings for findings in results if not findings.handicapped]
        if level:
            said += _verdicts(study, level, "first_dealer_share", first_dealer(level), _DEALING)
    if not said:
        return [msg("There is no telling, since every match was drawn.")]
    if handicapped_seats(study.results):
        if len(set(study.players)) == 1:
            said.append(
                msg(
                    "These bots are equals. To see whether a handicap makes up for less skill, "
                    "give its seat a weaker bot, such as {bot}.",
                    bot=code("easy"),
                )
            )
    elif len(set(study.players)) > 1:
        for results in by_seating.values():
            first, rivals = contenders(study, results[0])
            said += _verdicts(study, results, "first_player_share", first, _strength(first, rivals))
        said.append(msg("A gap in skill can hide the dealer's edge. Equal bots show it best."))
    return said


def contenders(study: Study, findings: Findings) -> tuple[str, str]:
    """Names for the first side and for its rivals, such as "the greedy bot"."""
    if has_teams(findings):
        teams = [msg("the team of {bots}", bots=bots(team)) for team in teams_of(study)]
        return teams[0], teams[1]
    first, *others = study.players
    own = msg("the first {bot}", bot=kind_of_bot(first)) if first in others else bot(first)
    if len(others) == 1:
        return own, bot(others[0])
    return own, msg("the average of its rivals ({bots})", bots=bots(others))


def occupant(study: Study, findings: Findings, seat: str) -> str:
    """Who plays from a seat, in a study in which nobody changes seats."""
    if has_teams(findings):
        return msg("the team of {seat}", seat=seat_in_words(seat))
    name = study.players[SEAT_NAMES.index(seat) % len(study.players)]
    return msg("{bot} in {seat}", bot=bot(name), seat=seat_in_words(seat))


def _share_of(who: str) -> dict[str, str]:
    return {
        "above": msg("The odds favour {who}.", who=who),
        "below": msg("The odds are against {who}.", who=who),
        "even": msg("The odds are about fair for {who}.", who=who),
        "unknown": msg("Too few matches to tell if the odds are fair for {who}.", who=who),
    }


def _strength(first: str, rivals: str) -> dict[str, str]:
    sides = {"first": first, "rivals": rivals}
    return {
        "above": msg("{First} is stronger than {rivals}.", **sides),
        "below": msg("{First} is weaker than {rivals}.", **sides),
        "even": msg("{First} is about as strong as {rivals}.", **sides),
        "unknown": msg("Too few matches to tell if {first} is stronger than {rivals}.", **sides),
    }


def _verdicts(
    study: Study, results: Sequence[Findings], key: str, who: str, verdicts: Mapping[str, str]
) -> Iterator[str]:
    """Each verdict that some variant gets, with its evidence. All of `results` seat alike."""
    figure = next(figure for figure in figures_of(study) if figure.key == key)
    fair = 1 / results[0].sides
    yardstick = msg("A fair share is {share}.", share=f"{100 * fair:.3g}%")
    shares = [(r.variant, r.figures[key]) for r in results if key in r.figures]
    for standing, verdict in verdicts.items():
        if alike := [(name, share) for name, share in shares if _standing(share, fair) == standing]:
            if len(study.results) == 1:
                evidence = _won(who, alike[0][1], figure)
            else:
                evidence = _won_by_variant(who, alike, figure)
            yield paragraph(verdict, evidence, yardstick)


def _standing(share: Estimate, fair: float) -> str:
    if share.low is None or share.high is None:
        return "unknown"
    # Compare the numbers as printed, so that the words never seem to contradict the interval.
    low, even, high = (round(100 * value, 1) for value in (share.low, fair, share.high))
    if low > even:
        return "above"
    if high < even:
        return "below"
    return "even" if share.high - share.low <= _NARROW else "unknown"


def _won(who: str, share: Estimate, figure: Figure) -> str:
    mean = number(share.mean, figure)
    if share.low is None:
        return msg("{Who} won {share} of the matches not drawn.", who=who, share=mean)
    return msg(
        "{Who} won {share} of the matches not drawn (likely {interval}).",
        who=who,
        share=mean,
        interval=interval(share, figure),
    )


def _won_by_variant(who: str, shares: list[tuple[str, Estimate]], figure: Figure) -> str:
    def under(name: str, share: Estimate) -> str:
        # Translators: A noun phrase, for a list. The share is a percentage.
        return msg("{share} under {variant}", share=number(share.mean, figure), variant=name)

    if len(shares) <= MOST_VARIANTS:
        each = all_of(under(*one) for one in shares)
        # Translators: The shares are a list of "{share} under {variant}".
        return msg("Of the matches not drawn, {who} won {shares}.", who=who, shares=each)
    lowest, *_, highest = sorted(shares, key=lambda one: one[1].mean)
    # Translators: The lowest and the highest are each "{share} under {variant}".
    return msg(
        "Of the matches not drawn, {who} won from {lowest} to {highest} ({n} variants).",
        who=who,
        lowest=under(*lowest),
        highest=under(*highest),
        n=len(shares),
    )
