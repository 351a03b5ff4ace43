/* A program of named scenarios, each of which exits with 0 if the machine behaved. */
#ifndef SCENARIO_H
#define SCENARIO_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                                          \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

/* Exactly `count` scalar f64 FLOPs, which is all the arithmetic that scenarios do. */
__attribute__((noinline)) static void do_flops(long count)
{
    __asm__ volatile("xorps %%xmm0, %%xmm0\n1: addsd %%xmm0, %%xmm0\ndec %0\njnz 1b"
                     : "+r"(count)
                     :
                     : "xmm0", "cc");
}

typedef struct {
    const char *name;
    void (*run)(void);
} scenario;

#define SCENARIO(name)                                                                             \
    {                                                                                              \
#name, name                                                                                \
    }

static char **arguments;

#define MAIN(...)                                                                                  \
    int main(int argc, char **argv)                                                                \
    {                                                                                              \
        static const scenario scenarios[] = {__VA_ARGS__};                                         \
        arguments = argv;                                                                          \
        for (size_t i = 0; argc > 1 && i < sizeof scenarios / sizeof *scenarios; i++)              \
            if (strcmp(argv[1], scenarios[i].name) == 0)                                           \
                return scenarios[i].run(), 0;                                                      \
        return 2;                                                                                  \
    }

#endif
