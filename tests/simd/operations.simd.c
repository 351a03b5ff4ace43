#include <fenv.h>
#include <tgmath.h>

#include "harness/harness.h"
#include "simd/operations.h"
#include "simd/simd.h"

/* Quarters, so that sums are exact in any order and rounding meets ties. */
static vreal random_quarters(void)
{
    vreal x = {0};
    for (int i = 0; i < LANES; i++)
        x[i] = (real)random_below(41) / 4 - 5;
    return x;
}

static void arithmetic(void)
{
    for (int trial = 0; trial < 200; trial++) {
        vreal a = random_quarters(), b = random_quarters(), c = random_quarters();
        real table[LANES], sum = 0;
        v_store(table, a);
        for (int i = 0; i < LANES; i++) {
            CHECK(v_fma(a, b, c)[i] == a[i] * b[i] + c[i]);
            CHECK(v_fms(a, b, c)[i] == a[i] * b[i] - c[i]);
            CHECK(v_fnma(a, b, c)[i] == c[i] - a[i] * b[i]);
            CHECK(v_min(a, b)[i] == fmin(a[i], b[i]) && v_max(a, b)[i] == fmax(a[i], b[i]));
            CHECK(v_sqrt(v_abs(a))[i] == sqrt(fabs(a[i])));
            CHECK(v_round(a)[i] == rint(a[i]) && v_floor(a)[i] == floor(a[i]));
            CHECK(v_round(a * 0x1p60F)[i] == a[i] * 0x1p60F);
            CHECK(v_to_real(v_to_int(a))[i] == trunc(a[i]));
            CHECK(v_swap_pairs(a)[i] == a[i ^ 1]);
            CHECK(v_even_twice(a)[i] == a[i & ~1] && v_odd_twice(a)[i] == a[i | 1]);
            CHECK(v_gather(table, v_lane_numbers() ^ (LANES - 1))[i] == a[LANES - 1 - i]);
            sum += a[i];
        }
        CHECK(v_sum(a) == sum);
    }
}

static void comparisons(void)
{
    for (int trial = 0; trial < 200; trial++) {
        vreal a = random_quarters(), b = random_quarters();
        vint p = v_to_int(a), q = v_to_int(b);
        a[random_below(LANES)] = NAN;
        feclearexcept(FE_INVALID);
        volatile unsigned less = m_bits(v_lt(a, b)), at_most = m_bits(v_le(a, b));
        CHECK(!fetestexcept(FE_INVALID));
        for (int i = 0; i < LANES; i++) {
            CHECK((less >> i & 1) == (a[i] < b[i]) && (at_most >> i & 1) == (a[i] <= b[i]));
            CHECK((m_bits(m_not(v_eq(a, b))) >> i & 1) == (a[i] != b[i]));
            CHECK((m_bits(v_ieq(p, q)) >> i & 1) == (p[i] == q[i]));
            CHECK(v_select_int(v_ilt(p, q), p, q)[i] == WK_MIN(p[i], q[i]));
        }
        CHECK(m_any(v_lt(a, b)) == (less != 0));
    }
}

static void partial_access(void)
{
    for (size_t n = 0; n <= LANES; n++) {
        real *array = guarded_array(n * sizeof *array, AT_PAGE_END);
        vreal x = random_quarters();
        v_store_first(array, x, n);
        for (size_t i = 0; i < LANES; i++) {
            CHECK(v_load_first(array, n)[i] == (i < n ? x[i] : 0));
            CHECK(n == 0 || v_load_tail(array, n)[i] == x[i < n ? i : 0]);
        }
    }
}

const simd_checks WK_NAME(simd_checks) = {arithmetic, comparisons, partial_access};
