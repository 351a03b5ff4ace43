/* The catalog: every function of vector.h and vmath.h, described as data and callable through one
 * signature. It is for programs that treat them all alike, such as bindings and benchmarks. */
#ifndef WAVEKERN_FUNCTIONS_H
#define WAVEKERN_FUNCTIONS_H

#include <wavekern/core.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    WK_TYPE_F32,
    WK_TYPE_F64,
    WK_TYPE_CF32,
    WK_TYPE_CF64,
    WK_TYPE_I8,
    WK_TYPE_U8,
    WK_TYPE_I16,
    WK_TYPE_U16,
    WK_TYPE_I32,
    WK_TYPE_SIZE /* size_t */
} wk_type;

typedef enum {
    WK_ROLE_INPUT,    /* n elements that are read */
    WK_ROLE_CONSTANT, /* one that is read */
    WK_ROLE_OUTPUT,   /* n that are written */
    WK_ROLE_UPDATE,   /* n that are read and written */
    WK_ROLE_RESULT    /* one that is written */
} wk_role;

typedef struct {
    const char *name; /* as the formula has it */
    wk_role role;
    wk_type type;
    size_t size; /* of one element, in bytes */
} wk_parameter;

typedef enum {
    WK_KIND_ELEMENTWISE, /* element i of the outputs depends on element i of the inputs alone */
    WK_KIND_SUM,         /* the result is the sum of the results for the array's parts */
    WK_KIND_EXTREME,     /* the result is the same function of the results for the parts */
    WK_KIND_WHOLE        /* it needs the whole array at once */
} wk_kind;

enum { WK_MAX_PARAMETERS = 6 };

typedef struct {
    const char *name;    /* "add_f32" describes wk_add_f32 */
    const char *formula; /* "a + b" */
    const char *module;  /* "vector" or "vmath" */
    wk_kind kind;
    double flops; /* per element */

    /* The error limit, in units in the last place. For complex results the unit is that of the
     * magnitude, and for sums of products that of the terms' summed magnitudes. The limit of a sum
     * over n elements is higher by ceil(log2 n). */
    double max_ulp;

    size_t parameter_count; /* not counting n */
    wk_parameter parameters[WK_MAX_PARAMETERS];

    /* Calls the function with the address of each array, constant and result, in order. */
    void (*call)(void *const arguments[], size_t n);
} wk_function;

WK_API size_t wk_function_count(void);

/* Each returns NULL if there is no such function. */
WK_API const wk_function *wk_function_at(size_t index);
WK_API const wk_function *wk_function_named(const char *name);

/* The bytes that the function reads and writes for each element. */
WK_API size_t wk_function_bytes(const wk_function *function);

#ifdef __cplusplus
}
#endif
#endif
