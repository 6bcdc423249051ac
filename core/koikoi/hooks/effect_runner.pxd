cimport cython
from koikoi.hooks.direct_calls cimport Hook
from koikoi.hooks.offers cimport mask_in, offers_of, site_of
from koikoi.kernel cimport codes
from koikoi.kernel.state cimport State

@cython.final
cdef class EffectRun:
    cdef Hook hook
    cdef State state
    cdef int seat
    cdef object effect

    cpdef apply(self)
    cdef int _seat(self, seat) except -1
    cdef _prolongs(self)
    cdef _put(self, effect, int place, int seat)
    cdef _count(self, effect, int seat)
    cdef _count_cards(self, effect, int seat)
