/* Fwd and Inv. FFTW works out of place on aligned arrays, with a real signal's spectrum as CCS.
 * An array that is not like that goes through the work area. */
#include "compat/ipp/transforms/spec.h"

typedef enum {
    PLAIN, /* as FFTW has it */
    SPLIT, /* real and imaginary parts in two arrays */
    PACK,  /* CCS less the imaginary parts that are always zero */
    PERM   /* PACK, with the last element second if the length is even */
} layout;

typedef struct {
    layout layout;
    real *data, *im;
} array;

/* Reals in the PLAIN layout. */
static size_t reals_in(const transform_spec *spec, bool spectrum)
{
    return spec->kind == COMPLEX_SPEC ? 2 * spec->n : spectrum ? spec->n / 2 * 2 + 2 : spec->n;
}

static void load(array x, size_t n, size_t reals, real *plain)
{
    if (x.layout == PLAIN) {
        WK(copy)(x.data, plain, reals);
    } else if (x.layout == SPLIT) {
        WK(join)(x.data, x.im, (complex_real *)plain, n);
    } else {
        bool permuted = x.layout == PERM && n % 2 == 0;
        plain[0] = x.data[0];
        plain[1] = plain[reals - 1] = 0;
        WK(copy)(x.data + 1 + permuted, plain + 2, n - 1 - permuted);
        if (permuted)
            plain[n] = x.data[1];
    }
}

static void store(const real *plain, size_t n, size_t reals, array y)
{
    if (y.layout == PLAIN) {
        WK(copy)(plain, y.data, reals);
    } else if (y.layout == SPLIT) {
        WK_COMPLEX(split)((const complex_real *)plain, y.data, y.im, n);
    } else {
        bool permuted = y.layout == PERM && n % 2 == 0;
        y.data[0] = plain[0];
        WK(copy)(plain + 2, y.data + 1 + permuted, n - 1 - permuted);
        if (permuted)
            y.data[1] = plain[n];
    }
}

static bool suits_fftw(array a)
{
    return a.layout == PLAIN && wk_fft_is_aligned(a.data);
}

static bool is_given(array a)
{
    return a.data && (a.layout != SPLIT || a.im);
}

static IppStatus transform(spec_kind kind, direction d, array x, array y, const void *spec_memory,
                           Ipp8u *work)
{
    REQUIRE(spec_memory, ippStsNullPtrErr);
    const transform_spec *spec = aligned(spec_memory);
    REQUIRE(spec->kind == kind, ippStsContextMatchErr);
    REQUIRE(is_given(x) && is_given(y), ippStsNullPtrErr);

    bool stores = !suits_fftw(y), loads = !suits_fftw(x) || (x.data == y.data && !stores);
    Ipp8u *own_work = NULL;
    if ((loads || stores) && !(work && caller_gives_work(kind, spec->n))) {
        work = own_work = wk_alloc(work_bytes(kind, spec->n), 1);
        REQUIRE(work, ippStsMemAllocErr);
    }
    real *in = loads ? aligned(work) : x.data;
    real *out = stores ? aligned(work + half_work_bytes(kind, spec->n)) : y.data;
    size_t out_reals = reals_in(spec, d == FORWARD);

    if (loads)
        load(x, spec->n, reals_in(spec, d == INVERSE), in);
    wk_fft_run(spec->plans[d], in, out);
    if (spec->scales[d] != 1)
        WK(mul_const)(out, spec->scales[d], out, out_reals);
    if (stores)
        store(out, spec->n, out_reals, y);
    wk_free(own_work);
    return ippStsNoErr;
}

/* clang-format off */
#define OUT_OF_PLACE(family, name, T, domain, ending, kind, d, from, to) \
    IppStatus IPP_NAMED(family##name, ending)(const T *x, T *y, \
            const SPEC_TYPE(family, domain, ending) *spec, Ipp8u *work) \
    { \
        return transform(kind, d, (array){from, (real *)x, NULL}, (array){to, (real *)y, NULL}, \
                         spec, work); \
    }
#define TRANSFORM(name, T, domain, ending, ...) \
    OUT_OF_PLACE(DFT, name, T, domain, ending, __VA_ARGS__) \
    OUT_OF_PLACE(FFT, name, T, domain, ending, __VA_ARGS__) \
    IppStatus IPP_NAMED(FFT##name, ending##_I)(T *y, const SPEC_TYPE(FFT, domain, ending) *spec, \
            Ipp8u *work) \
    { \
        return IPP_NAMED(FFT##name, ending)(y, y, spec, work); \
    }

TRANSFORM(Fwd_CToC, complex_real, C, fc, COMPLEX_SPEC, FORWARD, PLAIN, PLAIN)
TRANSFORM(Inv_CToC, complex_real, C, fc, COMPLEX_SPEC, INVERSE, PLAIN, PLAIN)
TRANSFORM(Fwd_RToCCS, real, R, f, REAL_SPEC, FORWARD, PLAIN, PLAIN)
TRANSFORM(Inv_CCSToR, real, R, f, REAL_SPEC, INVERSE, PLAIN, PLAIN)
TRANSFORM(Fwd_RToPack, real, R, f, REAL_SPEC, FORWARD, PLAIN, PACK)
TRANSFORM(Inv_PackToR, real, R, f, REAL_SPEC, INVERSE, PACK, PLAIN)
TRANSFORM(Fwd_RToPerm, real, R, f, REAL_SPEC, FORWARD, PLAIN, PERM)
TRANSFORM(Inv_PermToR, real, R, f, REAL_SPEC, INVERSE, PERM, PLAIN)

#define SPLIT_OUT_OF_PLACE(family, name, d) \
    IppStatus IPP(family##name)(const real *x_re, const real *x_im, real *re, real *im, \
            const SPEC_TYPE(family, C, f) *spec, Ipp8u *work) \
    { \
        return transform(COMPLEX_SPEC, d, (array){SPLIT, (real *)x_re, (real *)x_im}, \
                         (array){SPLIT, re, im}, spec, work); \
    }
#define SPLIT_TRANSFORM(name, d) \
    SPLIT_OUT_OF_PLACE(DFT, name, d) \
    SPLIT_OUT_OF_PLACE(FFT, name, d) \
    IppStatus IPP_I(FFT##name)(real *re, real *im, const SPEC_TYPE(FFT, C, f) *spec, Ipp8u *work) \
    { \
        return IPP(FFT##name)(re, im, re, im, spec, work); \
    }

SPLIT_TRANSFORM(Fwd_CToC, FORWARD)
SPLIT_TRANSFORM(Inv_CToC, INVERSE)
/* clang-format on */
