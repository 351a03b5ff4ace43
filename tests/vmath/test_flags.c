/* Floating-point flags are raised where C's Annex F asks, and nowhere else. */
#include <fenv.h>
#include <float.h>
#include <math.h>

#include "harness/harness.h"
#include "subjects.h"

enum { TRAPS = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };

/* Long enough for a whole block and a tail on every path. */
enum { COPIES = 67 };

/* The flag follows from the exact result: a new NaN, an exact infinity or one from rounding. */
static int due_flags(variant v, input x, double result)
{
    bool from_finite = isfinite(x.a) && isfinite(x.b);
    if (isnan(result))
        return isnan(x.a) || isnan(x.b) ? 0 : FE_INVALID;
    if (!isinf(result) || !from_finite)
        return 0;
    bool is_pole = x.a == 0 || (x.a == -1 && strcmp(v.subject->name, "log1p") == 0);
    return is_pole && strcmp(v.subject->name, "hypot") != 0 ? FE_DIVBYZERO : FE_OVERFLOW;
}

static int raised_flags(variant v, input x, size_t count, double *result)
{
    input inputs[COPIES];
    double results[COPIES];
    for (size_t i = 0; i < count; i++)
        inputs[i] = x;
    feclearexcept(FE_ALL_EXCEPT);
    evaluate(v, inputs, results, count);
    *result = results[0];
    return fetestexcept(FE_ALL_EXCEPT);
}

static void check_flags(variant v, input x, size_t count)
{
    double result;
    int raised = raised_flags(v, x, count, &result) & TRAPS, due = due_flags(v, x, result);
    CHECK_THAT(raised == due, "%s(%a, %a) is %a with flags %#x, not %#x", v.function->name, x.a,
               x.b, result, raised, due);
}

TEST_EACH_ISA(special_inputs_raise_the_due_flags)
{
    for (size_t index = 0; index < VARIANT_COUNT; index++) {
        variant v = variant_at(index);
        for (size_t i = 0; i < special_count(); i++)
            for (size_t j = 0; j < (is_binary(v) ? special_count() : 1); j++)
                check_flags(v, (input){special_value(i, v.bits), special_value(j, v.bits)},
                            test_is_emulated() && is_binary(v) ? 1 : COPIES);
    }
}

TEST_EACH_ISA(random_inputs_raise_the_due_flags)
{
    for (size_t index = 0; index < VARIANT_COUNT; index++) {
        variant v = variant_at(index);
        for (int i = 0; i < (test_is_emulated() ? 300 : 3000); i++)
            check_flags(v, random_input(v), 1);
    }
}

/* NaNs of any payload and sign pass through bit tricks that were made for numbers. */
TEST_EACH_ISA(any_quiet_nan_gives_nan_and_no_flag)
{
    for (size_t index = 0; index < VARIANT_COUNT; index++) {
        variant v = variant_at(index);
        for (int i = 0; i < 200; i++) {
            uint64_t pattern = (i < 2 ? ~(uint64_t)0 >> i : random_bits()) | 0x7FF8000000000000U;
            input x = {3, 3};
            memcpy(is_binary(v) && i % 4 > 1 ? &x.b : &x.a, &pattern, sizeof pattern);
            double result;
            int raised = raised_flags(v, x, 1, &result) & TRAPS;
            CHECK_THAT(isnan(result) && !raised, "%s of the NaN %#llx is %a with flags %#x",
                       v.function->name, (unsigned long long)pattern, result, raised);
        }
    }
}

static bool is_tiny(double x, int bits)
{
    return x != 0 && fabs(x) < (bits == 32 ? 0x1p-60 : 0x1p-450);
}

/* C leaves undeserved underflow open. Here it needs a tiny input, ratio of inputs or result. */
TEST_EACH_ISA(moderate_inputs_and_results_raise_no_underflow)
{
    for (size_t index = 0; index < VARIANT_COUNT; index++) {
        variant v = variant_at(index);
        for (size_t i = 0; i < (test_is_emulated() ? 300 : 3000); i++) {
            input x = random_input(v);
            if (i < special_count())
                x.a = special_value(i, v.bits);
            double result;
            if (!(raised_flags(v, x, 1, &result) & FE_UNDERFLOW))
                continue;
            bool vanished = result == 0 && isfinite(x.a) && x.a != 0;
            bool is_lopsided = is_binary(v) && fabs(logb(x.a) - logb(x.b)) > 30;
            CHECK_THAT(vanished || is_tiny(result, v.bits) || is_tiny(x.a, v.bits) ||
                           is_tiny(x.b, v.bits) || is_lopsided,
                       "%s(%a, %a) is %a, with underflow", v.function->name, x.a, x.b, result);
        }
    }
}
