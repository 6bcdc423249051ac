from koikoi.kernel cimport captures, codes, effects
from koikoi.kernel.state cimport State

cdef int happen(State state, int moment) except -1
cdef int open_turn(State state) except -1
cdef int offer_moves(State state) except -1
cdef run_next_action(State state)
cdef tuple _answers_left(State state, question)
cdef int _pop_action(State state) except -1
cdef int make_move(State state, offer, bint is_answer) except -1
cdef int _call_make_move(State state, offer, int seat) except -1
