if(NOT TARGET wavekern_svml)
  return()
endif()

wk_tests(. test_vmath_support ${CMAKE_DL_LIBS})
add_dependencies(test_svml_entries wavekern_svml)
target_compile_definitions(test_svml_entries PRIVATE LIBRARY="$<TARGET_FILE:wavekern_svml>")
add_test(NAME svml_entries_without_avx2 COMMAND test_svml_entries)
set_tests_properties(svml_entries_without_avx2 PROPERTIES ENVIRONMENT WAVEKERN_ISA=portable)
