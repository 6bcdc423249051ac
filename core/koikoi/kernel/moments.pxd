from koikoi.kernel cimport capturing, codes, effects
from koikoi.kernel.state cimport State

cdef int happen(State state, int moment) except -1
cdef int open_turn(State state) except -1
cdef int offer_moves(State state) except -1
cdef int put_question(State state) except -1
cdef int answer(State state, offer) except -1
cdef int make_move(State state, offer) except -1
