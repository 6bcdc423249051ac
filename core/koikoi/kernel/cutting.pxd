from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.tables cimport Tables

cpdef int first_dealer(Tables tables, Rng rng, uint64_t seed, list cuts) except -1
cdef int _cut(Tables tables, Rng rng, list cuts) except -2
