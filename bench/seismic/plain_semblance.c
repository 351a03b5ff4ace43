#include "plain_semblance.h"

#include <math.h>
#include <string.h>

#include "harness/bench.h"

enum { STEP = 5, HALF_WINDOW = 5 };

typedef struct {
    float *sum, *energy, *fold;
} plain_sums;

static void add_plain_trace(const float *trace, int samples, float moveout, plain_sums sums)
{
    for (int i = (int)sqrtf(moveout / (1.5F * 1.5F - 1)); i < samples; i++) {
        float time = sqrtf((float)i * (float)i + moveout);
        int left = (int)time;
        if (left >= samples - 1)
            return;
        float fraction = time - (float)left;
        float value = (1 - fraction) * trace[left] + fraction * trace[left + 1];
        if (value != 0) {
            sums.sum[i] += value;
            sums.energy[i] += value * value;
            sums.fold[i] += 1;
        }
    }
}

static float plain_window(plain_sums sums, int centre, int samples)
{
    float top = 0, bottom = 0;
    for (int i = centre > HALF_WINDOW ? centre - HALF_WINDOW : 0;
         i < centre + HALF_WINDOW && i < samples - 1; i++) {
        top += sums.sum[i] * sums.sum[i];
        bottom += sums.fold[i] * sums.energy[i];
    }
    return bottom != 0 ? top / bottom : 0;
}

void plain_semblance(const wk_gather *gather, const float *velocities, size_t count, float *out)
{
    int samples = (int)gather->axis.samples;
    float *block = bench_alloc(3 * samples, sizeof(float));
    plain_sums sums = {block, block + samples, block + 2 * samples};
    for (size_t v = 0; v < count; v++) {
        memset(block, 0, 3 * samples * sizeof(float));
        for (size_t x = 0; x < gather->traces; x++) {
            float lag = gather->offsets[x] / (velocities[v] * (float)gather->axis.dt);
            add_plain_trace(gather->data + x * samples, samples, lag * lag, sums);
        }
        for (int centre = 0; centre < samples; centre += STEP)
            *out++ = plain_window(sums, centre, samples);
    }
    wk_free(block);
}
