"""The commented variant that `koikoi new` writes. Only its comments and names are translated."""

import json
import re
from collections.abc import Mapping

from koikoi.cli.starters import starter
from koikoi.loader.writer import to_flow, to_yaml
from koikoi.rules.cards import KINDS
from koikoi.rules.variant import Variant
from koikoi.util.messages import code, msg, render
from koikoi.util.text import printable

_NAMES = {
    "yaku_name": msg("Night Birds", context="example in a new file"),
    "modifier_name": msg("Dealer's bonus", context="example in a new file"),
    "note": msg("The loser shuffles.", context="example in a new file"),
}


def variant_starter(own: Mapping[str, object], variant: Variant, file: str, lang: str) -> str:
    """A file of `own` lines, whose comments suggest changes to `variant`. `file` is as typed."""
    first, *_ = variant.yaku
    finest = sorted(variant.deck, key=lambda card: KINDS.index(card.kind))[:3]
    # Whatever a translation holds, a comment stays on its line, and a name stays one value.
    comments = {blank: printable(render(text, lang)) for blank, text in _comments(file).items()}
    names = {blank: to_flow(printable(render(text, lang))) for blank, text in _NAMES.items()}
    return starter(
        "variant.yaml",
        **comments,
        **names,
        own_lines=to_yaml(own).rstrip(),
        hand_size=variant.hand_size,
        rounds=variant.rounds or "off",
        doubling_threshold=variant.doubling_threshold or "off",
        exhausted=variant.exhausted,
        first_yaku=first if re.fullmatch(r"[\w-]+", first) else json.dumps(first),
        cards=", ".join(card.id for card in finest),
        score=variant.score(finest).score,
    )


def _comments(file: str) -> dict[str, str]:
    return {
        "about": msg(
            "House rules for Koi-Koi. "
            "List only what differs from the variant that this one extends."
        ),
        "on_comments": msg("A line that starts with # is ignored."),
        "on_uncommenting": msg(
            "To use a rule below, delete the # before it, "
            "and before the heading that it is indented under."
        ),
        "on_indenting": msg("Indent with spaces, never with tabs."),
        "on_checking": msg("Check this file with: koikoi validate {file}", file=code(file)),
        "on_mods": msg("Ready-made house rules. See them all with: koikoi list"),
        "on_players": msg(
            "For more players, add one of these mods: three-players, four-players, teams"
        ),
        "on_hand_size": msg("7, 8, 10, or any other size that fits the deck"),
        "on_rounds": msg("or off, where knockout or target_score ends the match"),
        "on_doubling": msg("this many points or more pay double; or off"),
        "on_exhausted": msg("when the hands run out: replay, draw or dealer-wins"),
        "on_yaku": msg(
            "Re-price a yaku, or add your own. To switch one off, write its id and then: off"
        ),
        "on_yaku_ids": msg("See their ids with: koikoi show {file} --format yaml", file=code(file)),
        "on_modifiers": msg("Change the winner's score."),
        "on_notes": msg("Customs of your table, to print on the rule sheet."),
        "on_examples": msg(
            "Hands whose score you know. koikoi validate checks them against the rules."
        ),
    }
