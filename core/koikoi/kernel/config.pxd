cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes
from koikoi.kernel.patterns cimport Pattern, WeightedSet

@cython.final
cdef class Step:
    cdef readonly int op
    cdef readonly int64_t argument
    cdef public int target, comparison, place
    cdef public Step following, landing
    cdef public int64_t bound
    cdef readonly WeightedSet cards

@cython.final
cdef class Formula:
    cdef readonly str rule
    cdef readonly int64_t constant
    cdef readonly bint is_constant
    cdef tuple steps
    cdef Step first
    cdef readonly object function
    cdef list known
    cdef bint reads_opponent

@cython.final
cdef class YakuRow:
    cdef readonly Pattern pattern
    cdef readonly tuple conditions
    cdef readonly Formula points
    cdef bint alone, prompts, for_each, replaces_any
    cdef uint64_t replaces[codes.YAKU_WORDS]
    cdef int rank

@cython.final
cdef class ModifierRow:
    cdef tuple conditions
    cdef Formula amount
    cdef readonly bint multiplies, per_payer, is_common

@cython.final
cdef class CheckRow:
    cdef str rule
    cdef readonly bint on_field
    cdef readonly Pattern pattern
    cdef object condition
    cdef int verdict, group
    cdef readonly Formula points

@cython.final
cdef class Config:
    cdef public int seats, sides, first_dealer, fixed_dealer, hand_size, dealt_size, both_lucky
    cdef public int draw, after_call, exhausted, unfinished_call, payment, dealer_after_win
    cdef public int rounds, extra_rounds, closing_step, deck_size, liable_caller, shortfall
    cdef public bint dealer_claims, plays_out_stock, takes_best_reading, last_card_stops
    cdef public bint pays_best_yaku, everyone_scores, draw_passes_deal, redeal_passes_deal
    cdef public bint limit_draws, knockout, prices_payers
    cdef public bint never_stops, checks_pay, modifies_everything, cards_need_exhaustion, forgives
    cdef public bint keeps_history, shows_results, plugins_act, plugins_offer, plugins_end_match
    cdef public bint captures_late, converts, values_cards
    cdef public uint64_t deck, jokers, either_or_card, readings, first_reading
    cdef public uint64_t wild_cards, watched_cards
    cdef public int64_t doubling_threshold, score_cap, dealer_privilege
    cdef public int64_t target_score, par, winnings_limit, payment_cap
    cdef public int64_t[codes.MAX_SEATS] starting_totals
    cdef public Formula stop_minimum, may_stop, may_call
    cdef public tuple checks, yaku, modifiers, moment_hooks, hook_conditions, counter_starts
    cdef public frozenset lasting_places
    cdef public int[codes.MAX_SEATS] side_of, next_seat, handicap_add, handicap_times
    cdef public int[codes.MAX_CARDS] deal_order, card_values
    cdef public int[codes.DECK_SIZE] cut_ranks
    cdef public uint64_t[codes.MAX_CARDS] new_deck
    cdef public int worth[codes.MONTHS * codes.MAX_CARDS]
    cdef public object captures_hook, playable_hook, stack_hook, stop_hook, call_hook
    cdef public object payment_hook, dealer_hook, match_over_hook, champion_hook
    cdef public object card_hook, moves_hook, make_move_hook, remainder_hook, result_hook
    cdef uint64_t[codes.GATE_WORDS] gate_starts, gate_tops
    cdef int gate_rows[codes.GATE_WORDS][codes.MASK_BITS]
    cdef uint64_t gate_steps[codes.GATE_WORDS][codes.GATE_STEPS]
    cdef int gate_words
