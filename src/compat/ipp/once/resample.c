/* Band-limited resampling by any factor: a sinc in a Kaiser window, read from a table by linear
 * interpolation. To lower the rate, the filter is stretched by 1 / factor. */
#include <math.h>

#include "compat/ipp/checks.h"
#include "compat/ipp/kernels/resample.h"

enum { MOST_ENTRIES = 1 << 26 };

static IppStatus check_table(float window, int steps)
{
    REQUIRE(steps > 0, ippStsSizeErr);
    REQUIRE(window * (float)steps >= 2, ippStsBadArgErr);
    REQUIRE(window * (float)steps <= 2 * MOST_ENTRIES, ippStsSizeErr);
    return ippStsNoErr;
}

static int last_entry(float window, int steps)
{
    return (int)(window * (float)steps / 2);
}

IppStatus ippsResamplePolyphaseGetSize_32f(Ipp32f window, int steps, int *bytes,
                                           __attribute__((unused)) IppHintAlgorithm hint)
{
    REQUIRE(bytes, ippStsNullPtrErr);
    IppStatus status = check_table(window, steps);
    REQUIRE(status == ippStsNoErr, status);
    *bytes = (int)(sizeof(IppsResamplingPolyphase_32f) +
                   (last_entry(window, steps) + 2) * sizeof(float));
    return ippStsNoErr;
}

static double bessel_i0(double x)
{
    double sum = 1, term = 1;
    for (int k = 1; term > DBL_EPSILON * sum; k++) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

IppStatus ippsResamplePolyphaseInit_32f(Ipp32f window, int steps, Ipp32f rolloff, Ipp32f alpha,
                                        IppsResamplingPolyphase_32f *spec,
                                        __attribute__((unused)) IppHintAlgorithm hint)
{
    REQUIRE(spec, ippStsNullPtrErr);
    IppStatus status = check_table(window, steps);
    REQUIRE(status == ippStsNoErr, status);
    double peak = bessel_i0(alpha);
    REQUIRE(rolloff > 0 && rolloff <= 1 && alpha >= 1 && isfinite(peak), ippStsBadArgErr);

    int last = last_entry(window, steps);
    double gain = spec->wing[0] = 1; /* at zero frequency */
    for (int i = 1; i <= last; i++) {
        double angle = IPP_PI * rolloff * i / steps, part = (double)i / last;
        spec->wing[i] =
            (float)(sin(angle) / angle * bessel_i0(alpha * sqrt(1 - part * part)) / peak);
        if (i % steps == 0)
            gain += 2 * spec->wing[i];
    }
    wk_div_const_f32(spec->wing, (float)gain, spec->wing, last + 1);
    spec->wing[last + 1] = spec->wing[last];
    spec->steps = steps;
    spec->last = last;
    return ippStsNoErr;
}

IppStatus ippsResamplePolyphase_32f(const Ipp32f *x, int len, Ipp32f *y, Ipp64f factor, Ipp32f norm,
                                    Ipp64f *time, int *y_len,
                                    const IppsResamplingPolyphase_32f *spec)
{
    REQUIRE_ARRAYS(x && y && time && y_len && spec, len);
    REQUIRE(factor > 0 && factor * len < IPP_MAX_32S && fabs(*time) < IPP_MAX_32S, ippStsSizeErr);
    const double squeeze = fmin(factor, 1), start = *time, end = floor(start) + len;
    REQUIRE(spec->last / (squeeze * spec->steps) < IPP_MAX_32S, ippStsSizeErr);
    int count = (int)fmax((end - start) * factor - 1, 0);
    while (start + count / factor < end)
        count++;
    resampling job = {spec, start, factor, (float)(norm * squeeze)};
    WK_TABLE(wk_resample_kernels_f32)->run(job, x, y, count);
    *time = start + count / factor;
    *y_len = count;
    return ippStsNoErr;
}
