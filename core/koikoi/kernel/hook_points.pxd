cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport captures, codes, effects, formulas
from koikoi.kernel.config cimport Formula
from koikoi.kernel.state cimport State

cdef int happen(State state, int moment) except -1
cdef int after_card(State state, uint64_t card, uint64_t taken) except -1
cpdef int closing_seat(State state) noexcept
@cython.locals(conditions=tuple, condition=Formula, is_closing=bint)
cdef bint _is_due(State state, int point, uint64_t card) except -1
cdef int open_turn(State state) except -1
@cython.locals(is_asked=bint)
cdef int offer_moves(State state) except -1
cdef run_next_action(State state)
cdef tuple _answers_left(State state, question)
cdef int _pop_action(State state) except -1
cdef int make_move(State state, offer, bint is_answer) except -1
cdef int _call_make_move(State state, offer, int seat) except -1
