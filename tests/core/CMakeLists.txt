wk_tests(. OpenMP::OpenMP_C)
