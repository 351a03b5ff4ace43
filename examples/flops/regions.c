/* Two ways to evaluate one polynomial. Which does more work, and which is faster?
 *
 *     cc -O3 -march=native -Iinclude examples/flops/regions.c -o regions
 *     wavemeter flops --html regions.html -- ./regions
 */
#include <stdio.h>

#include <wavekern/region.h>

enum { COUNT = 1024, DEGREE = 8, REPEATS = 1000 };

static double x[COUNT], y[COUNT], coefficients[DEGREE + 1];

__attribute__((noinline)) static void by_powers(void)
{
    for (int i = 0; i < COUNT; i++) {
        double sum = coefficients[0], power = 1;
        for (int k = 1; k <= DEGREE; k++) {
            power *= x[i];
            sum += coefficients[k] * power;
        }
        y[i] += sum;
    }
}

__attribute__((noinline)) static void by_horner(void)
{
    for (int i = 0; i < COUNT; i++) {
        double sum = coefficients[DEGREE];
        for (int k = DEGREE - 1; k >= 0; k--)
            sum = sum * x[i] + coefficients[k];
        y[i] -= sum;
    }
}

static void measure(const char *name, void (*evaluate)(void))
{
    wk_region_begin(name);
    for (int i = 0; i < REPEATS; i++)
        evaluate();
    wk_region_end(name);
}

int main(void)
{
    for (int i = 0; i < COUNT; i++)
        x[i] = (double)i / COUNT;
    for (int k = 0; k <= DEGREE; k++)
        coefficients[k] = 1.0 / (k + 1);
    measure("powers", by_powers);
    measure("horner", by_horner);
    printf("the two differ by %g\n", y[COUNT - 1]);
    return 0;
}
