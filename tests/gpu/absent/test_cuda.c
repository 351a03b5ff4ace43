#include "harness/harness.h"

TEST(a_build_without_cuda_says_so)
{
    CHECK_FAILS(wk_check_device(&(wk_run){.device = WK_DEVICE_CUDA}), WK_ERROR_UNSUPPORTED,
                "has no CUDA");
}
