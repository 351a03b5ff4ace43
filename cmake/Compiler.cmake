# Language, warnings, floating-point rules, and the flags of each instruction set.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_C_COMPILER_LAUNCHER ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_definitions(_GNU_SOURCE)
# Kernels fuse only where they write v_fma, so every compiler gives the same bits.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)
# "omp simd" vectorises scalar mathematics that is shared with the device. It is a hint, which
# clang cannot take in some loops, and in none under a sanitizer.
add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fopenmp-simd>" $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
add_compile_options(-Wall -Wextra -Wshadow -Wvla
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(WAVEKERN_WERROR)
  add_compile_options(-Werror)
endif()
add_link_options(LINKER:--as-needed)
if(WAVEKERN_SANITIZE)
  add_compile_definitions(WK_SANITIZED)
  add_compile_options(-O1 -g1 -fsanitize=${WAVEKERN_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${WAVEKERN_SANITIZE})
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  set(WK_ISAS portable avx2 avx512)
  if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    # Or else it turns quiet compares into ones that raise the invalid flag. gcc never does.
    set(WK_SIMD_FLAGS -ffp-exception-behavior=maytrap)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
  set(WK_ISAS portable neon)
else()
  message(FATAL_ERROR "Wavekern runs on x86-64 and AArch64, not on ${CMAKE_SYSTEM_PROCESSOR}")
endif()
set(WK_FLAGS_avx2 -mavx2 -mfma -mbmi -mbmi2)
set(WK_FLAGS_avx512 ${WK_FLAGS_avx2} -mavx512f -mavx512dq -mavx512bw -mavx512vl)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
