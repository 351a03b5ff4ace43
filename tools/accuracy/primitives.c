/* Prints each signal primitive's worst error in ULP on random operands, for cost_table.py. */
#include <math.h>
#include <stdio.h>

#include "harness/state.h"
#include "vector/operands.h"

enum { CALLS = 100, LENGTH = 1024 };

TEST(worst_errors)
{
    FOR_EACH_PRIMITIVE(f)
    {
        double worst = 0;
        for (int call = 0; call < CALLS; call++) {
            operands before = random_operands(f, LENGTH), after = copy_of_operands(&before);
            f->call(after.at, LENGTH);
            worst = fmax(worst, check_against_reference(&before, &after));
            guarded_release(true);
        }
        printf("\n%s %.3f", f->name, worst);
    }
    putchar('\n');
}
