"""Says whether a handicap, dealing first, or being the better bot decides a study's matches."""

from collections.abc import Iterator, Mapping, Sequence

from koikoi.rules.settings import SEAT_NAMES
from koikoi.study.aiming import MISSED
from koikoi.study.findings import Findings, Study
from koikoi.study.labels import seat_in_words
from koikoi.study.reports.wording import (
    MOST_VARIANTS,
    Standing,
    bot,
    bots,
    ends,
    first_dealer,
    from_to,
    handicapped_seats,
    has_teams,
    keeps_seats,
    kind_of_bot,
    percentage,
    seats_matter,
    side_seats,
    standing,
    teams_of,
)
from koikoi.study.statistics import Estimate
from koikoi.util.messages import all_of, code, msg, paragraph

Verdicts = Mapping[Standing, str]
_DEALING: Verdicts = {
    "above": msg("Dealing first helps."),
    "below": msg("Dealing first hurts."),
    "even": msg("Dealing first makes little difference."),
    "unknown": msg("Too few matches to tell if dealing first helps."),
}
_ALL_SEATS: Verdicts = {
    "even": msg("The odds are about fair for every seat."),
    "unknown": msg("Too few matches to tell if the odds are fair for every seat."),
}


def fairness(study: Study, judged: Sequence[Findings]) -> list[str]:
    """Answers on the seats, on the first deal, and on the bots, under some of the variants."""
    # Each way of seating the players has its own fair share.
    by_seating: dict[tuple[int, int], list[Findings]] = {}
    for findings in judged:
        if "first_dealer_share" in findings.figures:
            by_seating.setdefault((findings.seats, findings.sides), []).append(findings)
    if not by_seating:
        return [msg("There is no telling, since every match was drawn.")]
    are_equal = len(set(study.players)) == 1
    said: list[str] = []
    for results in by_seating.values():
        if seats_matter(study, results):
            said += _seats(study, results)
        # The first dealer may win more only for having the seat of a handicap or a better bot.
        level = [findings for findings in results if not findings.handicapped]
        if level and (are_equal or not keeps_seats(study)):
            said += _verdicts(study, level, "first_dealer_share", first_dealer(level), _DEALING)
    if are_equal and handicapped_seats(study.results):
        said.append(
            msg(
                "These bots are equals. To see whether a handicap makes up for less skill, "
                "give its seat a weaker bot, such as {bot}.",
                bot=code("easy"),
            )
        )
    elif not (are_equal or keeps_seats(study)):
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
    """A seat, and who plays from it if that tells it from the others."""
    if has_teams(findings):
        return msg("the team of {seat}", seat=seat_in_words(seat))
    if len(set(study.players)) == 1 or not keeps_seats(study):
        return seat_in_words(seat)
    name = study.players[SEAT_NAMES.index(seat)]
    return msg("{bot} in {seat}", bot=bot(name), seat=seat_in_words(seat))


def _seats(study: Study, results: Sequence[Findings]) -> Iterator[str]:
    """How each seat does. Of many variants, the table in brief has the other seats' shares."""
    handicapped = handicapped_seats(results)
    if len(results) > MOST_VARIANTS:
        for seat in handicapped or [_most_uneven_seat(results)]:
            who = occupant(study, results[0], seat)
            yield from _verdicts(study, results, f"seat_shares.{seat}", who, _odds(who))
        return
    for findings in results:
        verdicts = []
        for seat in handicapped or [_most_uneven_seat([findings])]:
            found = standing(findings, f"seat_shares.{seat}")
            is_of_all = found in _ALL_SEATS and not handicapped
            words = _ALL_SEATS if is_of_all else _odds(occupant(study, findings, seat))
            verdicts.append("" if _aim_tells(study, found) else words[found])
        # Translators: The shares are a list of "{share} to {who}".
        shares = msg("The matches not drawn went {shares}.", shares=_each_seat(study, findings))
        said = paragraph(*verdicts, shares, _yardstick(findings))
        if len(study.results) > 1:
            yield msg("Under {variant}: {sentences}", variant=findings.variant, sentences=said)
        else:
            yield said


def _most_uneven_seat(results: Sequence[Findings]) -> str:
    def unevenness(seat: str) -> list[bool]:
        found = {standing(findings, f"seat_shares.{seat}") for findings in results}
        return [one in found for one in ("above", "below", "unknown")]

    return max(side_seats(results[0]), key=unevenness)


def _each_seat(study: Study, findings: Findings) -> str:
    return all_of(
        # Translators: A phrase for a list. The share is a percentage of the matches.
        msg(
            "{share} to {who}",
            share=percentage(findings.figures[f"seat_shares.{seat}"].mean),
            who=occupant(study, findings, seat),
        )
        for seat in side_seats(findings)
    )


def _odds(who: str) -> Verdicts:
    return {
        "above": msg("The odds favour {who}.", who=who),
        "below": msg("The odds are against {who}.", who=who),
        "even": msg("The odds are about fair for {who}.", who=who),
        "unknown": msg("Too few matches to tell if the odds are fair for {who}.", who=who),
    }


def _strength(first: str, rivals: str) -> Verdicts:
    sides = {"first": first, "rivals": rivals}
    return {
        "above": msg("{First} is stronger than {rivals}.", **sides),
        "below": msg("{First} is weaker than {rivals}.", **sides),
        "even": msg("{First} is about as strong as {rivals}.", **sides),
        "unknown": msg("Too few matches to tell if {first} is stronger than {rivals}.", **sides),
    }


def _verdicts(
    study: Study, results: Sequence[Findings], key: str, who: str, verdicts: Verdicts
) -> Iterator[str]:
    """Each verdict that some variant gets, with its evidence. All of `results` seat alike."""
    for found, verdict in verdicts.items():
        if alike := [(r.variant, r.figures[key]) for r in results if standing(r, key) == found]:
            if len(study.results) == 1:
                evidence = _won(who, alike[0][1], 1 / results[0].sides, found)
            else:
                evidence = _won_by_variant(who, alike)
            is_told = key != "first_dealer_share" and _aim_tells(study, found)
            yield paragraph("" if is_told else verdict, evidence, _yardstick(results[0]))


def _aim_tells(study: Study, found: Standing) -> bool:
    """Whether an aim at a side's share, which has had a second run, says more than `found`."""
    if not (study.aim and study.aim.figure.startswith(("first_player_share", "seat_shares."))):
        return False
    return found == "unknown" or (found == "even" and study.aim.verdict == MISSED)


def _yardstick(findings: Findings) -> str:
    return msg("A fair share is {share}.", share=f"{100 / findings.sides:.3g}%")


def _won(who: str, share: Estimate, fair: float, found: Standing) -> str:
    mean = percentage(share.mean)
    low, high = ends(share)
    # A verdict needs more evidence than a 95% interval, which could then seem to contradict it.
    if share.low is None or (found == "unknown" and not low <= fair <= high):
        return msg("{Who} won {share} of the matches not drawn.", who=who, share=mean)
    return msg(
        "{Who} won {share} of the matches not drawn (likely {interval}).",
        who=who,
        share=mean,
        interval=from_to(percentage(low), percentage(high)),
    )


def _won_by_variant(who: str, shares: list[tuple[str, Estimate]]) -> str:
    def under(name: str, share: Estimate) -> str:
        # Translators: A noun phrase, for a list. The share is a percentage.
        return msg("{share} under {variant}", share=percentage(share.mean), variant=name)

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
