cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes
from koikoi.kernel.patterns cimport Clause
from koikoi.kernel.config cimport Config, YakuRow

cdef int64_t TYPICAL_POINTS, MOST_POINTS

@cython.final
cdef class Goal:
    cdef readonly uint64_t cards, doubles, musts
    cdef readonly int64_t points, extra
    cdef readonly int need, lack, supply
    cdef readonly bint wins

    @cython.locals(wanted=uint64_t)
    cdef bint measure(self, uint64_t held, uint64_t free) noexcept

@cython.locals(row=YakuRow, first=int)
cpdef tuple goals_of(Config config, int month)
@cython.locals(clause=Clause)
cdef Goal _of_clauses(Config config, YakuRow row, int month)
cdef Goal _new_goal(YakuRow row, uint64_t cards, int need)
