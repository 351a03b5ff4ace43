/* One function under test, and the measurements that are made of it. */
#ifndef WAVEMETER_BENCH_SUBJECT_H
#define WAVEMETER_BENCH_SUBJECT_H

#include <jansson.h>

#include "names.h"
#include "signature.h"

typedef struct {
    const char *library, *symbol;
    signature shape;
    const known_function *reference; /* or NULL */
    value_range ranges[2];           /* of the first argument, and of the others */
    size_t elements;
    double seconds; /* for each timing */
} subject;

/* Whether it has an nth mathematical argument, from 0, and that is f32. */
bool subject_takes_f32(const subject *function, size_t nth);

/* A measurement loads the library and calls into it, so it is run through `isolated`. It returns
 * members for the function's report, or `error` alone. */
typedef json_t *measurement(const subject *function);

/* `path`: the file that defines the symbol, or null if none does. */
measurement locate_symbol;
/* `elements`, `bytes`, `in_place`, `clock_ghz`, `throughput` and `latency`. */
measurement measure_cost;
/* The same without `latency`. */
measurement measure_throughput;
/* `special_inputs`: cycles per element for each kind of first argument. */
measurement measure_special_inputs;
/* `accuracy`, which is null unless the function has a reference that fits its signature. */
measurement measure_accuracy;

/* Runs the measurement in a child, so that a crash, a hang or an exit there becomes an `error`. */
json_t *isolated(measurement *measure, const subject *function);

#endif
