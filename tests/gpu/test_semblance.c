#include "gpu/card.h"
#include "seismic/semblance_reference.h"

static const float *spectra_from_card(const wk_gather *gather, const wk_semblance_options *options)
{
    size_t stride = gather->stride ? gather->stride : gather->axis.samples;
    size_t floats = gather->traces ? (gather->traces - 1) * stride + gather->axis.samples : 0;
    size_t bytes = spectrum_size(gather, options) * sizeof(float);
    float *spectra = guarded_array(bytes, 0), *on_card = card_copy(spectra, bytes);
    wk_gather moved = *gather;
    moved.data = card_copy(gather->data, floats * sizeof(float));
    CHECK_OK(wk_semblance_f32(&moved, options, on_card, 1));
    card_release(spectra, on_card, bytes);
    card_release(NULL, moved.data, 0);
    return spectra;
}

TEST(random_scans_match_the_reference)
{
    wk_run run = card_run();
    size_t compared = 0, cells = 0;
    for (size_t round = 0; round < 40; round++) {
        size_t samples = round < 3 ? round + 1 : 1 + random_below(600);
        wk_gather gather = noise_gather(random_below(20), random_axis(samples), 1000);
        if (random_below(2))
            damage_gather(&gather);
        wk_semblance_options options = random_scan(1 + random_below(round % 4 ? 3 : 19));
        options.run = run;
        compared += check_spectrum(&gather, &options,
                                   round % 2 ? spectra_from_card(&gather, &options)
                                             : spectra_of(&gather, &options, 1));
        cells += spectrum_size(&gather, &options);
    }
    CHECK_THAT(compared > cells * 6 / 10, "only %zu of %zu cells were compared", compared, cells);
}

TEST(a_window_may_span_many_tiles)
{
    wk_gather gather = noise_gather(4, (wk_time_axis){900, 0.004, 0}, 300);
    wk_semblance_options options = scan_of(2);
    options.run = card_run();
    options.window = 601;
    CHECK(check_spectrum(&gather, &options, spectra_of(&gather, &options, 1)) > 100);
}

TEST(bits_depend_on_neither_batch_nor_pieces)
{
    wk_semblance_options options = scan_of(9);
    options.run = card_run();
    wk_gather gathers[7];
    for (size_t g = 0; g < 7; g++)
        gathers[g] = noise_gather(g == 2 ? 0 : 3 + random_below(6), random_axis(100), 500);
    trace_of(&gathers[1], 0)[0] = 1e30F;
    size_t size = spectrum_size(gathers, &options);
    const float *together = spectra_of(gathers, &options, 7);
    for (size_t g = 0; g < 7; g++)
        CHECK(memcmp(spectra_of(&gathers[g], &options, 1), together + g * size,
                     size * sizeof(float)) == 0);
    card_limit_memory(60000);
    CHECK(memcmp(spectra_of(gathers, &options, 7), together, 7 * size * sizeof(float)) == 0);
    card_limit_memory(1000);
    CHECK_FAILS(wk_semblance_f32(gathers, &options, new_floats(size), 1), WK_ERROR_MEMORY,
                "out of GPU memory");
}

TEST(any_amplitude_scale_gives_the_same_spectrum)
{
    wk_semblance_options options = scan_of(3);
    options.run = card_run();
    wk_gather gather = noise_gather(8, (wk_time_axis){200, 0.004, 0}, 800);
    size_t bytes = spectrum_size(&gather, &options) * sizeof(float);
    const float *want = spectra_of(&gather, &options, 1);
    const float factors[] = {0x1p-80F, 0x1p80F, 0x1p74F};
    for (size_t k = 0; k < 3; k++) {
        for (size_t x = 0; x < gather.traces; x++)
            for (size_t i = 0; i < gather.axis.samples; i++)
                trace_of(&gather, x)[i] *= factors[k];
        CHECK(memcmp(spectra_of(&gather, &options, 1), want, bytes) == 0);
    }
}

TEST(absurd_moveouts_mute_their_traces)
{
    wk_gather gather = noise_gather(5, (wk_time_axis){100, 0.004, 0}, 3e38);
    wk_semblance_options options = scan_of(2);
    options.run = card_run();
    options.velocities = (const float[]){1e-30F, 2000};
    options.stretch_mute = 1e30F;
    options.min_fold = 1;
    const float *got = spectra_of(&gather, &options, 1);
    for (size_t i = 0; i < spectrum_size(&gather, &options); i++)
        CHECK(got[i] == 0);
}
