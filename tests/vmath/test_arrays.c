/* Lengths, alignments, guard pages, in-place calls and threads; and the two-result functions. */
#include <math.h>
#include <stdio.h>

#include "core/common.h"
#include "harness/harness.h"
#include "subjects.h"

enum { POOL = 5000 };

/* The inputs of a function, and its results from one aligned call. */
typedef struct {
    const wk_function *function;
    char *arrays[3];
} pool;

static void set_element(void *array, size_t size, size_t i, double value)
{
    if (size == sizeof(float))
        ((float *)array)[i] = (float)value;
    else
        ((double *)array)[i] = value;
}

static double element(const void *array, int bits, size_t i)
{
    return bits == 32 ? ((const float *)array)[i] : ((const double *)array)[i];
}

/* Mostly ordinary inputs, with a huge one now and then, so that blocks take both forms. */
static pool make_pool(const wk_function *f, size_t count)
{
    pool p = {f, {NULL}};
    for (size_t k = 0; k < f->parameter_count; k++) {
        const wk_parameter *parameter = &f->parameters[k];
        p.arrays[k] = guarded_array(count * parameter->size, 0);
        bool is_arc = strstr(f->name, "asin") || strstr(f->name, "acos");
        for (size_t i = 0; i < count && parameter->role == WK_ROLE_INPUT; i++)
            set_element(p.arrays[k], parameter->size, i,
                        random_below(100) || is_arc ? random_between(0, 1) : 3e38);
    }
    f->call((void *const *)p.arrays, count);
    return p;
}

/* Runs on copies of the pool's inputs from `first` on, and expects the pool's results. */
static void check_call(const pool *p, void *arrays[3], size_t first, size_t count)
{
    const wk_function *f = p->function;
    for (size_t k = 0; k < f->parameter_count; k++)
        if (f->parameters[k].role == WK_ROLE_INPUT)
            memcpy(arrays[k], p->arrays[k] + first * f->parameters[k].size,
                   count * f->parameters[k].size);
    f->call(arrays, count);
    for (size_t k = 0; k < f->parameter_count; k++)
        CHECK_THAT(f->parameters[k].role == WK_ROLE_INPUT ||
                       memcmp(arrays[k], p->arrays[k] + first * f->parameters[k].size,
                              count * f->parameters[k].size) == 0,
                   "%s differs on %zu elements", f->name, count);
}

static size_t make_pools(pool pools[], size_t real_size)
{
    size_t count = 0;
    for (size_t i = 0; i < wk_function_count(); i++) {
        const wk_function *f = wk_function_at(i);
        if (strcmp(f->module, "vmath") == 0 && f->parameters[0].size == real_size)
            pools[count++] = make_pool(f, POOL);
    }
    CHECK(count == 2 * (SUBJECT_COUNT + 2));
    return count;
}

/* All functions share one loop, so each step of the sweep takes a few of them in turn. */
TEST_EACH_ISA(any_length_and_alignment_gives_the_same_results)
{
    for (size_t size = sizeof(float); size <= sizeof(double); size *= 2) {
        pool pools[VARIANT_COUNT];
        size_t pool_count = make_pools(pools, size);
        for (sweep s = sweep_start(size); sweep_next(&s);) {
            const pool *p = &pools[random_below(pool_count)];
            void *arrays[3] = {NULL};
            for (size_t k = 0; k < p->function->parameter_count; k++)
                arrays[k] = sweep_array(&s, s.count * p->function->parameters[k].size);
            check_call(p, arrays, random_below(POOL - s.count), s.count);
        }
    }
}

static void check_in_place(const pool *p, size_t count, int offset)
{
    const wk_function *f = p->function;
    for (size_t in = 0; f->parameters[in].role == WK_ROLE_INPUT; in++)
        for (size_t out = f->parameter_count - 1; f->parameters[out].role == WK_ROLE_OUTPUT;
             out--) {
            void *arrays[3] = {NULL};
            for (size_t k = 0; k < f->parameter_count; k++)
                arrays[k] = guarded_array(count * f->parameters[k].size, offset);
            check_call(p, arrays, 0, count);
            arrays[in] = arrays[out];
            check_call(p, arrays, 0, count);
        }
}

TEST_EACH_ISA(an_output_may_be_an_input)
{
    for (size_t size = sizeof(float); size <= sizeof(double); size *= 2) {
        pool pools[VARIANT_COUNT];
        for (size_t i = 0, count = make_pools(pools, size); i < count; i++) {
            check_in_place(&pools[i], 7, AT_PAGE_END);
            check_in_place(&pools[i], 13, AT_PAGE_END); /* two vectors that overlap */
            check_in_place(&pools[i], 4099, (int)size);
        }
    }
}

TEST(threads_give_the_same_results)
{
    const size_t count = test_is_emulated() ? 200003 : 500009;
    static const char *const names[] = {"exp_f64", "pow_fast_f32", "sincos_f32", "cis_fast_f64"};
    for (size_t i = 0; i < WK_LENGTH(names); i++) {
        CHECK_OK(wk_set_threads(1));
        pool p = make_pool(wk_function_named(names[i]), count);
        CHECK_OK(wk_set_threads(3));
        check_in_place(&p, count, 8);
    }
    CHECK_OK(wk_set_threads(0));
}

static void check_sine_and_cosine(variant sine)
{
    const char *suffix = sine.function->name + strlen("sin");
    char sincos[32], cis[32];
    snprintf(sincos, sizeof sincos, "sincos%s", suffix);
    snprintf(cis, sizeof cis, "cis%s", suffix);
    size_t size = sine.bits / 8, count = test_is_emulated() ? POOL / 5 : POOL;
    void *x = guarded_array(count * size, 0), *z = guarded_array(2 * count * size, 0);
    void *parts[] = {guarded_array(count * size, 0), guarded_array(count * size, 0)};
    for (size_t i = 0; i < count; i++)
        set_element(x, size, i,
                    i < special_count() ? special_value(i, sine.bits) : random_input(sine).a);
    wk_function_named(sincos)->call((void *[]){x, parts[1], parts[0]}, count);
    wk_function_named(cis)->call((void *[]){x, z}, count);
    for (size_t i = 0; i < 2 * count; i++) {
        double angle = element(x, sine.bits, i / 2), got = element(parts[i % 2], sine.bits, i / 2);
        double error = ulp_error(got, i % 2 ? sinl(angle) : cosl(angle), sine.bits);
        CHECK_THAT(error < sine.function->max_ulp, "%s(%a) is off by %g ULP", sincos, angle, error);
        CHECK_THAT(ulp_error(element(z, sine.bits, i), got, sine.bits) == 0, "%s(%a)", cis, angle);
    }
}

TEST_EACH_ISA(sincos_and_cis_are_within_the_limit)
{
    for (size_t index = 0; index < VARIANT_COUNT; index++)
        if (strcmp(variant_at(index).subject->name, "sin") == 0)
            check_sine_and_cosine(variant_at(index));
}
