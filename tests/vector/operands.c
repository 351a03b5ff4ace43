#include "vector/operands.h"

#include <float.h>
#include <math.h>

const wk_function *next_primitive(const wk_function *previous)
{
    bool passed = !previous;
    for (size_t i = 0; i < wk_function_count(); i++) {
        const wk_function *f = wk_function_at(i);
        if (passed && strcmp(f->module, "vector") == 0)
            return f;
        passed |= f == previous;
    }
    return NULL;
}

bool is_named(const wk_function *f, const char *base)
{
    size_t length = strrchr(f->name, '_') - f->name;
    return strlen(base) == length && strncmp(f->name, base, length) == 0;
}

bool is_read(const wk_parameter *p)
{
    return p->role != WK_ROLE_OUTPUT && p->role != WK_ROLE_RESULT;
}

bool is_written(const wk_parameter *p)
{
    return p->role != WK_ROLE_INPUT && p->role != WK_ROLE_CONSTANT;
}

bool is_complex(const wk_parameter *p)
{
    return p->type == WK_TYPE_CF32 || p->type == WK_TYPE_CF64;
}

bool is_integer(const wk_parameter *p)
{
    return p->type >= WK_TYPE_I8;
}

size_t element_count(const wk_parameter *p, size_t n)
{
    return p->role == WK_ROLE_CONSTANT || p->role == WK_ROLE_RESULT ? 1 : n;
}

number make_number(long double re, long double im)
{
    number z;
    memcpy(&z, (long double[]){re, im}, sizeof z);
    return z;
}

/* clang-format off */
#define EACH_TYPE(X) \
    X(F32, float) X(F64, double) X(CF32, float complex) X(CF64, double complex) X(I8, int8_t) \
    X(U8, uint8_t) X(I16, int16_t) X(U16, uint16_t) X(I32, int32_t) X(SIZE, size_t)
/* clang-format on */

number element(const wk_parameter *p, const void *array, size_t i)
{
#define READ(tag, type)                                                                            \
    case WK_TYPE_##tag:                                                                            \
        return ((const type *)array)[i];
    switch (p->type) {
        EACH_TYPE(READ)
    }
    return NAN;
}

void set_element(const wk_parameter *p, void *array, size_t i, number value)
{
#define WRITE(tag, type)                                                                           \
    case WK_TYPE_##tag:                                                                            \
        ((type *)array)[i] = (type)value;                                                          \
        break;
    switch (p->type) {
        EACH_TYPE(WRITE)
    }
}

long double ulp_at(const wk_parameter *p, long double size)
{
    bool single = p->type == WK_TYPE_F32 || p->type == WK_TYPE_CF32;
    int exponent = ilogbl(fmaxl(size, single ? FLT_MIN : DBL_MIN));
    return ldexpl(single ? FLT_EPSILON : DBL_EPSILON, exponent);
}

static void fill_at_random(const wk_function *f, const wk_parameter *p, void *array, size_t count)
{
    bool low = strcmp(p->name, "low") == 0, high = strcmp(p->name, "high") == 0;
    /* Conversions to integers are scaled so that some elements saturate. */
    const wk_parameter *last = &f->parameters[f->parameter_count - 1];
    bool scales = p->role == WK_ROLE_CONSTANT && is_integer(last);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random_bits();
        if (is_integer(p))
            memcpy((char *)array + i * p->size, &bits, p->size);
        else if (low || high)
            set_element(p, array, i, low ? random_between(0.5, 1) : random_between(2, 3));
        else if (scales)
            set_element(p, array, i, ldexp(1, 8 * (int)last->size - 2));
        else
            set_element(p, array, i, make_number(random_between(-4, 4), random_between(-4, 4)));
    }
}

operands random_operands(const wk_function *f, size_t n)
{
    operands o = {f, n, {0}};
    for (size_t k = 0; k < f->parameter_count; k++) {
        const wk_parameter *p = &f->parameters[k];
        o.at[k] = guarded_array(element_count(p, n) * p->size, AT_PAGE_END);
        if (is_read(p))
            fill_at_random(f, p, o.at[k], element_count(p, n));
    }
    return o;
}

operands copy_of_operands(const operands *o)
{
    operands copy = *o;
    for (size_t k = 0; k < o->f->parameter_count; k++) {
        size_t bytes = element_count(&o->f->parameters[k], o->n) * o->f->parameters[k].size;
        copy.at[k] = memcpy(guarded_array(bytes, AT_PAGE_END), o->at[k], bytes);
    }
    return copy;
}

operands call_and_check(const operands *o)
{
    operands after = copy_of_operands(o);
    o->f->call(after.at, after.n);
    check_against_reference(o, &after);
    return after;
}
