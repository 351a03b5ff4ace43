#include "seismic/trace_sums_reference.h"

#include <math.h>

static wk_trace_shift random_shift(int32_t inputs, int32_t outputs)
{
    int32_t shift = (int32_t)random_below(41) - 20;
    int32_t first = shift < 0 ? -shift : 0;
    int32_t end = inputs - 1 - shift < outputs ? inputs - 1 - shift : outputs;
    if (random_below(2)) {
        first += (int32_t)random_below(outputs / 2 + 1);
        end -= (int32_t)random_below(outputs / 2 + 1);
    }
    return (wk_trace_shift){shift, (float)random_between(0, 1), first, end};
}

void check_sums(const wk_masked_traces *traces, const wk_trace_shift *shifts,
                const wk_trace_sums *sums, size_t trials)
{
    for (size_t cell = 0; cell < trials * sums->samples; cell++) {
        double sum = 0, energy = 0, use = 0, count = 0;
        long t = (long)(cell % sums->samples);
        for (size_t x = 0; x < traces->traces; x++) {
            wk_trace_shift shift = shifts[cell / sums->samples * traces->traces + x];
            if (t < shift.first || t >= shift.end)
                continue;
            size_t i = x * traces->samples + t + shift.shift;
            double w = shift.fraction, a = traces->amplitudes[i], b = traces->amplitudes[i + 1];
            sum += (1 - w) * a + w * b;
            energy += (1 - w) * a * a + w * b * b;
            use += (1 - w) * traces->use[i] + w * traces->use[i + 1];
            count++;
        }
        CHECK_NEAR(sums->sum[cell], sum, 1e-6 * count);
        CHECK_NEAR(sums->energy[cell], energy, 1e-6 * count);
        CHECK_NEAR(sums->use[cell], use, 1e-6 * count);
        CHECK(sums->count[cell] == count);
    }
}

wk_trace_shift *random_shifts(const wk_masked_traces *traces, size_t outputs, size_t trials,
                              wk_trace_shift *shifts)
{
    for (size_t i = 0; i < trials * traces->traces; i++)
        shifts[i] = random_shift((int32_t)traces->samples, (int32_t)outputs);
    return shifts;
}
