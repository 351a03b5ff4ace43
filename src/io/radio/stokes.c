#include "io/radio/stokes.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "core/common.h"

static const char LETTERS[] = "IQUV";

/* P = first + k second and Q = first - k second, where k is 1, or i if `imaginary`. */
static const struct correlation_pair {
    wk_correlation p, q;
    wk_stokes first, second;
    bool imaginary;
} PAIRS[] = {
    {WK_CORRELATION_RR, WK_CORRELATION_LL, WK_STOKES_I, WK_STOKES_V, false},
    {WK_CORRELATION_RL, WK_CORRELATION_LR, WK_STOKES_Q, WK_STOKES_U, true},
    {WK_CORRELATION_XX, WK_CORRELATION_YY, WK_STOKES_I, WK_STOKES_Q, false},
    {WK_CORRELATION_XY, WK_CORRELATION_YX, WK_STOKES_U, WK_STOKES_V, true},
};
enum { PAIR_COUNT = sizeof PAIRS / sizeof *PAIRS };

const char *wk_correlation_name(wk_correlation correlation)
{
    static const char *const names[] = {"YX", "XY", "YY", "XX", "LR", "RL", "LL",
                                        "RR", "?",  "I",  "Q",  "U",  "V"};
    bool known = correlation >= WK_CORRELATION_YX && correlation <= WK_CORRELATION_V;
    return known ? names[correlation - WK_CORRELATION_YX] : "?";
}

wk_status wk_stokes_parse(const char *letters, wk_stokes_range *range)
{
    const char *found = *letters ? strcasestr(LETTERS, letters) : NULL;
    if (!found)
        return wk_fail(WK_ERROR_ARGUMENT,
                       "Stokes '%s' is not consecutive letters of IQUV, such as I, V, QU or IQUV",
                       letters);
    *range = (wk_stokes_range){(wk_stokes)(found - LETTERS), strlen(letters)};
    return WK_OK;
}

static bool find_correlation(const wk_vis_setup *setup, wk_correlation wanted, size_t *place)
{
    for (*place = 0; *place < setup->correlation_count; ++*place)
        if (setup->correlations[*place] == wanted)
            return true;
    return false;
}

static bool find_single(const wk_vis_setup *setup, wk_correlation wanted, wk_stokes_recipe *recipe)
{
    *recipe = (wk_stokes_recipe){.sign = 1};
    bool found = find_correlation(setup, wanted, &recipe->p);
    recipe->q = recipe->p;
    return found;
}

wk_status wk_stokes_find_recipe(const wk_vis_setup *setup, wk_stokes stokes,
                                wk_stokes_recipe *recipe)
{
    for (const struct correlation_pair *pair = PAIRS; pair < PAIRS + PAIR_COUNT; pair++) {
        bool second = pair->second == stokes;
        *recipe = (wk_stokes_recipe){.sign = second ? -1 : 1, .over_i = second && pair->imaginary};
        if ((second || pair->first == stokes) && find_correlation(setup, pair->p, &recipe->p) &&
            find_correlation(setup, pair->q, &recipe->q))
            return WK_OK;
    }
    if (find_single(setup, (wk_correlation)(WK_CORRELATION_I + (int)stokes), recipe))
        return WK_OK;
    for (const struct correlation_pair *pair = PAIRS; pair < PAIRS + PAIR_COUNT; pair++)
        if (stokes == WK_STOKES_I && pair->first == stokes &&
            (find_single(setup, pair->p, recipe) || find_single(setup, pair->q, recipe)))
            return WK_OK;

    static const char *const needs[] = {"RR, LL, XX or YY", "RL and LR, or XX and YY",
                                        "RL and LR, or XY and YX", "RR and LL, or XY and YX"};
    char held[4 * WK_MAX_CORRELATIONS] = "";
    for (size_t c = 0, end = 0; c < setup->correlation_count; c++)
        end += (size_t)snprintf(held + end, sizeof held - end, " %s",
                                wk_correlation_name(setup->correlations[c]));
    return wk_fail(WK_ERROR_DATA, "Stokes %c needs %s, but window %zu holds only%s",
                   LETTERS[stokes], needs[stokes], setup->first_window, held);
}

void wk_stokes_form(const wk_stokes_row *row, const wk_stokes_recipe *recipe, float *restrict vis,
                    float *restrict weights, wk_vis_counts *counts)
{
    const wk_stokes_row in = *row;
    const size_t p = recipe->p, q = recipe->q;
    const float half_q = 0.5F * recipe->sign;
    const double weight_scale = p == q ? 2 : 4;
    const bool over_i = recipe->over_i;
    size_t used = 0, flagged = 0;
    for (size_t i = 0; i < in.channel_count; i++) {
        size_t at = in.channels[i] * in.correlations, weight_at = in.channels[i] * in.weight_stride;
        const float *data = in.data + 2 * at;
        double wp = in.weights[weight_at + p], wq = in.weights[weight_at + q];
        float re = 0.5F * data[2 * p] + half_q * data[2 * q];
        float im = 0.5F * data[2 * p + 1] + half_q * data[2 * q + 1];
        float weight = (float)(weight_scale * wp * wq / (wp + wq));
        bool is_flagged =
            ((in.flags[at + p] | in.flags[at + q]) && !in.ignore_flags) || wp <= 0 || wq <= 0;
        bool good =
            !is_flagged && fabsf(re) <= FLT_MAX && fabsf(im) <= FLT_MAX && weight <= FLT_MAX;
        vis[2 * i] = good ? (over_i ? im : re) : 0;
        vis[2 * i + 1] = good ? (over_i ? -re : im) : 0;
        weights[i] = good ? weight : 0;
        used += good;
        flagged += is_flagged;
    }
    counts->used += used;
    counts->flagged += flagged;
    counts->not_finite += in.channel_count - used - flagged;
}

/* The factor, as (re, im), with which a Stokes parameter enters a correlation. */
static void stokes_share(wk_correlation correlation, wk_stokes stokes, float share[2])
{
    share[0] = (int)correlation == WK_CORRELATION_I + (int)stokes;
    share[1] = 0;
    for (const struct correlation_pair *pair = PAIRS; pair < PAIRS + PAIR_COUNT; pair++) {
        if (correlation != pair->p && correlation != pair->q)
            continue;
        if (stokes == pair->first)
            share[0] = 1;
        if (stokes == pair->second)
            share[pair->imaginary] = correlation == pair->p ? 1 : -1;
    }
}

void wk_stokes_correlate(const wk_vis_setup *setup, wk_stokes_range stokes, const float *vis,
                         size_t stride, size_t samples, float *data)
{
    size_t correlations = setup->correlation_count;
    memset(data, 0, 2 * samples * correlations * sizeof *data);
    for (size_t s = 0; s < stokes.count; s++) {
        const float *plane = vis + 2 * s * stride;
        for (size_t c = 0; c < correlations; c++) {
            float share[2];
            stokes_share(setup->correlations[c], (wk_stokes)(stokes.first + s), share);
            if (share[0] == 0 && share[1] == 0)
                continue;
            for (size_t i = 0; i < samples; i++) {
                float *out = data + 2 * (i * correlations + c);
                out[0] += share[0] * plane[2 * i] - share[1] * plane[2 * i + 1];
                out[1] += share[0] * plane[2 * i + 1] + share[1] * plane[2 * i];
            }
        }
    }
}
