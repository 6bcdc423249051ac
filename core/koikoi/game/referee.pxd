cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport codes, dealing, declarations, first_dealer, moves, rounds, turns
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport State
from koikoi.rules.moves cimport decode, moves_of, number_of
from koikoi.rules.result cimport result_of, scoresheets_of

@cython.final
cdef class Referee:
    cdef readonly object variant, book
    cdef readonly State state
    cdef readonly list events, ended, moves
    cdef readonly dict differences
    cdef list _given
    cdef Py_ssize_t _deal_start
    cdef tuple _plays, _written

    @cython.locals(before=State)
    cpdef view(self, int seat)
    cpdef deal_shuffled(self, uint64_t seed)
    cpdef open_deal(self, State state, given=*)
    cpdef apply(self, move)
    cdef _advance_to(self, State state, Py_ssize_t already_told)
    cdef _end_deal(self, State state)
