# The transforms are private to the libraries that use them, so the test compiles its own copy.
if(TARGET wavekern_radio)
  add_library(test_fft_code STATIC ${PROJECT_SOURCE_DIR}/src/fft/fft.c)
  target_link_libraries(test_fft_code PUBLIC wk_test_harness wk_fftw)
  wk_tests(. test_fft_code)
endif()
