cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, formulas, ledger, shortfall
from koikoi.kernel.state cimport State

cpdef uint64_t in_hands(State state) noexcept
cpdef uint64_t put_cards(State state, uint64_t cards, int place, int seat) except? 0
cpdef uint64_t draw_cards(State state, int count, int place, int seat) except? 0
cdef _lay(State state, uint64_t cards, int place, int seat)
cdef _forget_signals(State state, int holder)
cpdef check_in_hands(State state, uint64_t cards)
cpdef show_cards(State state, uint64_t cards)
cpdef signal_cards(State state, int holder, int to, uint64_t cards, event)
cpdef set_counter(State state, int place, int64_t value)
cpdef write_counter(State state, int place, int64_t value)
cpdef pay(State state, tuple payment)
cpdef give_passes(State state, int seat, int count)
cpdef bint end_round(State state, int winner, int64_t score, tuple rule) except -1
cpdef bint redeal(State state, tuple rule) except -1
cpdef choose_next_mover(State state, int seat)
cpdef add_action(State state, action)
cpdef uint64_t secret_cards(State state) noexcept
cpdef tuple places_of(State state, uint64_t cards)
cpdef hold_for_agenda(State state)
