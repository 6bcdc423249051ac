"""Says whether dealing first, or being the better bot, decides a study's matches."""

from collections.abc import Iterator, Mapping, Sequence

from koikoi.study.figures import Figure
from koikoi.study.findings import Findings, Study, figures_of
from koikoi.study.reports.wording import MOST_VARIANTS, has_teams, interval, number, teams_of
from koikoi.study.statistics import Estimate
from koikoi.util.text import counted, join_words

# An interval wider than this could hide an edge that players would feel.
_NARROW = 0.1
_DEALING = {
    "above": "Dealing first helps",
    "below": "Dealing first hurts",
    "even": "Dealing first gives no clear edge",
    "unknown": "Too few matches to tell if dealing first helps",
}
_STRENGTH = {
    "above": "The {first} is stronger than {rivals}",
    "below": "The {first} is weaker than {rivals}",
    "even": "The {first} is about as strong as {rivals}",
    "unknown": "Too few matches to tell if the {first} is stronger than {rivals}",
}


def fairness(study: Study) -> list[str]:
    """Sentences on the first deal, and on the bots. Between equal bots, a seat's share is luck."""
    # Each way of seating the players has its own fair share.
    by_seating: dict[tuple[int, int], list[Findings]] = {}
    for findings in study.results:
        by_seating.setdefault((findings.seats, findings.sides), []).append(findings)
    sentences: list[str] = []
    for results in by_seating.values():
        who = "the first dealer's team" if has_teams(results[0]) else "the first dealer"
        sentences += _sentences(study, results, "first_dealer_share", who, _DEALING)
    if not sentences:
        return ["There is no telling, since every match was drawn."]
    if len(set(study.players)) > 1:
        for results in by_seating.values():
            first, rivals = contenders(study, results[0])
            verdicts = {
                k: words.format(first=first, rivals=rivals) for k, words in _STRENGTH.items()
            }
            sentences += _sentences(study, results, "first_player_share", "it", verdicts)
        sentences.append("A gap in skill can hide the dealer's edge. Equal bots show it best.")
    return sentences


def contenders(study: Study, findings: Findings) -> tuple[str, str]:
    """Names for the first side and for its rivals, such as "greedy bot" and "random"."""
    if has_teams(findings):
        own, rivals = map(join_words, teams_of(study))
        return f"team of {own}", f"that of {rivals}"
    bot, *others = study.players
    if len(others) == 1:
        return f"{bot} bot", others[0]
    first = f"first {bot} bot" if bot in others else f"{bot} bot"
    return first, f"the average of its rivals ({join_words(others)})"


def _sentences(
    study: Study, results: Sequence[Findings], key: str, who: str, verdicts: Mapping[str, str]
) -> Iterator[str]:
    """A sentence for each verdict that some variant gets. All of `results` seat alike."""
    figure = next(figure for figure in figures_of(study) if figure.key == key)
    fair = 1 / results[0].sides
    shares = [(r.variant, r.figures[key]) for r in results if key in r.figures]
    for standing, verdict in verdicts.items():
        alike = [(name, share) for name, share in shares if _standing(share, fair) == standing]
        if not alike:
            continue
        if len(study.results) == 1:
            [(_, share)] = alike
            likely = "" if share.low is None else f" (likely {interval(share, figure)})"
            won = f"{who} won {number(share.mean, figure)} of the matches not drawn{likely}"
        else:
            won = f"of the matches not drawn, {who} won {_by_variant(alike, figure)}"
        yield f"{verdict}: {won}. A fair share is {100 * fair:.3g}%."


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


def _by_variant(shares: list[tuple[str, Estimate]], figure: Figure) -> str:
    def words(name: str, share: Estimate) -> str:
        return f"{number(share.mean, figure)} under {name}"

    if len(shares) <= MOST_VARIANTS:
        return join_words(words(*one) for one in shares)
    lowest, *_, highest = sorted(shares, key=lambda one: one[1].mean)
    return f"from {words(*lowest)} to {words(*highest)} ({counted(len(shares), 'variant')})"
