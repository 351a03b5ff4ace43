/* Throws through frames whose destructors do 10 FLOPs each, 3000 in all. */
#include "scenario.h"

namespace
{

struct cleanup {
    ~cleanup()
    {
        do_flops(10);
    }
};

__attribute__((noinline)) void fall(int depth)
{
    cleanup on_the_way_out;
    if (depth == 0)
        throw depth;
    fall(depth - 1);
}

void throws()
{
    int caught = 0;
    for (int i = 0; i < 100; i++) {
        try {
            fall(2);
        } catch (int) {
            caught++;
        }
    }
    EXPECT(caught == 100);
}

} /* namespace */

MAIN(SCENARIO(throws))
