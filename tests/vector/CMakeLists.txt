wk_tests(. wavekern)

add_executable(primitive_errors ${PROJECT_SOURCE_DIR}/tools/accuracy/primitives.c)
target_link_libraries(primitive_errors PRIVATE test_vector_support)
set_target_properties(primitive_errors PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
