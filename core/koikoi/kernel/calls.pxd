cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes, either_or, scoring, seats, settlement
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.config cimport YakuRow

cdef bint must_choose(State state) except -1
@cython.locals(could=bint)
cdef bint _could_stop_by_converting(State state) except -1
cdef choose(State state, uint64_t reading)
@cython.locals(scored=bint, may_stop=bint, may_call=bint)
cdef int stop_or_call(State state) except -1
cdef bint _has_scored(State state, Holding holding) except -1
cpdef int bar_to_stopping(State state, int seat) except -1
@cython.locals(is_higher=bint)
cdef bint _has_improved(State state, Holding holding) except -1
@cython.locals(row=YakuRow, has_new=bint, has_better=bint)
cdef bint _has_improved_by_row(State state, Holding holding, bint is_higher) except -1
@cython.locals(allowed=bint)
cdef bint _may_call(State state) except -1
cdef stop(State state)
cdef call_koikoi(State state)
@cython.locals(holding=Holding)
cdef mark_call(State state, int seat, int turn)
