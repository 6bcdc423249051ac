# The operations of bits.py as inline C.
from libc.stdint cimport uint64_t

cdef extern from *:
    """
    #include <stdint.h>
    #include <string.h>

    static inline uint64_t kk_per_month(uint64_t cards) {
        uint64_t pairs = cards - ((cards >> 1) & 0x5555555555555555ULL);
        return (pairs & 0x3333333333333333ULL) + ((pairs >> 2) & 0x3333333333333333ULL);
    }

    /* Not every x86-64 processor has a popcount instruction, so ask this one as it runs. */
    static inline int kk_count(uint64_t cards) {
    #if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__)
        if (__builtin_expect(__builtin_cpu_supports("popcnt"), 1)) {
            __asm__ volatile("popcntq %0, %0" : "+r"(cards) : : "cc");
            return (int)cards;
        }
    #elif defined(__GNUC__) && defined(__aarch64__)
        return __builtin_popcountll(cards);
    #endif
        uint64_t months = kk_per_month(cards);
        uint64_t bytes = (months + (months >> 4)) & 0x0F0F0F0F0F0F0F0FULL;
        return (int)((bytes * 0x0101010101010101ULL) >> 56);
    }

    static inline int kk_index_of(uint64_t card) {
    #if defined(__GNUC__)
        return __builtin_ctzll(card);
    #else
        return card >> 32 ? 32 + kk_count((card >> 32) - 1) : kk_count(card - 1);
    #endif
    }

    /* Never called with 0 */
    static inline int kk_length(uint64_t cards) {
    #if defined(__GNUC__)
        return 64 - __builtin_clzll(cards);
    #else
        int length = 0;
        while (cards >> length) length++;
        return length;
    #endif
    }

    static inline uint64_t kk_same_month(uint64_t card) { return 15ULL << (kk_index_of(card) & ~3); }
    static inline uint64_t kk_bit(int index) { return 1ULL << index; }
    static inline uint64_t kk_lowest(uint64_t cards) { return cards & (~cards + 1); }

    /* Always as many steps as the usual hand needs, so that there is no branch to guess. */
    static inline uint64_t kk_nth(uint64_t cards, int number) {
        int step;
        for (step = 0; step < 7; step++) cards &= cards - (step < number);
        for (; step < number; step++) cards &= cards - 1;
        return kk_lowest(cards);
    }

    static inline int kk_months_with(uint64_t cards, int least) {
        return kk_count((kk_per_month(cards) + (8 - least) * 0x111111111111ULL) & 0x888888888888ULL);
    }

    /* `kind` must have no C methods and hold no Python object. */
    static inline void kk_copy_as(PyObject *kind, PyObject *target, PyObject *source) {
        memcpy(target + 1, source + 1, ((PyTypeObject *)kind)->tp_basicsize - sizeof(PyObject));
    }
    """
    bint ARRAYS_ARE_LISTS "0"
    void copy_as "kk_copy_as"(object kind, object target, object source) noexcept
    int count "kk_count"(uint64_t cards) noexcept
    int length "kk_length"(uint64_t cards) noexcept
    uint64_t same_month "kk_same_month"(uint64_t card) noexcept
    int index_of "kk_index_of"(uint64_t card) noexcept
    uint64_t bit "kk_bit"(int index) noexcept
    uint64_t lowest "kk_lowest"(uint64_t cards) noexcept
    uint64_t nth "kk_nth"(uint64_t cards, int number) noexcept
    int months_with "kk_months_with"(uint64_t cards, int least) noexcept
