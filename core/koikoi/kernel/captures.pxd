from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, jokers
from koikoi.kernel.state cimport State

cpdef tuple usual_captures(State state, uint64_t card)
cdef bint plugins_decide(State state, uint64_t card) noexcept
cpdef tuple captures(State state, int seat, uint64_t card, bint still_in_hand)
cdef bint is_unusual(State state, uint64_t card) except -1
cdef bint can_capture(State state, uint64_t card, bint still_in_hand) except -1
cdef uint64_t playable(State state, uint64_t hand) except -1
