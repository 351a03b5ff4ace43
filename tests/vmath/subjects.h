/* The functions under test, each with references that share no code with it. */
#ifndef WK_TESTS_VMATH_SUBJECTS_H
#define WK_TESTS_VMATH_SUBJECTS_H

#include <wavekern/functions.h>

/* Inputs and results of either precision travel as doubles. One-argument functions ignore b. */
typedef struct {
    double a, b;
} input;

typedef struct {
    const char *name;
    long double (*wide)(long double a,
                        long double b); /* the C library's, with 11 more bits or so */
    double low, high;                   /* where inputs are usually found */
    input (*awkward)(int bits);         /* a random input of the hardest kind */
} subject;

/* One subject in one precision and class. */
typedef struct {
    const subject *subject;
    int bits;
    bool fast;
    const wk_function *function;
} variant;

/* sincos and cis are no subjects: they are tested against sin and cos. */
enum { SUBJECT_COUNT = 20, VARIANT_COUNT = 4 * SUBJECT_COUNT };
variant variant_at(size_t index);
variant variant_named(const char *name);
bool is_binary(variant v);

/* Calls a function of the catalog that has one real result. */
void evaluate(variant v, const input *inputs, double *results, size_t count);

double to_precision(double x, int bits);

/* From a mixture of all bit patterns, usual inputs, and inputs near the hard places. */
input random_input(variant v);

/* Zeros, infinities, NaN, the ends of each range and other edges, with both signs. */
size_t special_count(void);
double special_value(size_t index, int bits);

/* |got - want| in units of the last place of `want`. A wrong NaN, infinity or sign of zero counts
 * as an infinite error. */
double ulp_error(double got, long double want, int bits);

#endif
