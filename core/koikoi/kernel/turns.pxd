cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, calls, captures, codes, effects, hook_points, jokers, scoring
from koikoi.kernel cimport seats, settlement
from koikoi.kernel.state cimport State

# Cython frowns on `inline` here, but passes it on, and a deal takes 8% fewer instructions.
cdef int start(State state, int seat, int step) except -1
cpdef int apply(State state, uint64_t move) except -1
cdef int _apply_house_move(State state, int kind, uint64_t mask) except -1
cpdef int ask_again(State state) except -1
cdef inline int _go_on(State state) except -1
cdef int _take_house_step(State state, int step) except -1
cdef inline int _begin(State state) except -1
@cython.locals(draws_first=bint)
cdef inline int _first_card(State state) except -1
cdef inline int _ask_for_card(State state) except -1
cdef void _pass(State state) noexcept
cdef inline int _play(State state, uint64_t card) except -1
cdef inline int _lay_on_field(State state, uint64_t card) except -1
cdef int _run_next_action(State state) except -1
cdef inline int _draw(State state) except -1
cdef inline bint _has_stock(State state) noexcept
cdef inline int _flip(State state) except -1
cdef int _flip_or_pick_up(State state) except -1
@cython.locals(turned=uint64_t, first=uint64_t, is_pair=bint)
cdef int _flip_first(State state) except -1
cdef int _meet_if_lying(State state, uint64_t card) except -1
@cython.locals(has_turns=bint, first=uint64_t, second=uint64_t, cards=uint64_t, stack=uint64_t)
cdef int _meet_together(State state, uint64_t played, uint64_t turned, uint64_t aside) except -1
cdef int _tell_plugins(State state, uint64_t card, uint64_t taken) except -1
cdef void _pick_up(State state, uint64_t card, bint is_face_up) noexcept
cdef inline int _end(State state) except -1
cdef inline uint64_t _turn_stock(State state) noexcept
cdef inline int _meet_field(State state, uint64_t card) except -1
cdef int _meet_slowly(State state, uint64_t card) except -1
cdef int _take_chosen(State state, uint64_t taken) except -1
cdef inline void _capture(State state, uint64_t card, uint64_t taken) noexcept
cdef inline int _score(State state) except -1
