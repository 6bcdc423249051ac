from libc.stdint cimport uint64_t
from koikoi.kernel cimport calling, capturing, codes, seats, settlement
from koikoi.kernel.state cimport State

cdef int start(State state, int seat) except -1
cpdef int apply(State state, uint64_t move) except -1
cdef int _go_on(State state) except -1
cdef int _begin(State state) except -1
cdef int _ask_for_card(State state) except -1
cdef int _play(State state, uint64_t card) except -1
cdef int _draw(State state) except -1
cdef uint64_t _turn_stock(State state) noexcept
cdef void _pick_up(State state, uint64_t card, bint is_face_up) noexcept
cdef int _end(State state) except -1
cpdef int ask_again(State state) except -1
