cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, rounds, scoring
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.tables cimport Tables

cdef uint64_t UNDECIDED

cpdef int move_count(State state) except -1
cpdef uint64_t move_at(State state, int number) except -1
@cython.locals(seat=int, card=uint64_t)
cpdef apply(State state, uint64_t move)
cpdef begin_turn(State state, int seat)
@cython.locals(capturing=uint64_t, rest=uint64_t, card=uint64_t, allowed=uint64_t)
cdef uint64_t playable(State state, uint64_t hand) except -1
@cython.locals(matches=uint64_t, choices=tuple)
cpdef tuple captures(State state, int seat, uint64_t card, bint still_in_hand)
@cython.locals(tables=Tables)
cdef _lay_cards(State state, uint64_t card, bint is_chosen, uint64_t taken)
@cython.locals(choices=tuple)
cdef uint64_t _offer_choice(State state, uint64_t card, uint64_t matches) except -1
@cython.locals(seat=int, scored=bint, may_stop=bint, may_call=bint)
cdef _stop_or_call(State state)
@cython.locals(slot=int, row=int)
cdef bint _has_scored(State state, Holding holding) except -1
@cython.locals(tables=Tables, seat=int, allowed=bint)
cdef bint _may_call(State state) except -1
@cython.locals(seat=int, holding=Holding, word=int, slot=int, row=int)
cdef _call_koikoi(State state)
cdef _pass_turn(State state)
