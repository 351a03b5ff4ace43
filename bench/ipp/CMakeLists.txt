wk_benchmark(ipp main.c)
target_include_directories(bench_ipp PRIVATE ${PROJECT_SOURCE_DIR}/tests)
add_dependencies(bench_ipp wavekern_ipp)
target_compile_definitions(bench_ipp PRIVATE WK_IN_IPP_DROP_IN)
