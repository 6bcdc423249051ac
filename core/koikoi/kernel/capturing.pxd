from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes, effects
from koikoi.kernel.state cimport State

cpdef tuple usual_captures(State state, uint64_t card)
cpdef tuple captures(State state, int seat, uint64_t card, bint still_in_hand)
cdef bint can_capture(State state, uint64_t card, bint still_in_hand) except -1
cdef uint64_t playable(State state, uint64_t hand) except -1
cdef int meet_field(State state, uint64_t card) except -1
cdef int _meet_by_plugins(State state, uint64_t card) except -1
cdef int take_chosen(State state, uint64_t taken) except -1
cdef void capture(State state, uint64_t card, uint64_t taken) noexcept
cdef uint64_t turn_stock(State state) noexcept
cdef int flip(State state) except -1
