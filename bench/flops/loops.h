/* Numeric programs to be metered. The benchmark runs itself to get one. */
#ifndef BENCH_FLOPS_LOOPS_H
#define BENCH_FLOPS_LOOPS_H

/* Returns an exit status, which is not 0 where a library is missing. */
int run_loop(const char *name);

#endif
