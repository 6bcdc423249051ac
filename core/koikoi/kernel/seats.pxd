cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes
from koikoi.kernel.facts cimport Facts
from koikoi.kernel.state cimport State
from koikoi.kernel.tables cimport Tables

cpdef bint is_rival(Facts facts, int side, int other) noexcept
cpdef uint64_t all_captured(Tables tables, Facts facts) noexcept
cpdef uint64_t rival_cards(Tables tables, Facts facts, int side) noexcept
cpdef int64_t rival_calls(Tables tables, Facts facts, int side) noexcept
@cython.locals(total=int64_t)
cpdef int64_t rival_total(Tables tables, Facts facts, int side) noexcept
cpdef int leader(State state) noexcept
cpdef int first_seat(Tables tables, Facts facts, int side) noexcept
cpdef int turns_to_come(Tables tables, Facts facts) noexcept
cpdef int turns_left(State state) noexcept
