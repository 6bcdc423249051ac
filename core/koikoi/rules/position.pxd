cimport cython
from libc.stdint cimport uint64_t
from koikoi.kernel cimport formulas, masks
from koikoi.kernel.config cimport Config
from koikoi.kernel.facts cimport Snapshot
from koikoi.kernel.patterns cimport WeightedSet
from koikoi.rules.counters cimport Counters

cdef masks.Masked _EMPTY_PILE, _EMPTY_CAPTURES

cdef class Position:
    cdef readonly object _rules
    cdef readonly Snapshot _facts
    cdef Config _config
    cdef bint _inside_yaku

    cdef _place(self, rules, Snapshot facts, bint inside_yaku)

@cython.final
cdef class Side:
    cdef Position _position
    cdef int _side

@cython.locals(counters=Counters)
cdef _counter(rules, Snapshot facts, name, bint is_own)
@cython.locals(known=dict)
cdef WeightedSet _set_named(Position position, name)
@cython.locals(position=Position)
cdef uint64_t _as_counted(masks.Masked pile) except? 0
@cython.locals(position=Position, named=WeightedSet, rest=uint64_t, counted=uint64_t,
               card=uint64_t, weight=int)
cdef dict _weights(masks.Masked pile, name)
cpdef Snapshot read(Position position, str name, id=*)
cpdef traced(pile, Snapshot facts, str name)
cpdef captures_of(uint64_t mask, position)
cpdef pile_of(uint64_t mask, position)
