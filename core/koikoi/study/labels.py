"""What a study's report calls its figures."""

from collections.abc import Sequence

from koikoi.rules.settings import SEAT_NAMES
from koikoi.rules.variant import Variant, rulebook
from koikoi.util.messages import msg


def figure_labels(variants: Sequence[Variant]) -> dict[str, str]:
    """The labels by key, in words that are true of each variant. A row's figure has its name."""
    first, other, dealer = _sides(variants)
    return {
        # Translators: The labels of figures stand in a terminal's table, so keep each within about
        # 32 columns. This is the share of the matches not drawn that go to whoever dealt first.
        "first_dealer_share": msg("First {dealer}'s share of won matches", dealer=dealer),
        "first_player_share": msg("{Side}'s share of won matches", side=first),
        # Translators: A margin is the points that a side gains, less what its opponents gain.
        "margin_per_round": msg("{Side}'s margin a round", side=first),
        "first_player_wins": msg("{Side} wins", context="figure", side=first),
        "second_player_wins": msg("{Side} wins", context="figure", side=other),
        "drawn_matches": msg("Drawn", context="figure"),
        "rounds_per_match": msg("Rounds a match", context="figure"),
        "score_per_win": msg("What a win pays", context="figure"),
        "turns_per_deal": msg("Turns in a deal that is played", context="figure"),
        "dealer_edge": msg("{Side}'s margin a round", side=dealer),
        "dealer_wins": msg("Won rounds that go to the {dealer}", dealer=dealer),
        "doubling_rate": msg("Wins by yaku that double", context="figure"),
        "koikoi_rate": msg("Calling {call}, when allowed", call=variants[0].call),
        "call_rate": msg("Rounds with a call", context="figure"),
        "koikoi_success": msg("Calls that go on to win", context="figure"),
        "ending_rates.stop": msg("A player stops", context="figure"),
        "ending_rates.lucky": msg("A lucky deal", context="figure"),
        "ending_rates.exhausted": msg("The hands run out", context="figure"),
        "ending_rates.redeal": msg("A redeal", context="figure"),
        "ending_rates.plugin": msg("A plugin ends it", context="figure"),
        "cap_rate": msg("Wins by yaku cut by the cap", context="figure"),
        "knockout_rate": msg("Matches ended by a knockout", context="figure"),
        "target_rate": msg("Matches that reach the target", context="figure"),
        "score_bands.negative": msg("negative", context="figure"),
    } | {
        f"seat_shares.{seat}": msg("{Side}'s share of won matches", side=seat_in_words(seat))
        for seat in SEAT_NAMES
    }


def seat_in_words(seat: str) -> str:
    """A seat that a variant file names, such as `second-seat`."""
    return msg("seat {n}", context="a player, by number", n=SEAT_NAMES.index(seat) + 1)


def _sides(variants: Sequence[Variant]) -> tuple[str, str, str]:
    """Names for the first side, for any other, and for the one that deals."""
    are_many = any(rulebook(variant).config.sides > 2 for variant in variants)
    if all(variant.teams for variant in variants):
        return (
            msg("first team", context="in a figure"),
            msg("second team", context="in a figure"),
            msg("dealing team", context="in a figure"),
        )
    if any(variant.teams for variant in variants):
        return (
            msg("first side", context="in a figure"),
            msg("another side", context="in a figure")
            if are_many
            else msg("second side", context="in a figure"),
            msg("dealing side", context="in a figure"),
        )
    return (
        msg("first player", context="in a figure"),
        msg("another player", context="in a figure")
        if are_many
        else msg("second player", context="in a figure"),
        msg("dealer", context="in a figure"),
    )
