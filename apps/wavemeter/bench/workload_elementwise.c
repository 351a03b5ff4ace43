/* Any function of the catalog, as a workload. */
#include "workload.h"

typedef struct {
    const wk_function *function;
    void *addresses[WK_MAX_PARAMETERS];
    size_t count;
} arguments;

static wk_status call(void *context)
{
    const arguments *given = context;
    given->function->call(given->addresses, given->count);
    return WK_OK;
}

static bool is_array(const wk_parameter *parameter)
{
    return parameter->role != WK_ROLE_CONSTANT && parameter->role != WK_ROLE_RESULT;
}

size_t elementwise_footprint(const wk_function *function)
{
    size_t bytes = 0;
    for (size_t i = 0; i < function->parameter_count; i++)
        bytes += is_array(&function->parameters[i]) ? function->parameters[i].size : 0;
    return bytes;
}

workload elementwise_workload(const wk_function *function, size_t count)
{
    const value_range in_every_domain = {0.1, 0.9};
    workload work = {.element = "element",
                     .elements = (double)count,
                     .flops = function->flops * (double)count,
                     .footprint = elementwise_footprint(function) * count,
                     .call = call};
    arguments *given = work.arguments = pool_array(&work.pool, 1, sizeof *given);
    *given = (arguments){.function = function, .count = count};
    for (size_t i = 0; i < function->parameter_count; i++) {
        const wk_parameter *parameter = &function->parameters[i];
        const bool is_f64 = parameter->type == WK_TYPE_F64 || parameter->type == WK_TYPE_CF64;
        const size_t real_size = is_f64 ? sizeof(double) : sizeof(float);
        const size_t bytes = parameter->size * (is_array(parameter) ? count : 1);
        /* An array of integers takes the bits of floats, which are as good as any. */
        given->addresses[i] =
            pool_random_array(&work.pool, bytes / real_size + 1, real_size, in_every_domain);
        work.is_f64 |= is_f64;
        if (parameter->role == WK_ROLE_INPUT || parameter->role == WK_ROLE_UPDATE)
            work.bytes_read += (double)bytes;
        if (parameter->role == WK_ROLE_OUTPUT || parameter->role == WK_ROLE_UPDATE)
            work.bytes_written += (double)bytes;
    }
    return work;
}
