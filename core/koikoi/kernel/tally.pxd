cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, dealing, policies, rounds
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.tables cimport Tables

@cython.final
cdef class Tally:
    cdef readonly int64_t matches, match_wins, match_ties, deals, played_deals, turns
    cdef readonly int64_t rounds, won_rounds, yaku_rounds, doubled
    cdef readonly int64_t margin, score, dealer_wins, dealer_margin, offers, calls, paid_calls
    cdef readonly int64_t endings[codes.ENDINGS]
    cdef readonly int64_t yaku_wins[codes.MAX_YAKU]
    cdef readonly int64_t yaku_points[codes.MAX_YAKU]
    cdef readonly int64_t small_scores[codes.SMALL_SCORES]
    cdef readonly list check_matches, modifier_wins
    cdef readonly int64_t first_dealer_wins, knockouts, targets_reached, capped
    cdef readonly dict large_scores

    @cython.locals(turns=int)
    cpdef add_deal(self, State state, int first)
    @cython.locals(leader=int)
    cdef _add_match(self, State state, int first)
    @cython.locals(number=Py_ssize_t, seat=int)
    cdef _add_checks(self, State state)
    @cython.locals(score=int64_t, holding=Holding, slot=int, modified=uint64_t)
    cdef _add_win(self, State state, int first)

cpdef uint64_t match_seed(Rng rng, uint64_t seed, uint64_t number) noexcept
@cython.locals(rng=Rng, left=int, right=int, number=uint64_t, own_seed=uint64_t)
cpdef play_matches(Tally tally, State state, uint64_t seed, numbers, int first, tuple seated)
@cython.locals(rng=Rng, swings=list, seed=uint64_t, number=int)
cpdef list play_deals(Tally tally, State state, int policy, int deals)
