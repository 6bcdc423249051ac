from libc.stdint cimport uint64_t
from koikoi.kernel cimport bits, codes
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.config cimport Config

cpdef int first_dealer(Config config, Rng rng, uint64_t seed, list cuts) except -1
cdef int _cut(Config config, Rng rng, list cuts) except -2
