#include "exact.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <mpfr.h>

#include "core/common.h"

/* MPFR gives +infinity for -0, where IEEE 754 and 1 / sqrt(x) give -infinity. */
static int reciprocal_root(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding)
{
    mpfr_sqrt(y, x, rounding);
    return mpfr_ui_div(y, 1, y, rounding);
}

static const struct {
    const char *name;
    int (*of_one)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
    int (*of_two)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} references[] = {
    {"exp", mpfr_exp, NULL},          {"exp2", mpfr_exp2, NULL},   {"expm1", mpfr_expm1, NULL},
    {"log", mpfr_log, NULL},          {"log2", mpfr_log2, NULL},   {"log10", mpfr_log10, NULL},
    {"log1p", mpfr_log1p, NULL},      {"pow", NULL, mpfr_pow},     {"sin", mpfr_sin, NULL},
    {"cos", mpfr_cos, NULL},          {"tan", mpfr_tan, NULL},     {"asin", mpfr_asin, NULL},
    {"acos", mpfr_acos, NULL},        {"atan", mpfr_atan, NULL},   {"atan2", NULL, mpfr_atan2},
    {"tanh", mpfr_tanh, NULL},        {"erf", mpfr_erf, NULL},     {"sqrt", mpfr_sqrt, NULL},
    {"rsqrt", reciprocal_root, NULL}, {"hypot", NULL, mpfr_hypot},
};
_Static_assert(WK_LENGTH(references) == SUBJECT_COUNT, "each subject needs a reference");

double exact_error(variant v, input x, double got)
{
    size_t row = 0;
    while (strcmp(references[row].name, v.subject->name) != 0)
        row++;
    MPFR_DECL_INIT(a, 53);
    MPFR_DECL_INIT(b, 53);
    MPFR_DECL_INIT(y, 96);
    mpfr_set_d(a, x.a, MPFR_RNDN);
    mpfr_set_d(b, x.b, MPFR_RNDN);
    if (references[row].of_one)
        references[row].of_one(y, a, MPFR_RNDN);
    else
        references[row].of_two(y, a, b, MPFR_RNDN);
    return ulp_error(got, mpfr_get_ld(y, MPFR_RNDN), v.bits);
}
