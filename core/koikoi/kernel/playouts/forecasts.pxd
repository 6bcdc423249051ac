cimport cython
from libc.stdint cimport int64_t, uint64_t
from koikoi.kernel cimport bits, codes, dealing, seats, turns
from koikoi.kernel.rng cimport Rng
from koikoi.kernel.state cimport Holding, State
from koikoi.kernel.playouts cimport planning
from koikoi.kernel.playouts.planning cimport Planner
from koikoi.kernel.playouts.sampling cimport Sampler

cdef int MOST_DEALS

@cython.final
cdef class Forecast:
    cdef readonly int64_t wins[codes.MAX_SEATS]
    cdef readonly int64_t yaku[codes.MAX_SEATS * codes.MAX_YAKU]
    cdef readonly int64_t yaku_points[codes.MAX_SEATS * codes.MAX_YAKU]
    cdef readonly int64_t cards[codes.MAX_SEATS * codes.MAX_CARDS]
    cdef readonly uint64_t move
    cdef readonly int64_t playouts, rival_wins

    @cython.locals(holding=Holding, pile=uint64_t, place=int)
    cdef add(self, State game, int mover)

@cython.locals(forecast=Forecast, world=State, game=State)
cpdef play_deals(Sampler sampler, Planner planner, list forecasts, int worlds)
@cython.locals(shuffles=Rng, seed=uint64_t, champion=int)
cdef _finish_match(State game, Planner planner, Rng rng, list shares)
