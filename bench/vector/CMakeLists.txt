wk_benchmark(vector main.c cases.c)
target_compile_options(bench_vector PRIVATE -fno-plt) # one indirect jump, as for the peers

# The drop-ins are opened at run time, since they share their names with IPP.
add_dependencies(bench_vector wavekern_ipp)
if(TARGET wavekern_ipp_fft)
  add_dependencies(bench_vector wavekern_ipp_fft)
endif()
target_compile_definitions(bench_vector PRIVATE WK_IN_IPP_DROP_IN)
