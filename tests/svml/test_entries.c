/* Every exported name, called as a compiler would call it. */
#include <dlfcn.h>
#include <stdio.h>

#include "harness/harness.h"
#include "svml/callers.h"
#include "vmath/subjects.h"

static void *find(const char *symbol)
{
    void *library = dlopen(LIBRARY, RTLD_NOW);
    CHECK_THAT(library, "%s", dlerror());
    void *code = dlsym(library, symbol);
    CHECK_THAT(code, "%s is missing", symbol);
    return code;
}

static const char *public_name(variant v)
{
    return strcmp(v.subject->name, "rsqrt") == 0 ? "invsqrt" : v.subject->name;
}

static const char *svml_name(variant v, int bytes)
{
    static char name[48];
    snprintf(name, sizeof name, "__svml_%s%s%d%s", public_name(v), v.bits == 32 ? "f" : "",
             8 * bytes / v.bits, v.fast ? "" : "_ha");
    return name;
}

static const char *vector_abi_name(variant v, int bytes, char letter)
{
    static char name[48];
    snprintf(name, sizeof name, "_ZGV%cN%d%s_%s%s", letter, 8 * bytes / v.bits,
             is_binary(v) ? "vv" : "v", public_name(v), v.bits == 32 ? "f" : "");
    return name;
}

/* Even rounds have usual inputs only, so that both forms of a function are reached. */
static void draw_lanes(variant v, int round, input inputs[16], lanes *a, lanes *b)
{
    for (int i = 0; i < 512 / v.bits; i++) {
        input x = random_input(v);
        if (round % 2 == 0)
            x = (input){random_between(v.subject->low, v.subject->high), random_between(1, 2)};
        else if (random_below(4) == 0)
            x.a = special_value(random_below(special_count()), v.bits);
        inputs[i] = (input){to_precision(x.a, v.bits), to_precision(x.b, v.bits)};
        if (v.bits == 32)
            a->f32[i] = (float)x.a, b->f32[i] = (float)x.b;
        else
            a->f64[i] = x.a, b->f64[i] = x.b;
    }
}

static void check_entry(variant v, int bytes, const char *symbol)
{
    void *code = find(symbol);
    for (int round = 0; round < 40; round++) {
        input inputs[16];
        lanes a, b, y;
        draw_lanes(v, round, inputs, &a, &b);
        (bytes == 16 ? call_16 : bytes == 32 ? call_32 : call_64)(code, &a, &b, &y);
        for (int i = 0; i < 8 * bytes / v.bits; i++) {
            double got = v.bits == 32 ? y.f32[i] : y.f64[i];
            double error = ulp_error(got, v.subject->wide(inputs[i].a, inputs[i].b), v.bits);
            CHECK_THAT(error < v.function->max_ulp, "%s(%a, %a) is %a", symbol, inputs[i].a,
                       inputs[i].b, got);
        }
    }
}

static void check_width(int bytes, const char *letters)
{
    for (size_t index = 0; index < VARIANT_COUNT; index++) {
        variant v = variant_at(index);
        check_entry(v, bytes, svml_name(v, bytes));
        for (const char *letter = letters; *letter && v.fast; letter++)
            check_entry(v, bytes, vector_abi_name(v, bytes, *letter));
    }
}

static void require(wk_isa isa)
{
    if (!wk_isa_supported(isa))
        test_skip("this CPU lacks the instruction set");
}

TEST(the_128_bit_entries_are_within_the_limit)
{
    check_width(16, "b");
}

TEST(the_256_bit_entries_are_within_the_limit)
{
    require(WK_ISA_AVX2);
    check_width(32, "cd");
}

TEST(the_512_bit_entries_are_within_the_limit)
{
    require(WK_ISA_AVX512);
    check_width(64, "e");
}

/* Loads zmm16 to zmm31 from `upper`, calls the code on a and b, and stores them back. */
void call_watching_registers(void *code, const lanes *a, const lanes *b, lanes upper[16]);
__asm__(".pushsection .text\n"
        "call_watching_registers:\n"
        "  push %rbx\n"
        "  mov %rcx, %rbx\n"
        "  .irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        "  vmovups (\\n - 16) * 64(%rbx), %zmm\\n\n"
        "  .endr\n"
        "  vmovups (%rsi), %zmm0\n"
        "  vmovups (%rdx), %zmm1\n"
        "  call *%rdi\n"
        "  .irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"
        "  vmovups %zmm\\n, (\\n - 16) * 64(%rbx)\n"
        "  .endr\n"
        "  vzeroupper\n"
        "  pop %rbx\n"
        "  ret\n"
        ".popsection");

TEST(the_upper_registers_survive)
{
    require(WK_ISA_AVX512);
    for (size_t index = 0; index < VARIANT_COUNT; index++) {
        variant v = variant_at(index);
        for (int round = 0; round < 12; round++) {
            input inputs[16];
            lanes a, b;
            uint64_t before[128], after[128];
            draw_lanes(v, round, inputs, &a, &b);
            for (size_t i = 0; i < 128; i++)
                before[i] = after[i] = random_bits();
            const char *symbol = svml_name(v, 16 << round % 3);
            call_watching_registers(find(symbol), &a, &b, (lanes *)after);
            CHECK_THAT(memcmp(before, after, sizeof before) == 0, "%s changes them", symbol);
        }
    }
}
