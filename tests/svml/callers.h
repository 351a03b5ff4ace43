/* Calls with two vectors of 16, 32 or 64 bytes in registers. */
#ifndef WK_TESTS_SVML_CALLERS_H
#define WK_TESTS_SVML_CALLERS_H

typedef union {
    float f32[16];
    double f64[8];
} lanes;

typedef void caller(void *code, const lanes *a, const lanes *b, lanes *y);
caller call_16, call_32, call_64;

#endif
