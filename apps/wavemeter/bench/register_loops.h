/* The calling loops for registers of REGISTER_BYTES. trial_registers.c includes this once for each
 * size. */
#define JOIN_NOW(name, bytes) name##_##bytes
#define JOIN(name, bytes) JOIN_NOW(name, bytes)
#define SIZED(name) JOIN(name, REGISTER_BYTES)
#define vector SIZED(vector)
#define callee SIZED(callee)

typedef long vector __attribute__((vector_size(REGISTER_BYTES), may_alias));
typedef vector callee(vector, vector, vector, long, long);

/* A few needless loads would add a third to the cost of a fast exp, so the usual signatures, with
 * one or two `vectors` and nothing else, have loops that pass no more. */
REGISTER_TARGET __attribute__((always_inline)) static inline void
SIZED(call_all)(const trial *run, size_t repeats, int vectors)
{
    any_function *const function = run->function;
    for (size_t repeat = 0; repeat < repeats; repeat++) {
        const vector *x = run->registers[0], *y = run->registers[1], *z = run->registers[2];
        for (vector *result = run->output.data, *end = result + run->calls; result < end;
             result++) {
            if (vectors == 1)
                *result = ((vector(*)(vector))function)(*x++);
            else if (vectors == 2)
                *result = ((vector(*)(vector, vector))function)(*x++, *y++);
            else
                *result =
                    ((callee *)function)(*x++, *y++, *z++, run->integers[0], run->integers[1]);
        }
    }
}

REGISTER_TARGET static void SIZED(overlapped)(void *context, size_t repeats)
{
    const trial *run = context;
    if (run->shape->count == 1)
        SIZED(call_all)(run, repeats, 1);
    else if (run->shape->count == 2 && run->inputs[1].data)
        SIZED(call_all)(run, repeats, 2);
    else
        SIZED(call_all)(run, repeats, MAX_REGISTER_PARAMETERS);
}

/* Gives *next, but not before `result` is ready, so that inputs stay in their range. The link is
 * long on purpose: it outlasts the call and return, which would otherwise hide a short latency.
 * It starts with an add, as a user of the result would: some cores pass a result on to logic a
 * cycle later than to arithmetic. */
REGISTER_TARGET static inline vector SIZED(once_ready)(vector result, const vector *next,
                                                       bool is_f32)
{
    typedef float floats __attribute__((vector_size(REGISTER_BYTES)));
    typedef double doubles __attribute__((vector_size(REGISTER_BYTES)));
    vector zero = {0};
    HIDE_VALUE(zero);
    result = is_f32 ? (vector)((floats)result + (floats)zero)
                    : (vector)((doubles)result + (doubles)zero);
#pragma GCC unroll 7
    for (int i = 0; i < 7; i++) {
        result &= zero;
        HIDE_VALUE(result);
    }
    return result | *next;
}

/* `calls` is false to time the links alone. */
REGISTER_TARGET __attribute__((always_inline)) static inline void
SIZED(run_chain)(const trial *run, size_t repeats, bool is_f32, bool calls)
{
    callee *const function = (callee *)run->function;
    const vector *x = run->registers[0], *y = run->registers[1], *z = run->registers[2];
    vector result = {0};
    for (size_t repeat = 0; repeat < repeats; repeat++) {
        for (size_t i = 0; i < run->calls; i++) {
            result = SIZED(once_ready)(result, &x[i], is_f32);
            if (calls)
                result = function(result, y[i], z[i], run->integers[0], run->integers[1]);
        }
    }
    HIDE_VALUE(result);
}

REGISTER_TARGET static void SIZED(chained)(void *context, size_t repeats)
{
    const trial *run = context;
    if (run->output.real_size == sizeof(float))
        SIZED(run_chain)(run, repeats, true, true);
    else
        SIZED(run_chain)(run, repeats, false, true);
}

REGISTER_TARGET static void SIZED(links_alone)(void *context, size_t repeats)
{
    const trial *run = context;
    if (run->output.real_size == sizeof(float))
        SIZED(run_chain)(run, repeats, true, false);
    else
        SIZED(run_chain)(run, repeats, false, false);
}

static void SIZED(choose_loops)(trial *run)
{
    run->overlapped = SIZED(overlapped);
    run->chained = SIZED(chained);
    run->chained_extra = SIZED(links_alone);
}

#undef vector
#undef callee
#undef REGISTER_BYTES
#undef REGISTER_TARGET
