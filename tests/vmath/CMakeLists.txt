wk_tests(. wavekern)

# The checker against MPFR. Its exhaustive runs are long, so it is built for this machine.
find_library(MPFR mpfr)
if(MPFR AND NOT CMAKE_CROSSCOMPILING)
  set(folder ${PROJECT_SOURCE_DIR}/tools/accuracy)
  add_executable(check_accuracy ${folder}/main.c ${folder}/exact.c)
  target_include_directories(check_accuracy PRIVATE .)
  target_compile_options(check_accuracy PRIVATE -O3 -march=native)
  target_link_libraries(check_accuracy PRIVATE test_vmath_support ${MPFR})
  set_target_properties(check_accuracy PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME vmath_against_mpfr COMMAND check_accuracy 10000)
endif()
