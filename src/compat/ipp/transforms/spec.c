/* GetSize and Init. */
#include "compat/ipp/transforms/spec.h"

enum { GREATEST_ORDER = PER_PRECISION(28, 27) };

/* 0 for an order that IPP refuses. */
static int length_of(int order)
{
    return order >= 0 && order <= GREATEST_ORDER ? 1 << order : 0;
}

static IppStatus check_request(int len, IppStatus bad_length, int flag)
{
    REQUIRE(len > 0 && len <= 1 << GREATEST_ORDER, bad_length);
    REQUIRE(flag == IPP_FFT_DIV_FWD_BY_N || flag == IPP_FFT_DIV_INV_BY_N ||
                flag == IPP_FFT_DIV_BY_SQRTN || flag == IPP_FFT_NODIV_BY_ANY,
            ippStsFftFlagErr);
    return ippStsNoErr;
}

static IppStatus get_sizes(spec_kind kind, int len, IppStatus bad_length, int flag, int *spec,
                           int *init, int *work)
{
    REQUIRE(spec && init && work, ippStsNullPtrErr);
    IppStatus status = check_request(len, bad_length, flag);
    REQUIRE(status == ippStsNoErr, status);
    *spec = sizeof(transform_spec) + ALIGNMENT;
    *init = 0;
    *work = caller_gives_work(kind, len) ? (int)work_bytes(kind, len) : 0;
    return ippStsNoErr;
}

static IppStatus initialise(spec_kind kind, int len, IppStatus bad_length, int flag, void *memory)
{
    REQUIRE(memory, ippStsNullPtrErr);
    IppStatus status = check_request(len, bad_length, flag);
    REQUIRE(status == ippStsNoErr, status);

    transform_spec spec = {.kind = kind, .n = len};
    const wk_fft_kind kinds[2] = {kind == REAL_SPEC ? WK_FFT_REAL_TO_COMPLEX : WK_FFT_FORWARD,
                                  kind == REAL_SPEC ? WK_FFT_COMPLEX_TO_REAL : WK_FFT_BACKWARD};
    const int dividing[2] = {IPP_FFT_DIV_FWD_BY_N, IPP_FFT_DIV_INV_BY_N};
    for (direction d = FORWARD; d <= INVERSE; d++) {
        wk_fft_shape shape = {.n = len, .bits = WK_BITS, .kind = kinds[d]};
        REQUIRE(wk_fft_plan(shape, &spec.plans[d]) == WK_OK, ippStsMemAllocErr);
        spec.scales[d] = flag == dividing[d]            ? 1.0 / len
                         : flag == IPP_FFT_DIV_BY_SQRTN ? 1 / sqrt(len)
                                                        : 1;
    }
    *(transform_spec *)aligned(memory) = spec;
    return ippStsNoErr;
}

#define UNUSED __attribute__((unused))

#define SPECS(kind, domain, ending)                                                                \
    IppStatus IPP_NAMED(FFTGetSize_##domain,                                                       \
                        ending)(int order, int flag, UNUSED IppHintAlgorithm hint,                 \
                                int *spec_bytes, int *init_bytes, int *work_bytes)                 \
    {                                                                                              \
        return get_sizes(kind, length_of(order), ippStsFftOrderErr, flag, spec_bytes, init_bytes,  \
                         work_bytes);                                                              \
    }                                                                                              \
    IppStatus IPP_NAMED(DFTGetSize_##domain,                                                       \
                        ending)(int len, int flag, UNUSED IppHintAlgorithm hint, int *spec_bytes,  \
                                int *init_bytes, int *work_bytes)                                  \
    {                                                                                              \
        return get_sizes(kind, len, ippStsSizeErr, flag, spec_bytes, init_bytes, work_bytes);      \
    }                                                                                              \
    IppStatus IPP_NAMED(FFTInit_##domain, ending)(                                                 \
        SPEC_TYPE(FFT, domain, ending) * *spec, int order, int flag, UNUSED IppHintAlgorithm hint, \
        Ipp8u *spec_memory, UNUSED Ipp8u *init_memory)                                             \
    {                                                                                              \
        REQUIRE(spec, ippStsNullPtrErr);                                                           \
        *spec = aligned(spec_memory);                                                              \
        return initialise(kind, length_of(order), ippStsFftOrderErr, flag, spec_memory);           \
    }                                                                                              \
    IppStatus IPP_NAMED(DFTInit_##domain, ending)(int len, int flag, UNUSED IppHintAlgorithm hint, \
                                                  SPEC_TYPE(DFT, domain, ending) * spec,           \
                                                  UNUSED Ipp8u * init_memory)                      \
    {                                                                                              \
        return initialise(kind, len, ippStsSizeErr, flag, spec);                                   \
    }

SPECS(REAL_SPEC, R, f)
SPECS(COMPLEX_SPEC, C, f)
SPECS(COMPLEX_SPEC, C, fc)
