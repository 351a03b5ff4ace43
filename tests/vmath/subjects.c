#include "subjects.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/common.h"
#include "harness/harness.h"

#define OF_ONE(name)                                                                               \
    static long double wide_##name(long double a, long double b)                                   \
    {                                                                                              \
        (void)b;                                                                                   \
        return name##l(a);                                                                         \
    }

static long double rsqrtl(long double x)
{
    return 1 / sqrtl(x);
}

OF_ONE(exp)
OF_ONE(exp2)
OF_ONE(expm1)
OF_ONE(log)
OF_ONE(log2)
OF_ONE(log10)
OF_ONE(log1p)
OF_ONE(sin)
OF_ONE(cos)
OF_ONE(tan)
OF_ONE(asin)
OF_ONE(acos)
OF_ONE(atan)
OF_ONE(tanh)
OF_ONE(erf)
OF_ONE(sqrt)
OF_ONE(rsqrt)

double to_precision(double x, int bits)
{
    return bits == 32 ? (float)x : x;
}

static int digits(int bits)
{
    return bits == 32 ? FLT_MANT_DIG : DBL_MANT_DIG;
}

static int top_exponent(int bits)
{
    return bits == 32 ? FLT_MAX_EXP : DBL_MAX_EXP;
}

static double random_sign(void)
{
    return random_below(2) ? 1 : -1;
}

/* Of either sign, and equally likely in each octave. */
static double random_scale(double lowest_exponent, double highest_exponent)
{
    return random_sign() * exp2(random_between(lowest_exponent, highest_exponent));
}

static double any_bits(int bits)
{
    union {
        uint64_t pattern;
        float f32;
        double f64;
    } x = {random_bits()};
    double value = bits == 32 ? x.f32 : x.f64;
    return isnan(value) ? NAN : value;
}

/* A logarithm to base 2 from just below the subnormals to just past overflow. */
static double any_octave(int bits)
{
    double top = top_exponent(bits), bottom = -top - digits(bits);
    switch (random_below(3)) {
    case 0:
        return top + random_scale(-digits(bits), 2);
    case 1:
        return random_between(bottom - 2, 4 - top);
    default:
        return random_between(bottom, top);
    }
}

static input any_natural_log(int bits)
{
    return (input){any_octave(bits) * M_LN2, 0};
}

static input any_binary_log(int bits)
{
    return (input){any_octave(bits), 0};
}

static input near_one(int bits)
{
    return (input){1 + random_scale(random_below(2) ? -7 : -digits(bits), -1), 0};
}

static input near_minus_one(int bits)
{
    return (input){-near_one(bits).a, 0};
}

static input near_half_or_one(int bits)
{
    return (input){near_one(bits).a * random_sign() / (double)(1 + random_below(2)), 0};
}

static input near_quarter_turns(int bits)
{
    return (input){(double)(rintl(random_scale(0, digits(bits))) * M_PI_2l), 0};
}

static input any_power(int bits)
{
    double base = to_precision(random_below(2) ? near_one(bits).a : fabs(any_bits(bits)), bits);
    double power = any_octave(bits) / log2(base);
    return random_below(4) ? (input){base, power} : (input){-base, rint(power)};
}

static input of_like_size(int bits)
{
    double size = exp2(any_octave(bits));
    return (input){size * random_scale(-6, 0), size * random_scale(-6, 0)};
}

static const subject subjects[SUBJECT_COUNT] = {
    {"exp", wide_exp, -20, 20, any_natural_log},
    {"exp2", wide_exp2, -20, 20, any_binary_log},
    {"expm1", wide_expm1, -2, 2, any_natural_log},
    {"log", wide_log, 0, 4, near_one},
    {"log2", wide_log2, 0, 4, near_one},
    {"log10", wide_log10, 0, 4, near_one},
    {"log1p", wide_log1p, -1, 3, near_minus_one},
    {"pow", powl, 0, 20, any_power},
    {"sin", wide_sin, -20, 20, near_quarter_turns},
    {"cos", wide_cos, -20, 20, near_quarter_turns},
    {"tan", wide_tan, -20, 20, near_quarter_turns},
    {"asin", wide_asin, -1, 1, near_half_or_one},
    {"acos", wide_acos, -1, 1, near_half_or_one},
    {"atan", wide_atan, -2, 2, near_one},
    {"atan2", atan2l, -10, 10, of_like_size},
    {"tanh", wide_tanh, -21, 21, near_one},
    {"erf", wide_erf, -7, 7, near_half_or_one},
    {"sqrt", wide_sqrt, 0, 4, near_one},
    {"rsqrt", wide_rsqrt, 0, 4, near_one},
    {"hypot", hypotl, -10, 10, of_like_size},
};

variant variant_at(size_t index)
{
    variant v = {&subjects[index / 4], index & 2 ? 64 : 32, index & 1, NULL};
    char name[32];
    snprintf(name, sizeof name, "%s%s_f%d", v.subject->name, v.fast ? "_fast" : "", v.bits);
    v.function = wk_function_named(name);
    return v;
}

variant variant_named(const char *name)
{
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        if (variant_at(i).function == wk_function_named(name))
            return variant_at(i);
    abort();
}

bool is_binary(variant v)
{
    return v.function->parameters[1].role == WK_ROLE_INPUT;
}

void evaluate(variant v, const input *inputs, double *results, size_t count)
{
    enum { CHUNK = 1000 };
    for (size_t first = 0; first < count; first += CHUNK) {
        size_t n = WK_MIN(CHUNK, count - first);
        union {
            float f32[CHUNK];
            double f64[CHUNK];
        } a, b, y;
        for (size_t i = 0; i < n; i++) {
            input x = inputs[first + i];
            if (v.bits == 32)
                a.f32[i] = (float)x.a, b.f32[i] = (float)x.b;
            else
                a.f64[i] = x.a, b.f64[i] = x.b;
        }
        v.function->call((void *[]){&a, is_binary(v) ? &b : &y, &y}, n);
        for (size_t i = 0; i < n; i++)
            results[first + i] = v.bits == 32 ? y.f32[i] : y.f64[i];
    }
}

static double random_operand(variant v, size_t kind)
{
    switch (kind) {
    case 0:
        return any_bits(v.bits);
    case 1:
        return random_scale(-8, 2);
    case 2:
        return random_scale(-digits(v.bits), digits(v.bits));
    default:
        return random_between(v.subject->low, v.subject->high);
    }
}

input random_input(variant v)
{
    size_t kind = random_below(6);
    input x = kind < 4 ? (input){random_operand(v, kind), random_operand(v, kind)}
                       : v.subject->awkward(v.bits);
    return (input){to_precision(x.a, v.bits), is_binary(v) ? to_precision(x.b, v.bits) : 0};
}

/* In f32, then in f64. */
static const double specials[][2] = {
    {0, 0},
    {INFINITY, INFINITY},
    {NAN, NAN},
    {0.5, 0.5},
    {1, 1},
    {2, 2},
    {2.5, 2.5},
    {3, 3},
    {1000, 1000},
    {1 + FLT_EPSILON, 1 + DBL_EPSILON},
    {1 - FLT_EPSILON / 2, 1 - DBL_EPSILON / 2},
    {FLT_TRUE_MIN, DBL_TRUE_MIN},
    {FLT_MIN - FLT_TRUE_MIN, DBL_MIN - DBL_TRUE_MIN},
    {FLT_MIN, DBL_MIN},
    {0x1.08165cp0, 0x1.081d71489160fp0}, /* the fast logarithms are at their worst */
    {1e-40, 1e-310},
    {2e-10, 2e-38},
    {1e-30, 1e-200},
    {1e30, 1e200},
    {FLT_MAX, DBL_MAX},
    {0x1p23 - 0.5, 0x1p52 - 0.5},           /* the last fraction */
    {0x1p24 - 1, 0x1p53 - 1},               /* the last odd number */
    {0x1.62e42ep6, 0x1.62e42fefa39efp9},    /* the last finite exp */
    {0x1.62e43p6, 0x1.62e42fefa39fp9},      /* the first infinite one */
    {88.7228, 709.7827112},                 /* a finite one that libraries have missed */
    {103.9, 745.1},                         /* e^-x rounds to the least subnormal */
    {128, 1024},                            /* 2^x overflows */
    {149, 1074},                            /* 2^-x is the least subnormal */
    {0x1.f37c8ap95, 0x1.6ac5b262ca1ffp849}, /* the nearest to a multiple of pi/2 */
    {0x1.f9cbe2p7, 0x1.3a49646a9cc3cp46},   /* others that are near */
    {0x1.921fb6p0, 0x1.921fb54442d18p0},
};

size_t special_count(void)
{
    return 2 * WK_LENGTH(specials);
}

double special_value(size_t index, int bits)
{
    double magnitude = to_precision(specials[index / 2][bits == 64], bits);
    return index % 2 ? -magnitude : magnitude;
}

double ulp_error(double got, long double want, int bits)
{
    if (isnan(got) || isnan(want))
        return isnan(got) && isnan(want) ? 0 : INFINITY;
    if (!signbit(got) != !signbit(want))
        return INFINITY;
    if (want == 0)
        return got == 0 ? 0 : INFINITY;
    /* As a result, infinity stands for every number from the power of two after the largest on. */
    long double size = fabsl(want), beyond = ldexpl(1, top_exponent(bits));
    if (size >= beyond && isinf(got))
        return 0;
    int exponent = WK_MAX(ilogbl(fminl(size, beyond / 2)), 2 - top_exponent(bits));
    return (double)ldexpl(fabsl(fminl(fabsl(got), beyond) - size), digits(bits) - 1 - exponent);
}
