cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport codes, formulas
from koikoi.kernel.facts cimport Snapshot
from koikoi.kernel.seats cimport turns_to_come
from koikoi.kernel.state cimport State
from koikoi.rules.position cimport Position, captures_of, pile_of, read, traced

cdef class Table(Position):
    cdef uint64_t _hands[codes.MAX_SEATS]
    cdef uint64_t _drawn
    cdef int _mover
    cdef bint _hides_hands

    cdef Snapshot _seen_from(self, int seat)

@cython.locals(table=Table)
cdef Table _new_table(book, Snapshot facts, int mover)
cpdef Table table_of(book, State state, int seat)
