/* What Init leaves in the caller's memory. IPP has no call to free a spec, so it owns nothing: its
 * plans are shared by all specs of the same length, and last as long as the process. */
#ifndef WK_COMPAT_IPP_SPEC_H
#define WK_COMPAT_IPP_SPEC_H

#include "compat/ipp/template.h"
#include "fft/fft.h"

/* Unlikely values, so that memory that Init never saw is noticed. */
typedef enum { REAL_SPEC = 0x57B10000 + WK_BITS, COMPLEX_SPEC } spec_kind;
typedef enum { FORWARD, INVERSE } direction;

enum { ALIGNMENT = 64 };

typedef struct {
    spec_kind kind;
    size_t n;
    const wk_fft *plans[2]; /* by direction */
    real scales[2];
    _Alignas(ALIGNMENT) complex_real twiddles[]; /* n / 4 of them, if it goes by halves */
} transform_spec;

/* Whether the plans are complex ones of half the length, as kernels/halves.h explains. */
WK_INLINE bool goes_by_halves(spec_kind kind, size_t n)
{
    return kind == REAL_SPEC && n % 2 == 0 && n >= 64;
}

WK_INLINE void *aligned(const void *memory)
{
    return (void *)wk_round_up((uintptr_t)memory, ALIGNMENT);
}

/* The work area has two halves, each with room for either side of a transform. */
WK_INLINE size_t half_work_bytes(spec_kind kind, size_t n)
{
    return wk_round_up((kind == REAL_SPEC ? n / 2 + 1 : n) * sizeof(complex_real), ALIGNMENT);
}

WK_INLINE size_t work_bytes(spec_kind kind, size_t n)
{
    return 2 * half_work_bytes(kind, n) + ALIGNMENT;
}

/* An area too large for GetSize to report is allocated by each transform instead. */
WK_INLINE bool caller_gives_work(spec_kind kind, size_t n)
{
    return work_bytes(kind, n) <= IPP_MAX_32S;
}

/* IppsFFTSpec_R_32f, from FFT, R and f */
#define SPEC_TYPE(family, domain, ending)                                                          \
    WK_PASTE(WK_PASTE(Ipps##family##Spec_##domain##_, WK_BITS), ending)

#endif
