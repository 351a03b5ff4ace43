#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <wavekern/compat/ipp.h>
#include <wavekern/vector.h>

#include "harness/bench.h"

typedef struct {
    void *function, *a, *b, *y, *z;
    int len, index[2];
    wk_cf64 value;
} arguments;

#define VALUE(t) (*(Ipp##t *)memcpy(&(Ipp##t){0}, &v->value, sizeof(Ipp##t)))
#define CALL(name, A, B, Y, tolerance, ...)                                                        \
    static void call_##name(void *context)                                                         \
    {                                                                                              \
        arguments *v = context;                                                                    \
        __attribute__((unused)) void *a = v->a, *b = v->b, *y = v->y, *z = v->z;                   \
        __attribute__((unused)) int *index = v->index, len = v->len, choice = 0, shift = 1;        \
        __attribute__((unused)) const double level = 0.75;                                         \
        ((__typeof__(ipps##name) *)v->function)(__VA_ARGS__);                                      \
    }
#include "ipp/calls.def"
#undef CALL
static const struct {
    const char *name, *a, *b, *y;
    void (*run)(void *);
} F[] = {
#define CALL(name, A, B, Y, tolerance, ...) {"ipps" #name, #A, #B, #Y, call_##name},
#include "ipp/calls.def"
};
static void fill(void *p, const char *t, int n, int ones)
{
    int c = strstr(t, "fc") != 0;
    for (int i = 0; i < 2 * n + 64; i++) {
        double x = ones ? !(c && i % 2) : 0.5 + (uint32_t)(i * 2654435761U) * 0x1p-33;
        if (strstr(t, "64f"))
            ((double *)p)[i] = x;
        else
            ((float *)p)[i] = x;
    }
}
int main(int argc, char **argv)
{
    char *arr[4];
    for (int k = 0; k < 4; k++)
        arr[k] = (char *)wk_alloc(1 << 20, sizeof(wk_cf64)) + 1024 * k;
    wk_set_threads(1);
    ((IppStatus(*)(void))bench_peer("libippcore.so.12", "ippInit"))();
    void *drop = dlopen("libwavekern_ipp.so", RTLD_NOW | RTLD_LOCAL);
    int avx2 = wk_get_isa() == WK_ISA_AVX2;
    for (size_t f = 0; f < sizeof F / sizeof *F; f++) {
        if (!bench_wanted(argc, argv, F[f].name) || strstr(F[f].name, "_I"))
            continue;
        printf("%-34s", F[f].name);
        for (int n = 16; n <= 65536; n *= 64) {
            fill(arr[0], F[f].a, n, 0);
            fill(arr[1], F[f].b, n, 0);
            fill(arr[2], F[f].y, n, 0);
            arguments v[2] = {
                {dlsym(drop, F[f].name), arr[0], arr[1], arr[2], arr[3], n, {0}, {0, 0}}};
            memcpy(&v[0].value, arr[1] + 16, 16);
            v[1] = v[0];
            v[1].function = bench_peer(avx2 ? "libippsl9.so.12" : "libippsk0.so.12", F[f].name);
            if (!v[1].function)
                v[1].function =
                    bench_peer(avx2 ? "libippvml9.so.12" : "libippvmk0.so.12", F[f].name);
            contender r[2] = {{"", F[f].run, v, 0}, {"", F[f].run, v + 1, 0}};
            bench_race(r, 2, 6);
            printf(" %8.1f %5.2f", r[0].seconds * 4.52e9 / (n > 1024 ? 64 : 1),
                   r[1].seconds / r[0].seconds);
        }
        puts("");
    }
}
