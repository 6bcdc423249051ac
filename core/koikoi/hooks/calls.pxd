cimport cython
from koikoi.kernel.facts cimport Snapshot

@cython.final
cdef class Hook:
    cdef readonly object code, book, wants
    cdef public object wild_cards
    cdef object _function, _options, _pick
    cdef bint _wants_history

    cpdef ask_with(self, Snapshot facts, tuple arguments)
