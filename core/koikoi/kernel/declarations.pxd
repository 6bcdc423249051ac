cimport cython
from libc.stdint cimport int64_t
from koikoi.kernel cimport calls, codes, deal_checks, dealing, rounds, settlement, turns
from koikoi.kernel.state cimport State
from koikoi.kernel.config cimport CheckRow

cpdef seat_side(State state, int side, int64_t total, int wins, int streak)
cpdef open_round(State state, int dealer)
cpdef bint judge_again(State state, bint is_decided, bint is_tied) except -1
cpdef call(State state, int seat, bint has_improved)
cpdef stop(State state)
cpdef run_out(State state)
cpdef go_on(State state)
cpdef end_as_saved(State state, int ending, int winner, bint is_void=*)
@cython.locals(row=CheckRow)
cpdef end_by_check(State state, int check, int winner, int64_t extras)
