#include "harness/harness.h"
#include "simd/operations.h"

TEST_EACH_ISA(arithmetic_matches_scalar_c)
{
    WK_TABLE(simd_checks_f32)->arithmetic();
    WK_TABLE(simd_checks_f64)->arithmetic();
}

TEST_EACH_ISA(comparisons_match_scalar_c)
{
    WK_TABLE(simd_checks_f32)->comparisons();
    WK_TABLE(simd_checks_f64)->comparisons();
}

TEST_EACH_ISA(partial_access_stays_inside_the_array)
{
    WK_TABLE(simd_checks_f32)->partial_access();
    WK_TABLE(simd_checks_f64)->partial_access();
}
