/* Each primitive as Wavekern, IPP and VOLK spell it. */
#ifndef WK_BENCH_VECTOR_CASES_H
#define WK_BENCH_VECTOR_CASES_H

#include "harness/bench.h"

/* Arrays of n elements of any type. */
typedef struct {
    void *a, *b, *y, *z;
    size_t n;
    void *peer, *second_peer; /* the functions to call */
} workload;

typedef struct {
    const char *name;
    void (*ours)(void *workload);
    const char *ipp_name;
    void (*ipp)(void *workload);
} bench_case;

/* VOLK needs two calls to add a product. */
typedef struct {
    const char *name, *kernel, *second_kernel;
    void (*run)(void *workload);
} volk_case;

/* Each list ends with a NULL name. */
extern const bench_case cases[];
extern const volk_case volk_cases[];

#endif
