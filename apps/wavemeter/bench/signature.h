/* A function's parameters, as far as calling it needs them. */
#ifndef WAVEMETER_BENCH_SIGNATURE_H
#define WAVEMETER_BENCH_SIGNATURE_H

#include <wavekern/core.h>

typedef enum {
    PASS_NOTHING,  /* a result that is void or a status */
    PASS_REGISTER, /* a number, or a vector of them */
    PASS_INPUT,    /* a pointer to const */
    PASS_OUTPUT,   /* any other pointer */
    PASS_COUNT,    /* the number of elements */
    PASS_BYTES,    /* the size of the first array */
    PASS_LITERAL   /* a given integer */
} passing;

typedef struct {
    passing by;
    size_t real_size; /* 4 or 8 */
    size_t reals;     /* in the register, or in one element of the array */
    long literal;
} parameter;

/* So many of each kind travel in registers on both architectures. */
enum { MAX_INTEGER_PARAMETERS = 6, MAX_REGISTER_PARAMETERS = 3 };

typedef struct {
    parameter result;
    size_t count;
    parameter parameters[MAX_INTEGER_PARAMETERS + MAX_REGISTER_PARAMETERS];
} signature;

/* Reads text such as "f64x8(f64x8)" or "void (const double *x, double *y, size_t n)". */
wk_status signature_parse(const char *text, signature *parsed);

/* The parameter that is the nth, from 0, to be passed that way; or NULL. */
const parameter *signature_find(const signature *shape, passing by, size_t nth);
/* Whether it takes a count, and so works on arrays and not on registers. */
bool signature_takes_arrays(const signature *shape);
/* The size of the narrowest register that holds each of its parameters and its result. */
size_t signature_register_bytes(const signature *shape);

#endif
