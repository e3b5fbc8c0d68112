# One pass over some rows of a strip: each square's total falls to its toll plus the least total of
# the four squares that a knight comes from, in the two rows before it.
#
# Layout: a row is 64 totals of 16 bits, in four groups of 16. Column 4 * lane + j is at
# 16 * j + lane, so the columns beside a group's are another group, moved by at most one lane.
#
# It needs AVX2. Other processors get the same maps from buckets.pyx.

from libc.stdint cimport int64_t, uint16_t

cdef extern from *:
    """
    #include <stdint.h>
    /* MinGW's gcc does not align the stack for AVX (its bug 54412). */
    #if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
    #define KF_AVX2 __attribute__((target("avx2")))
    #define kf_has_avx2() __builtin_cpu_supports("avx2")
    #elif defined(_M_X64) && !defined(_M_ARM64EC) && defined(_MSC_VER) && !defined(__clang__)
    #include <intrin.h>
    #define KF_AVX2
    static int kf_has_avx2(void) {
        int basic[4], extended[4];
        __cpuid(basic, 1);
        if ((basic[2] >> 27 & 3) != 3 || (_xgetbv(0) & 6) != 6) return 0;
        __cpuidex(extended, 7, 0);
        return extended[1] >> 5 & 1;
    }
    #endif

    #ifdef KF_AVX2
    #include <immintrin.h>
    #define KF_MIN _mm256_min_epu16
    #define KF_LOAD(row, j) _mm256_loadu_si256((const __m256i *)(row) + (j))
    #define KF_FROM_LEFT(v) _mm256_alignr_epi8(v, _mm256_permute2x128_si256(none, v, 0x20), 14)
    #define KF_FROM_RIGHT(v) _mm256_alignr_epi8(_mm256_permute2x128_si256(v, none, 0x21), v, 2)

    KF_AVX2 static int kf_relax(uint16_t *row, const uint16_t *tolls, int64_t rows, int64_t step) {
        /* The least totals that are offered to this row, and to the one after it. */
        __m256i none = _mm256_set1_epi16(-1), changed = _mm256_setzero_si256();
        __m256i now[4] = {none, none, none, none}, next[4] = {none, none, none, none};
        row -= 2 * step;
        tolls -= 2 * step;
        for (int64_t r = -2; r < rows; r++, row += step, tolls += step) {
            __m256i v[8];  /* for columns 4 * lane - 2 to 4 * lane + 5 */
            for (int j = 0; j < 4; j++) v[2 + j] = KF_LOAD(row, j);
            if (r >= 0) for (int j = 0; j < 4; j++) {
                __m256i total = KF_MIN(v[2 + j], _mm256_adds_epu16(now[j], KF_LOAD(tolls, j)));
                changed = _mm256_or_si256(changed, _mm256_xor_si256(total, v[2 + j]));
                _mm256_storeu_si256((__m256i *)row + j, v[2 + j] = total);
            }
            v[0] = KF_FROM_LEFT(v[4]);
            v[1] = KF_FROM_LEFT(v[5]);
            v[6] = KF_FROM_RIGHT(v[2]);
            v[7] = KF_FROM_RIGHT(v[3]);
            for (int j = 0; j < 4; j++) {
                now[j] = KF_MIN(next[j], KF_MIN(v[j], v[j + 4]));
                next[j] = KF_MIN(v[j + 1], v[j + 3]);
            }
        }
        return !_mm256_testz_si256(changed, changed);
    }
    #else
    #define kf_has_avx2() 0
    #define kf_relax(row, tolls, rows, step) 0
    #endif
    """
    bint has_avx2 "kf_has_avx2" () noexcept nogil
    # `step` is WIDTH to go down from `row`, or -WIDTH to go up. True if any total fell.
    bint relax "kf_relax" (uint16_t* row, const uint16_t* tolls, int64_t rows,
                           int64_t step) noexcept nogil

cdef enum:
    LANES = 16
    WIDTH = 64
    NONE = 0xFFFF  # the total of a square that has not been reached, and the toll of a wall
