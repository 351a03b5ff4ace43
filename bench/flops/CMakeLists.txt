if(TARGET wavemeter-translator)
  wk_benchmark(flops main.c loops.c)
  add_dependencies(bench_flops wavemeter)
  target_compile_definitions(bench_flops PRIVATE WAVEMETER="$<TARGET_FILE:wavemeter>"
    SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  target_compile_options(bench_flops PRIVATE -mprefer-vector-width=512)
endif()
