cimport cython
from koikoi.rules.table cimport Table

@cython.final
cdef class Hook:
    cdef readonly object code, book, wants
    cdef public object wild_cards
    cdef object _function, _options, _pick
    cdef bint _wants_history, _wants_table_alone, _wants_options_and_table

    cpdef ask_at(self, Table table, tuple arguments)
