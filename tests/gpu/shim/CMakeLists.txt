# shim/libcuda.so.1 in the build folder. With that folder in LD_LIBRARY_PATH, any program that
# uses Wavekern runs its CUDA path on the CPU.
add_library(cuda_shim SHARED context.c memory.c streams.c threads.c)
target_compile_options(cuda_shim PRIVATE -Wno-unused-parameter)
target_include_directories(cuda_shim PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests)
target_include_directories(cuda_shim SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
target_link_libraries(cuda_shim PRIVATE m Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(cuda_shim PROPERTIES OUTPUT_NAME cuda SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/shim)

get_property(kernels GLOBAL PROPERTY WK_DEVICE_SOURCES)
list(REMOVE_DUPLICATES kernels)
set_source_files_properties(${kernels} PROPERTIES LANGUAGE C)
foreach(bits 32 64)
  wk_for_precision(sources ${bits} ${kernels})
  if(NOT sources)
    continue()
  endif()
  add_library(cuda_shim_f${bits} OBJECT ${sources})
  target_compile_definitions(cuda_shim_f${bits} PRIVATE WK_BITS=${bits})
  target_compile_options(cuda_shim_f${bits} PRIVATE -fno-strict-aliasing
    -include ${CMAKE_CURRENT_SOURCE_DIR}/cuda_as_c.h)
  target_include_directories(cuda_shim_f${bits} PRIVATE ${PROJECT_SOURCE_DIR}/include
    ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(cuda_shim PRIVATE cuda_shim_f${bits})
endforeach()
wk_subfolders(*)
