wk_tests(.)
wk_simd_sources(test_simd_operations operations.simd.c)
