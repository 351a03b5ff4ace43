/* Calls each function of the catalog in a region of its name, and prints what it declares. */
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <wavekern/functions.h>
#include <wavekern/region.h>

enum { N = 8192 };

/* Ordinary values, within the domain of every function: from 0.25 to 0.75. */
static void fill(void *array, const wk_parameter *parameter)
{
    const bool is_f32 = parameter->type == WK_TYPE_F32 || parameter->type == WK_TYPE_CF32;
    for (size_t i = 0; i < 2 * N; i++) {
        if (is_f32)
            ((float *)array)[i] = (float)(0.25 + 0.5 * drand48());
        else
            ((double *)array)[i] = 0.25 + 0.5 * drand48();
    }
}

int main(void)
{
    static alignas(64) double arrays[WK_MAX_PARAMETERS][2 * N];
    wk_set_threads(1);
    for (size_t i = 0; i < wk_function_count(); i++) {
        const wk_function *function = wk_function_at(i);
        void *arguments[WK_MAX_PARAMETERS];
        for (size_t p = 0; p < function->parameter_count; p++)
            fill(arguments[p] = arrays[p], &function->parameters[p]);
        wk_region_begin(function->name);
        function->call(arguments, N);
        wk_region_end(function->name);
        printf("%s %s %g %d\n", function->name, function->module, function->flops, N);
    }
    return 0;
}
