/* Every primitive against its reference, wherever its arrays lie. */
#include <wavekern/vector.h>

#include "core/common.h"
#include "vector/operands.h"

enum { LONGEST = 300 };

static size_t bytes_of(const operands *o, size_t k)
{
    return element_count(&o->f->parameters[k], o->n) * o->f->parameters[k].size;
}

static void check_same_outputs(const operands *got, const operands *want)
{
    for (size_t k = 0; k < got->f->parameter_count; k++)
        CHECK_THAT(!is_written(&got->f->parameters[k]) ||
                       memcmp(got->at[k], want->at[k], bytes_of(got, k)) == 0,
                   "%s, n = %zu: %s differs", got->f->name, got->n, got->f->parameters[k].name);
}

TEST_EACH_ISA(each_matches_its_reference)
{
    FOR_EACH_PRIMITIVE(f)
    {
        operands o = random_operands(f, test_is_emulated() ? 277 : 2277);
        call_and_check(&o);
    }
}

static operands placed(sweep *s, const operands *source)
{
    operands o = {source->f, s->count, {0}};
    for (size_t k = 0; k < o.f->parameter_count; k++)
        o.at[k] = element_count(&o.f->parameters[k], 0)
                      ? memcpy(guarded_array(bytes_of(&o, k), AT_PAGE_END), source->at[k],
                               bytes_of(&o, k))
                      : memcpy(sweep_array(s, bytes_of(&o, k)), source->at[k], bytes_of(&o, k));
    return o;
}

/* The reference is slow, so it checks one call, and the others must give the same bits. */
TEST_EACH_ISA(every_length_and_misalignment_gives_the_same_bits)
{
    FOR_EACH_PRIMITIVE(f)
    {
        operands source = random_operands(f, LONGEST), want = call_and_check(&source);
        size_t alignment = strstr(f->name, "f64") ? sizeof(double) : sizeof(float);
        for (sweep s = sweep_start(alignment); sweep_next(&s);) {
            operands o = placed(&s, &source);
            f->call(o.at, o.n);
            if (f->kind != WK_KIND_ELEMENTWISE && s.placement == AT_PAGE_END) {
                source.n = o.n;
                if (!test_is_emulated() || o.n < 40 || o.n % 16 == 7)
                    check_against_reference(&source, &o);
                for (size_t k = 0; k < f->parameter_count; k++)
                    memcpy(want.at[k], o.at[k], bytes_of(&o, k));
            }
            check_same_outputs(&o, &want);
        }
    }
}

/* Longer sums load misaligned arrays in another way, and longer flips go in another order. */
TEST_EACH_ISA(long_arrays_give_the_same_bits_at_every_misalignment)
{
    FOR_EACH_PRIMITIVE(f)
    {
        if (f->kind != WK_KIND_SUM && !strstr(f->name, "flip"))
            continue;
        const size_t lengths[] = {512, 8192 + random_below(2048)};
        for (size_t l = 0; l < 2; l++) {
            operands source = random_operands(f, lengths[l]), want = call_and_check(&source),
                     o = source;
            for (int offset = 0; offset < 64; offset += strstr(f->name, "f64") ? 8 : 4) {
                for (size_t k = 0; k < f->parameter_count; k++)
                    o.at[k] = memcpy(guarded_array(bytes_of(&o, k), offset * (int)(k + 1) % 64),
                                     source.at[k], bytes_of(&o, k));
                f->call(o.at, o.n);
                check_same_outputs(&o, &want);
            }
        }
    }
}

/* Calls with output `y` starting where input `x` does. */
static void check_in_place(const operands *source, const operands *want, size_t x, size_t y)
{
    operands o = copy_of_operands(source);
    size_t bytes = WK_MAX(bytes_of(&o, x), bytes_of(&o, y));
    o.at[x] = o.at[y] = memcpy(guarded_array(bytes, 8), source->at[x], bytes_of(&o, x));
    o.f->call(o.at, o.n);
    check_same_outputs(&o, want);
}

static void check_each_way_in_place(const wk_function *f, size_t n)
{
    operands source = random_operands(f, n), want = copy_of_operands(&source);
    f->call(want.at, n);
    for (size_t y = 0; y < f->parameter_count; y++)
        for (size_t x = 0; x < y; x++)
            if (f->parameters[x].role == WK_ROLE_INPUT && f->parameters[y].role == WK_ROLE_OUTPUT)
                check_in_place(&source, &want, x, y);
}

TEST_EACH_ISA(an_output_may_be_an_input)
{
    FOR_EACH_PRIMITIVE(f)
    {
        check_each_way_in_place(f, 1 + random_below(40));
        check_each_way_in_place(f, 513 + random_below(300));
    }
}

TEST_EACH_ISA(an_accumulator_may_be_a_factor)
{
    wk_cf32 z[37];
    for (int i = 0; i < 37; i++)
        z[i] = (wk_cf32){i, 1};
    wk_add_product_cf32(z, z, z, 37);
    for (int i = 0; i < 37; i++)
        CHECK(z[i].re == i + i * i - 1 && z[i].im == 1 + 2 * i);
}

/* Large enough for threads, and with `streams` for streaming stores. The same function on short
 * pieces is the reference. */
static void check_large(const char *name, bool streams)
{
    const wk_function *f = wk_function_named(name);
    size_t n = (streams ? 48 << 20 : 9 << 20) / wk_function_bytes(f) + 13, piece = 1009;
    operands source = random_operands(f, piece), want = call_and_check(&source), o = source;
    o.n = n;
    for (size_t k = 0; k < f->parameter_count; k++) {
        size_t size = f->parameters[k].size;
        if (f->parameters[k].role == WK_ROLE_CONSTANT)
            continue;
        o.at[k] = guarded_array(n * size, 8 * ((int)k + 1));
        for (size_t i = 0; i < n && is_read(&f->parameters[k]); i += piece)
            memcpy((char *)o.at[k] + i * size, source.at[k], WK_MIN(piece, n - i) * size);
    }
    f->call(o.at, n);
    for (size_t i = 0; i < n; i += piece) {
        operands part = {f, WK_MIN(piece, n - i), {0}};
        for (size_t k = 0; k < f->parameter_count; k++)
            part.at[k] =
                (char *)o.at[k] + (is_written(&f->parameters[k]) ? i * f->parameters[k].size : 0);
        check_same_outputs(&part, &want);
    }
}

TEST_EACH_ISA(large_arrays_are_threaded_and_streamed_without_a_seam)
{
    CHECK_OK(wk_set_threads(3));
    check_large("copy_f32", true);
    check_large("split_cf64", true);
    check_large("real_to_complex_f32", !test_is_emulated());
    check_large("to_i8_f64", !test_is_emulated());
    check_large("mul_const_cf32", false);
    check_large("add_product_cf32", false);
    CHECK_OK(wk_set_threads(0));
}

TEST(large_arrays_may_change_size_in_place)
{
    CHECK_OK(wk_set_threads(3));
    check_each_way_in_place(wk_function_named("real_to_complex_f64"), 300001);
    check_each_way_in_place(wk_function_named("power_cf64"), 300001);
    CHECK_OK(wk_set_threads(0));
}

TEST_EACH_ISA(move_allows_any_overlap)
{
    for (int shift = -70; shift <= 70; shift++) {
        float x[200];
        for (int i = 0; i < 200; i++)
            x[i] = i;
        wk_move_f32(x + 70, x + 70 + shift, 50);
        for (int i = 0; i < 200; i++)
            CHECK(x[i] == (i >= 70 + shift && i < 120 + shift ? i - shift : i));
    }
}

TEST_EACH_ISA(channels_interleave_and_come_back)
{
    enum { N = 301, MOST = 5 };
    for (size_t count = 1; count <= MOST; count++) {
        float *narrow[MOST], *narrow_frames = guarded_array(count * N * 4, AT_PAGE_END);
        double *wide[MOST], *wide_frames = guarded_array(count * N * 8, AT_PAGE_END);
        random_fill_f32(narrow_frames, count * N);
        random_fill_f64(wide_frames, count * N);
        for (size_t k = 0; k < count; k++) {
            narrow[k] = guarded_array(sizeof(float[N]), AT_PAGE_END);
            wide[k] = guarded_array(sizeof(double[N]), AT_PAGE_END);
        }
        wk_deinterleave_f32(narrow_frames, narrow, count, N);
        wk_deinterleave_f64(wide_frames, wide, count, N);
        float *narrow_again = guarded_array(count * N * 4, AT_PAGE_END);
        double *wide_again = guarded_array(count * N * 8, AT_PAGE_END);
        wk_interleave_f32((const float *const *)narrow, count, narrow_again, N);
        wk_interleave_f64((const double *const *)wide, count, wide_again, N);
        for (size_t i = 0; i < count * N; i++) {
            CHECK(narrow[i % count][i / count] == narrow_frames[i]);
            CHECK(wide[i % count][i / count] == wide_frames[i]);
            CHECK(narrow_again[i] == narrow_frames[i] && wide_again[i] == wide_frames[i]);
        }
    }
}

TEST(the_catalog_describes_its_functions)
{
    const wk_function *f = wk_function_named("add_product_cf32");
    CHECK(f && f->flops == 8 && wk_function_bytes(f) == 32 && f->parameter_count == 3);
    CHECK(f->parameters[2].role == WK_ROLE_UPDATE && f->parameters[2].type == WK_TYPE_CF32);
    CHECK(!wk_function_named("add_product") && !wk_function_at(wk_function_count()));
    for (size_t i = 0; i < wk_function_count(); i++)
        CHECK(wk_function_named(wk_function_at(i)->name) == wk_function_at(i));
}
