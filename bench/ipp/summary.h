/* The geometric mean and the worst of some ratios. */
#ifndef WK_BENCH_IPP_SUMMARY_H
#define WK_BENCH_IPP_SUMMARY_H

#include <math.h>
#include <stdio.h>

typedef struct {
    double log_sum, worst;
    int count;
    const char *worst_name;
} summary;

static inline void note(summary *s, const char *name, double ratio)
{
    if (!(ratio > 0 && isfinite(ratio)))
        return;
    s->log_sum += log(ratio);
    if (s->count++ == 0 || ratio < s->worst) {
        s->worst = ratio;
        s->worst_name = name;
    }
}

static inline void print_summary(const char *what, const summary *s)
{
    if (s->count > 1)
        printf("  %-14s %3d cases: geometric mean %.2fx, worst %.2fx (%s)\n", what, s->count,
               exp(s->log_sum / s->count), s->worst, s->worst_name);
}

#endif
