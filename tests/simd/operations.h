#ifndef WK_TESTS_SIMD_OPERATIONS_H
#define WK_TESTS_SIMD_OPERATIONS_H

#include "core/dispatch.h"

typedef struct {
    void (*arithmetic)(void), (*comparisons)(void), (*partial_access)(void);
} simd_checks;

WK_DECLARE_TABLES(simd_checks, simd_checks_f32);
WK_DECLARE_TABLES(simd_checks, simd_checks_f64);

#endif
