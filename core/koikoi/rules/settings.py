"""Copies a variant's simple settings, such as `draw` or `rounds`, into the kernel's Config."""

from koikoi.kernel import codes
from koikoi.kernel.config import Config
from koikoi.rules.cards import DECK, KINDS
from koikoi.rules.people import Handicap
from koikoi.rules.variant import Variant

SEAT_NAMES = ("first-seat", "second-seat", "third-seat", "fourth-seat")

# For each key that takes one of a few words, the kernel's code for each word. Config's attribute
# has the same name as the key.
CHOICES: dict[str, dict[str, int]] = {
    "first_dealer": {
        "earlier-month": codes.FIRST_EARLIER,
        "later-month": codes.FIRST_LATER,
        "random": codes.FIRST_RANDOM,
        **dict.fromkeys(SEAT_NAMES, codes.FIRST_FIXED),
    },
    "both_lucky": {
        "redeal": codes.DEAL_REDEAL,
        "draw": codes.DEAL_DRAW,
        "dealer": codes.DEAL_WON,
        "play": codes.DEAL_PLAY,
    },
    "draw": {
        "always": codes.DRAW_ALWAYS,
        "after-miss": codes.DRAW_AFTER_MISS,
        "first": codes.DRAW_FIRST,
        "miss-to-hand": codes.DRAW_MISS_TO_HAND,
    },
    "after_call": {
        "higher-total": codes.AGAIN_HIGHER,
        "new-yaku": codes.AGAIN_NEW,
        "any-better-yaku": codes.AGAIN_BETTER,
    },
    "exhausted": {
        "replay": codes.EXHAUSTED_REPLAY,
        "draw": codes.EXHAUSTED_DRAW,
        "dealer-wins": codes.EXHAUSTED_DEALER_WINS,
    },
    "unfinished_call": {
        "forfeit": codes.CALLER_FORFEITS,
        "collect": codes.CALLER_LAST_COLLECTS,
        "highest-collects": codes.CALLER_HIGHEST_COLLECTS,
        "all-collect": codes.CALLERS_ALL_COLLECT,
        "lose": codes.CALLER_LOSES,
    },
    "liable_caller": {
        "latest": codes.LIABLE_LATEST,
        "first": codes.LIABLE_FIRST,
        "only": codes.LIABLE_ONLY,
        "last-unimproved": codes.LIABLE_UNIMPROVED,
    },
    "shortfall": {
        "owed": codes.SHORTFALL_OWED,
        "forgiven": codes.SHORTFALL_FORGIVEN,
        "forgiven-at-once": codes.SHORTFALL_AT_ONCE,
    },
    "dealer_after_win": {
        "winner": codes.NEXT_WINNER,
        "loser": codes.NEXT_LOSER,
        "alternate": codes.NEXT_ALTERNATE,
    },
    "payment": {
        "bank": codes.PAY_BANK,
        "transfer": codes.PAY_TRANSFER,
        "deduct": codes.PAY_DEDUCT,
        "caller-pays": codes.PAY_CALLER,
    },
}


def fill_settings(variant: Variant, config: Config) -> None:
    """Write every rule that is neither a row nor a formula."""
    for key, choices in CHOICES.items():
        setattr(config, key, choices[getattr(variant, key)])

    seats = range(codes.MAX_SEATS)
    config.seats = variant.players
    config.sides = variant.players // 2 if variant.teams else variant.players
    config.side_of = [seat % config.sides for seat in seats]
    config.next_seat = [(seat + 1) % config.seats for seat in seats]
    is_fixed = variant.first_dealer in SEAT_NAMES
    config.fixed_dealer = SEAT_NAMES.index(variant.first_dealer) if is_fixed else 0
    by_kind = variant.tied_cut == "higher-card"
    config.cut_ranks = [KINDS.index(card.kind) if by_kind else 0 for card in DECK]

    order = _deal_order(variant)
    config.hand_size = variant.hand_size
    config.dealt_size = len(order)
    config.deal_order = order + [0] * (codes.MAX_CARDS - len(order))

    config.plays_out_stock = variant.play_until == "stock-empty"
    config.takes_best_reading = variant.either_or_choice == "best"
    config.converts = variant.either_or_choice == "convert"
    config.captures_late = variant.capture == "after-flip"
    config.last_card_stops = variant.last_card == "stop"
    config.pays_best_yaku = variant.yaku_paid == "best"
    config.doubling_threshold = variant.doubling_threshold or 0
    config.score_cap = variant.score_cap or 0
    config.everyone_scores = variant.who_scores == "everyone"
    config.dealer_privilege = variant.dealer_privilege
    config.winnings_limit = variant.winnings_limit or 0
    config.payment_cap = variant.payment_cap or 0
    config.forgives = bool(config.shortfall or config.winnings_limit or config.payment_cap)

    by_side = {SEAT_NAMES.index(s) % config.sides: one for s, one in variant.handicaps.items()}
    handicaps = [by_side.get(side, Handicap()) for side in seats]
    config.starting_totals = [variant.starting_points + one.start for one in handicaps]
    config.handicap_add = [one.add for one in handicaps]
    config.handicap_times = [one.times for one in handicaps]

    config.draw_passes_deal = variant.dealer_after_draw == "passes"
    config.redeal_passes_deal = variant.dealer_after_redeal == "passes"
    config.rounds = variant.rounds or 0
    config.limit_draws = variant.after_last_round == "draw"
    plays_on = variant.tie == "extra-round" and not config.limit_draws
    config.extra_rounds = variant.extra_rounds if plays_on else 0
    config.knockout = variant.knockout
    config.target_score = variant.target_score or 0


def _deal_order(variant: Variant) -> list[int]:
    """Where each card from the top of the deck goes: a seat from the dealer, or the field."""
    piles = {"dealer": [0], "others": range(1, variant.players), "field": [codes.PILE_FIELD]}
    wanted = {
        pile: variant.field_size if name == "field" else variant.hand_size
        for name in variant.deal_order
        for pile in piles[name]
    }
    return [
        pile
        for dealt in range(0, max(wanted.values()), variant.packet_size)
        for pile, size in wanted.items()
        for _ in range(min(variant.packet_size, size - dealt))
    ]
