cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, seats
from koikoi.kernel.facts cimport Facts, Snapshot
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport Formula, Step, Config

cdef int64_t within_limit(int64_t value, str rule) except? -1
cpdef uint64_t as_counted(Config config, Facts facts, uint64_t captured) noexcept
@cython.locals(points=int64_t)
cpdef int64_t card_points(Config config, uint64_t cards) noexcept
@cython.locals(step=Step, value=int64_t, top=int)
cdef int64_t evaluate(Formula formula, State state, int seat) except? -1
@cython.locals(facts=Snapshot, answer=int64_t)
cdef int64_t _answer(Formula formula, State state, int seat) except? -1
cdef int _trace(Formula formula, Step step, State state, int seat) except -1
cpdef bint holds_for_hook(Formula formula, State state, int seat, uint64_t card) except -1
cdef inline int64_t _operand(Step step, State state, int seat) except? -1
@cython.locals(holding=Holding, is_own=bint)
cdef int64_t _variable(Step step, State state, int seat) except? -1
cpdef int64_t counter_value(Config config, Facts facts, tuple counters, int64_t number, int side,
                            bint is_own) except? -1
@cython.locals(cards=uint64_t)
cdef inline uint64_t _pile(int op, State state, int seat) noexcept
cdef uint64_t taken_in_turn(Facts facts, int side) noexcept
@cython.locals(cards=uint64_t)
cdef int _most_of_a_month(uint64_t piles, State state, int seat) noexcept
cdef inline int _compare(int comparison, int64_t left, int64_t right) noexcept
@cython.locals(holding=Holding)
cdef int64_t _rival_points(State state, int side) noexcept
cdef int64_t _yaku_value(Holding holding, int64_t row) noexcept
cdef int64_t _combine(Step step, int64_t left, int64_t right) except? -1
@cython.locals(value=int64_t)
cpdef int64_t power(int64_t base, int64_t exponent) noexcept
cpdef bint is_last_round(Config config, Facts facts) noexcept
