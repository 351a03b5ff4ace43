# Device code is compiled to fat binaries and embedded. Nothing links against NVIDIA's libraries.
set(WAVEKERN_CUDA_ARCHS "75;80;90" CACHE STRING
  "Compute capabilities to compile for. The driver compiles the last one's PTX for newer cards")
set(WK_HAS_CUDA 0)
if(WAVEKERN_CUDA)
  find_package(CUDAToolkit 12.0 QUIET)
endif()
if(CUDAToolkit_FOUND)
  find_file(CUFFT_HEADER cufft.h PATHS ${CUDAToolkit_INCLUDE_DIRS} NO_DEFAULT_PATH)
endif()
if(WAVEKERN_CUDA AND CUFFT_HEADER AND CUDAToolkit_FOUND)
  set(WK_HAS_CUDA 1)
else()
  message(STATUS "Building without CUDA, which needs nvcc 12 or later and cufft.h")
endif()
add_compile_definitions(WK_HAS_CUDA=${WK_HAS_CUDA})

# As on the CPU, only fma() fuses, so that host and device agree on every index and mute.
# The test shim looks for kernels by name in the images, so those are not compressed.
set(WK_NVCC_FLAGS -fatbin -no-compress -fmad=false -lineinfo -I${PROJECT_SOURCE_DIR}/include
  -I${PROJECT_SOURCE_DIR}/src -Xptxas=--warn-on-spills,--warn-on-local-memory-usage)
if(WAVEKERN_WERROR)
  list(APPEND WK_NVCC_FLAGS -Werror=all-warnings -Xptxas=--warning-as-error)
endif()
foreach(arch IN LISTS WAVEKERN_CUDA_ARCHS)
  list(APPEND WK_NVCC_FLAGS -gencode=arch=compute_${arch},code=sm_${arch})
endforeach()
list(GET WAVEKERN_CUDA_ARCHS -1 arch)
list(APPEND WK_NVCC_FLAGS -gencode=arch=compute_${arch},code=compute_${arch})

# wk_cuda_sources(TARGET FOLDER...): adds the folders' NAME.cuda.c files, and embeds their kernels
# and those of src/gpu as wk_gpu_images. The global WK_DEVICE_SOURCES lists them for the test shim.
function(wk_cuda_sources target)
  list(TRANSFORM ARGN APPEND /*.cu OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${patterns})
  list(TRANSFORM patterns APPEND da.c)
  file(GLOB_RECURSE hosts CONFIGURE_DEPENDS ${patterns})
  if(NOT kernels)
    return()
  endif()
  list(APPEND kernels ${PROJECT_SOURCE_DIR}/src/gpu/scan.f32.cu)
  set_property(GLOBAL APPEND PROPERTY WK_DEVICE_SOURCES ${kernels})

  set(IMAGES "")
  foreach(bits 32 64)
    wk_for_precision(sources ${bits} ${kernels})
    foreach(source IN LISTS sources)
      file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
      string(MAKE_C_IDENTIFIER ${target}_${name}_${bits} name)
      set(image ${CMAKE_CURRENT_BINARY_DIR}/${name}.fatbin)
      add_custom_command(OUTPUT ${image} DEPENDS ${source} DEPFILE ${image}.d VERBATIM
        COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} ${WK_NVCC_FLAGS} -DWK_BITS=${bits}
          -MD -MF ${image}.d -o ${image} ${source})
      list(APPEND images ${image})
      string(APPEND IMAGES " IMAGE(${name}, \"${image}\")")
    endforeach()
  endforeach()
  set(table ${CMAKE_CURRENT_BINARY_DIR}/${target}_images.c)
  configure_file(${PROJECT_SOURCE_DIR}/src/gpu/images.c.in ${table} @ONLY)
  set_source_files_properties(${table} PROPERTIES OBJECT_DEPENDS "${images}")
  target_sources(${target} PRIVATE ${hosts} ${table})
endfunction()
