cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes, formulas, scoring
from koikoi.kernel.state cimport State
from koikoi.kernel.config cimport CheckRow

cpdef int64_t points_for(State state, CheckRow row, uint64_t cards, int seat) except? -2
cpdef int64_t base_points(State state, CheckRow row, int seat) except -1
cdef int64_t check_points(State state, CheckRow row, int seat) except? -2
cdef claim_field_cards(State state)
@cython.locals(row=CheckRow, is_claim=bint)
cdef uint64_t _claimable(State state) except? 0
@cython.locals(row=CheckRow, plays_on=bint)
cdef int judge_deal(State state) except -1
@cython.locals(row=CheckRow)
cdef int _judge_luck(State state) except -1
@cython.locals(row=CheckRow, best=dict, cards=uint64_t, telling=uint64_t)
cpdef declare(State state, int seat, uint64_t hand)
@cython.locals(row=CheckRow, decider=CheckRow)
cpdef uint64_t telling_cards(State state, int seat) except? 0
