cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport formulas, masks
from koikoi.kernel.config cimport Formula
from koikoi.kernel.state cimport State
from koikoi.rules.table cimport Table

@cython.final
cdef class Hook:
    cdef readonly object code, book
    cdef public object wild_cards
    cdef object _function, _options, _pick, _condition
    cdef readonly Formula when
    cdef dict _cache
    cdef bint _wants_history, _wants_table_alone, _wants_options_and_table, _is_checked

    cpdef bint is_called(self, State state, int seat, uint64_t card) except -1
    cpdef confirm(self, State state, int seat, uint64_t card, answer)
    cdef inline bint _is_due(self, State state, int seat, uint64_t card) except -1
    cpdef site_of(self, written)
    @cython.locals(known=tuple)
    cdef recall(self, source)
    cdef remember(self, source, made)
    cpdef ask_at(self, Table table, tuple arguments)
