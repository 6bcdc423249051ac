cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport bits, codes, formulas, scoring
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport ModifierRow, YakuRow

cpdef bint pays_cards(State state) noexcept
cpdef int64_t count_paid_yaku(State state, int seat) except -1
@cython.locals(row=YakuRow, rival=YakuRow)
cdef int best_slot(State state, Holding holding) noexcept
cdef int64_t paid_points(State state, Holding holding) noexcept
cpdef list paid_yaku(State state, Holding holding)
cdef bint doubles(State state, int64_t points) noexcept
@cython.locals(holding=Holding)
cpdef int64_t payout(State state, int seat, list applied) except -1
cpdef int64_t share_of(State state, int seat, int payer, list applied) except -1
@cython.locals(row=ModifierRow, largest=int64_t)
cdef int64_t score_for(State state, int seat, int64_t base, list applied) except -1
@cython.locals(row=ModifierRow)
cpdef tuple common_modifiers(State state, int seat)
cpdef tuple common_factors(State state, int seat)
@cython.locals(factor=int64_t)
cpdef int64_t multiplied(int64_t amount, tuple factors, str rule) except? -1
cpdef int64_t common_factor(State state, int seat) except -1
@cython.locals(raised=int64_t, amount=int64_t)
cdef int64_t fixed_score(State state, int seat, int64_t score) except -1
@cython.locals(is_set=bint)
cpdef bint has_handicap(State state, int side) noexcept
cpdef int64_t with_handicap(State state, int side, int64_t score, int64_t cut_off) except -1
cdef int64_t _within_cap(State state, int64_t score, int64_t raised) noexcept
cdef int64_t _saturate(int64_t value) noexcept
