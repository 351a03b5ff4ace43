/* The calling loops for registers of REGISTER_BYTES. trial_registers.c includes this once for each
 * size. */
#define JOIN_NOW(name, bytes) name##_##bytes
#define JOIN(name, bytes) JOIN_NOW(name, bytes)
#define SIZED(name) JOIN(name, REGISTER_BYTES)
#define vector SIZED(vector)
#define callee SIZED(callee)

typedef long vector __attribute__((vector_size(REGISTER_BYTES), may_alias));
typedef vector callee(vector, vector, vector, long, long);

REGISTER_TARGET static void SIZED(overlapped)(void *context, size_t repeats)
{
    const trial *run = context;
    callee *const function = (callee *)run->function;
    const vector *x = run->registers[0], *y = run->registers[1], *z = run->registers[2];
    vector *results = run->output.data;
    for (size_t repeat = 0; repeat < repeats; repeat++)
        for (size_t i = 0; i < run->calls; i++)
            results[i] = function(x[i], y[i], z[i], run->integers[0], run->integers[1]);
}

/* Gives *next, but not before `result` is ready, so that inputs stay in their range. */
REGISTER_TARGET static inline vector SIZED(once_ready)(vector result, const vector *next)
{
    vector zero = {0};
    HIDE_VALUE(zero);
    vector nothing = result & zero;
    HIDE_VALUE(nothing);
    return nothing | *next;
}

REGISTER_TARGET static void SIZED(chained)(void *context, size_t repeats)
{
    const trial *run = context;
    callee *const function = (callee *)run->function;
    const vector *x = run->registers[0], *y = run->registers[1], *z = run->registers[2];
    vector result = {0};
    for (size_t repeat = 0; repeat < repeats; repeat++)
        for (size_t i = 0; i < run->calls; i++)
            result = function(SIZED(once_ready)(result, &x[i]), y[i], z[i], run->integers[0],
                              run->integers[1]);
}

REGISTER_TARGET static void SIZED(links_alone)(void *context, size_t repeats)
{
    const trial *run = context;
    const vector *x = run->registers[0];
    vector result = {0};
    for (size_t repeat = 0; repeat < repeats; repeat++)
        for (size_t i = 0; i < run->calls; i++)
            result = SIZED(once_ready)(result, &x[i]);
    HIDE_VALUE(result);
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
