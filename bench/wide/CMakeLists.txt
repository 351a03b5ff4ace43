add_library(wide_calls MODULE calls.c)
target_link_libraries(wide_calls PRIVATE wk_bench_harness)
set_target_properties(wide_calls PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
