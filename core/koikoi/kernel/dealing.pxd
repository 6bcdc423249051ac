cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, calls, codes, deal_checks, either_or, rounds, settlement, turns
from koikoi.kernel.facts cimport Snapshot
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport State
from koikoi.kernel.config cimport CheckRow

ctypedef uint64_t Piles[codes.PILES]

@cython.locals(piles=Piles, pile=int, packet=uint64_t)
cpdef deal_shuffled(State state, Rng rng, uint64_t seed)
cpdef deal_given(State state, list hands, uint64_t field, list stock)
cpdef lay_midway(State state, Snapshot facts, list hands, list stock)
cdef place_cards(State state, list hands, uint64_t field, list stock)
cdef _clear_round(State state)
cdef _reset_counters(State state)
@cython.locals(row=CheckRow)
cdef _open_deal(State state)
@cython.locals(row=CheckRow)
cdef end_by_check(State state, int verdict, int64_t points)
