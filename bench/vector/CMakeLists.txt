wk_benchmark(vector main.c cases.c)
target_compile_options(bench_vector PRIVATE -fno-plt) # one indirect jump, as for the peers
add_dependencies(bench_vector wavekern_ipp)
target_compile_definitions(bench_vector PRIVATE WK_IN_IPP_DROP_IN
  DROP_IN="$<TARGET_FILE:wavekern_ipp>")
