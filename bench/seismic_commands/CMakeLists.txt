if(TARGET wavekern_command)
  wk_benchmark(seismic_commands main.c ../seismic/plain_semblance.c)
  target_link_libraries(bench_seismic_commands PRIVATE wavekern_io)
  target_compile_definitions(bench_seismic_commands PRIVATE
    WAVEKERN="$<TARGET_FILE:wavekern_command>")
  add_dependencies(bench_seismic_commands wavekern_command)
endif()
