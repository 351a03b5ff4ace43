if(NOT WAVEKERN_SANITIZE) # a sanitizer brings its own allocator
  add_library(mishap MODULE mishap.c)
  set_target_properties(mishap PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endif()
