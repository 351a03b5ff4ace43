/* Arrays for any function of the catalog, with elements read and written as long double. */
#ifndef WK_TESTS_VECTOR_OPERANDS_H
#define WK_TESTS_VECTOR_OPERANDS_H

#include <complex.h>

#include <wavekern/functions.h>

#include "harness/harness.h"

typedef long double complex number;

/* Runs the statement that follows for each signal primitive. */
#define FOR_EACH_PRIMITIVE(f)                                                                      \
    for (const wk_function *f = next_primitive(NULL); f; f = next_primitive(f))

const wk_function *next_primitive(const wk_function *previous);

/* Whether the function is `base` followed by a type, as add_cf32 is "add". */
bool is_named(const wk_function *f, const char *base);

bool is_read(const wk_parameter *p);
bool is_written(const wk_parameter *p);
bool is_complex(const wk_parameter *p);
bool is_integer(const wk_parameter *p);

/* How many elements a parameter has when the count is n. */
size_t element_count(const wk_parameter *p, size_t n);

number make_number(long double re, long double im);
number element(const wk_parameter *p, const void *array, size_t i);
void set_element(const wk_parameter *p, void *array, size_t i, number value);

/* The gap between numbers of the parameter's type near `size`. */
long double ulp_at(const wk_parameter *p, long double size);

/* A function with an array or a value for each parameter. They are freed when the test ends. */
typedef struct {
    const wk_function *f;
    size_t n;
    void *at[WK_MAX_PARAMETERS];
} operands;

operands random_operands(const wk_function *f, size_t n);
operands copy_of_operands(const operands *o);

/* Checks what a call left in `after` against the reference applied to `before`.
 * Returns the worst error in ULP, as functions.h counts them. */
double check_against_reference(const operands *before, const operands *after);

/* Calls the function on a copy of the operands, checks the copy, and returns it. */
operands call_and_check(const operands *o);

#endif
