/* Wavekern's own kernels, each with data to run on and a statement of the work that it does. */
#ifndef WAVEMETER_BENCH_WORKLOAD_H
#define WAVEMETER_BENCH_WORKLOAD_H

#include <wavekern/functions.h>

#include "arrays.h"

/* The figures are for one call. Each byte of an argument counts once, however often it is used. */
typedef struct {
    const char *element; /* what an element is */
    double elements, flops, bytes_read, bytes_written;
    size_t footprint; /* the bytes of all arguments */
    bool is_f64;
    wk_status (*call)(void *arguments);
    void *arguments;
    array_pool pool;
} workload;

workload elementwise_workload(const wk_function *function, size_t count);
/* The bytes of all of a function's arrays, for each element. */
size_t elementwise_footprint(const wk_function *function);

workload grid_workload(void);
workload degrid_workload(void);
workload trace_sums_workload(void);
workload semblance_workload(void);

#endif
