/* The inputs with the largest errors found so far. */
#ifndef WK_TESTS_VMATH_WORST_CASES_H
#define WK_TESTS_VMATH_WORST_CASES_H

#include "subjects.h"

static const struct {
    const char *name;
    double ulp;
    input at;
} worst_cases[] = {
#include "worst_cases.def"
};

#endif
