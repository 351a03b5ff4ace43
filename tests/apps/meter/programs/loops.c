/* Loops whose machine code is known. Lines that the tests look for end with a name in a comment. */
#include <immintrin.h>
#include <stddef.h>

/* clang-format off */
void axpy(float a, const float *x, float *y, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        const float product = a * x[i]; /* product */
        y[i] = y[i] + product;          /* sum */
    }
}

void shared_product(const float *restrict x, float *restrict y, float *restrict z, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        z[i] = x[i] * x[i];
        y[i] += z[i];
    }
}

void widened(const float *x, double *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] += x[i] * x[i];
}

float dot(const float *x, const float *y)
{
    float sum = 0;
    for (size_t i = 0; i < 1024; i++)
        sum += x[i] * y[i];
    return sum;
}

/* The add does not use the product. */
void unrelated(float *restrict x, float *restrict y, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        x[i] *= 3;
        y[i] += 5;
    }
}

__attribute__((target("avx512f"))) void wide(const double *x, double *y, size_t n)
{
    for (size_t i = 0; i < n; i += 8) {
        const __m512d value = _mm512_loadu_pd(x + i);
        _mm512_store_pd(y + i, _mm512_fmadd_pd(value, value, _mm512_loadu_pd(y + i))); /* aligned */
    }
}

float outside(float);

/* Every vector register is lost in the call, so the sum goes to the stack and back. */
float spills(const float *x, size_t n)
{
    float sum = 0;
    for (size_t i = 0; i < n; i++)
        sum += outside(x[i]);
    return sum;
}

void nested(float *x, size_t rows, size_t columns)
{
    for (size_t j = 0; j < rows; j++)        /* outer */
        for (size_t i = 0; i < columns; i++) /* inner */
            x[j * 1000 + i] += 1;
}

/* The rare path lies at the end and jumps back, which makes no loop. */
float no_loop(float x, float *seen)
{
    if (__builtin_expect(x < 0, 0))
        *seen = outside(x);
    return outside(x + *seen) + 1;
}

float interpret(const char *code, float x)
{
    for (;; code++)
        switch (*code) {
        case 0: x += 1; break;
        case 1: x -= 7; break;
        case 2: x /= 3; break;
        case 3: x = 5 - x; break;
        case 4: x = 9 / x; break;
        case 5: return x;
        default: __builtin_unreachable();
        }
}

#ifdef INDEXED
void looked_up(const float *x, const int *at, float *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = x[at[i]];
}

__attribute__((target("avx2"))) void gathered(const float *x, const __m256i *at, __m256 *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        y[i] = _mm256_i32gather_ps(x, at[i], 4);
}

__attribute__((target("avx512f"))) void scattered(const __m512 *x, const __m512i *at, float *y, size_t n)
{
    for (size_t i = 0; i < n; i++)
        _mm512_i32scatter_ps(y, at[i], x[i], 4);
}
#endif
/* clang-format on */
