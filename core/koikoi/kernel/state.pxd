cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes
from koikoi.kernel.facts cimport Facts, Numbers, Snapshot
from koikoi.kernel.config cimport Config

@cython.final
cdef class Holding:
    cdef uint64_t cards
    cdef int month, size
    cdef bint may_change
    cdef uint64_t gates[codes.GATE_WORDS]
    cdef int[codes.MAX_YAKU] rows, times
    cdef int64_t[codes.MAX_YAKU] extras, values
    cdef readonly int64_t points, prompting_points

@cython.final
cdef class State(Numbers):
    cdef readonly Config config
    cdef readonly tuple holdings, wide_choices
    cdef dict called_on
    cdef str void_rule
    cdef public str cancelled_by
    cdef readonly tuple log, ledger, decree, results, offered, agenda
    cdef public tuple counters, declared, signals, saved_points, points_due
    cdef public int64_t plugin_work
    cdef uint64_t hook_card
    cdef readonly Snapshot scored
    cdef public object prolonged_by, tracer
    cdef uint64_t dropped_rows[codes.YAKU_WORDS]
    cdef int64_t stack[codes.STACK_SIZE]
    cdef readonly bint is_refereed, is_logging, keeps_ledger, is_forecast

    cdef _equip(self, Config config)
    cpdef copy_from(self, State other)
    @cython.locals(twin=State)
    cpdef State copy(self)
    cpdef State refereed_copy(self)
    cpdef State forecast_copy(self)
    cpdef note_detail(self, int code, int seat, detail)
    cdef void note(self, int code, uint64_t card, uint64_t cards) noexcept
    @cython.locals(numbers=Numbers)
    cpdef unpack(self, tuple packed)
    cpdef State seen_by(self, int seat)
    cdef tuple agenda_seen_by(self, int seat)
    cpdef uint64_t unseen_by(self, int seat) noexcept
    @cython.locals(facts=Snapshot)
    cpdef Snapshot facts(self, int seat)
    cpdef assume(self, Snapshot facts)
