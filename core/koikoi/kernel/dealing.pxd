cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, formulas, rounds, scoring, turns
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.tables cimport CheckRow, Tables

cdef uint64_t NEW_DECK[codes.DECK_SIZE]

ctypedef uint64_t Piles[3]
ctypedef int64_t BySeat[codes.SEATS]

@cython.locals(first=int, second=int)
cpdef int cut_for_dealer(Rng rng, uint64_t seed, list cuts) except -1
@cython.locals(tables=Tables, place=int, piles=Piles)
cpdef deal_shuffled(State state, Rng rng, uint64_t seed)
@cython.locals(seat=int, place=int)
cpdef deal_given(State state, list hands, uint64_t field, list stock)
@cython.locals(seat=int, holding=Holding, verdict=int, row=CheckRow)
cdef _open_deal(State state)
@cython.locals(tables=Tables, best_points=BySeat, best_checks=BySeat, number=Py_ssize_t,
               row=CheckRow, seat=int, points=int64_t)
cdef int judge_deal(State state) except -1
@cython.locals(cards=uint64_t, size=int, extras=int64_t)
cdef int64_t check_points(State state, CheckRow row, int seat) except? -2
