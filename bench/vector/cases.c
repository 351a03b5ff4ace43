#include "vector/cases.h"

#include <math.h>

#include <wavekern/compat/ipp.h>
#include <wavekern/vector.h>

#define RUNNER(name, call)                                                                         \
    static void name(void *context)                                                                \
    {                                                                                              \
        const workload *w = context;                                                               \
        __attribute__((unused)) void *a = w->a, *b = w->b, *y = w->y, *z = w->z;                   \
        size_t n = w->n;                                                                           \
        call;                                                                                      \
    }

#define CASE(name, ours, ipp, arguments)                                                           \
    RUNNER(our_##name, ours)                                                                       \
    RUNNER(ipp_##name, ((__typeof__(ipps##ipp) *)w->peer)arguments)
#include "vector/cases.def"
#undef CASE

const bench_case cases[] = {
#define CASE(name, ours, ipp, arguments) {#name, our_##name, "ipps" #ipp, ipp_##name},
#include "vector/cases.def"
    {0}};

/* VOLK exports a pointer to each kernel. Outputs come first. */
#define VOLK(peer, ...) (*(void (**)(__VA_ARGS__, unsigned))w->peer)
#define P void *

static const wk_cf32 GAIN = {0.75F, 0.5F};

RUNNER(unary, VOLK(peer, P, P)(y, a, n))
RUNNER(binary, VOLK(peer, P, P, P)(y, a, b, n))
RUNNER(in_place, VOLK(peer, P, P, P)(y, y, b, n))
RUNNER(split, VOLK(peer, P, P, P)(y, z, a, n))
RUNNER(scaled, VOLK(peer, P, P, float)(y, a, 0.75F, n))
RUNNER(rotated, VOLK(peer, P, P, const P)(y, a, &GAIN, n))
RUNNER(add_product, (VOLK(peer, P, P, P)(z, a, b, n), VOLK(second_peer, P, P, P)(y, y, z, n)))

const volk_case volk_cases[] = {
    {"add_f32", "volk_32f_x2_add_32f", NULL, binary},
    {"add_f64", "volk_64f_x2_add_64f", NULL, binary},
    {"add_cf32", "volk_32fc_x2_add_32fc", NULL, binary},
    {"add_const_f32", "volk_32f_s32f_add_32f", NULL, scaled},
    {"mul_f32", "volk_32f_x2_multiply_32f", NULL, binary},
    {"mul_f64", "volk_64f_x2_multiply_64f", NULL, binary},
    {"mul_in_place_f32", "volk_32f_x2_multiply_32f", NULL, in_place},
    {"mul_in_place_f64", "volk_64f_x2_multiply_64f", NULL, in_place},
    {"mul_cf32", "volk_32fc_x2_multiply_32fc", NULL, binary},
    {"mul_const_f32", "volk_32f_s32f_multiply_32f", NULL, scaled},
    {"mul_const_cf32", "volk_32fc_s32fc_multiply2_32fc", NULL, rotated},
    {"mul_real_cf32", "volk_32fc_32f_multiply_32fc", NULL, binary},
    {"div_f32", "volk_32f_x2_divide_32f", NULL, binary},
    {"div_cf32", "volk_32fc_x2_divide_32fc", NULL, binary},
    {"add_product_f32", "volk_32f_x2_multiply_32f", "volk_32f_x2_add_32f", add_product},
    {"add_product_cf32", "volk_32fc_x2_multiply_32fc", "volk_32fc_x2_add_32fc", add_product},
    {"maximum_f32", "volk_32f_x2_max_32f", NULL, binary},
    {"maximum_f64", "volk_64f_x2_max_64f", NULL, binary},
    {"sum_f32", "volk_32f_accumulator_s32f", NULL, unary},
    {"sum_cf32", "volk_32fc_accumulator_s32fc", NULL, unary},
    {"dot_f32", "volk_32f_x2_dot_prod_32f", NULL, binary},
    {"dot_cf32", "volk_32fc_x2_dot_prod_32fc", NULL, binary},
    {"dot_real_cf32", "volk_32fc_32f_dot_prod_32fc", NULL, binary},
    {"argmax_f32", "volk_32f_index_max_32u", NULL, unary},
    {"from_i16_f32", "volk_16i_s32f_convert_32f", NULL, scaled},
    {"to_i16_f32", "volk_32f_s32f_convert_16i", NULL, scaled},
    {"convert_f32", "volk_64f_convert_32f", NULL, unary},
    {"convert_f64", "volk_32f_convert_64f", NULL, unary},
    {"real_to_complex_f32", "volk_32f_x2_interleave_32fc", NULL, binary},
    {"join_f32", "volk_32f_x2_interleave_32fc", NULL, binary},
    {"split_cf32", "volk_32fc_deinterleave_32f_x2", NULL, split},
    {"real_part_cf32", "volk_32fc_deinterleave_real_32f", NULL, unary},
    {"conj_cf32", "volk_32fc_conjugate_32fc", NULL, unary},
    {"power_cf32", "volk_32fc_magnitude_squared_32f", NULL, unary},
    {"magnitude_cf32", "volk_32fc_magnitude_32f", NULL, unary},
    {"phase_cf32", "volk_32fc_s32f_atan2_32f", NULL, scaled},
    {0}};
