from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport codes
from koikoi.kernel.facts cimport Facts
from koikoi.kernel.state cimport State
from koikoi.kernel.tables cimport Tables

cpdef uint64_t rival_cards(Tables tables, Facts facts, int side) noexcept
cpdef int64_t rival_calls(Tables tables, Facts facts, int side) noexcept
cpdef int64_t rival_total(Tables tables, Facts facts, int side) noexcept
cpdef int leader(State state) noexcept
cpdef int first_seat(Tables tables, Facts facts, int side) noexcept
cdef int turns_to_come(State state) noexcept
cpdef int turns_left(State state) noexcept
