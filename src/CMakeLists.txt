add_subdirectory(gpu)

wk_library(wavekern core vector vmath seismic)
target_sources(wavekern PRIVATE gpu/public.c)
target_link_libraries(wavekern PRIVATE wk_gpu OpenMP::OpenMP_C Threads::Threads ${CMAKE_DL_LIBS})
target_compile_definitions(wavekern PRIVATE WK_VERSION="${PROJECT_VERSION}" WK_IN_LIBWAVEKERN)

# Left alone, gcc emits the vectors of a block one after another, and their chains barely overlap.
file(GLOB math_kernels CONFIGURE_DEPENDS vmath/kernels/*.c)
set_source_files_properties(${math_kernels} PROPERTIES
  COMPILE_OPTIONS "$<$<C_COMPILER_ID:GNU>:-fschedule-insns;-fsched-pressure>")

find_library(FFTW_F32 fftw3f)
find_library(FFTW_F64 fftw3)
if(FFTW_F32 AND FFTW_F64)
  set(quiet_compares ${WK_SIMD_FLAGS})
  unset(WK_SIMD_FLAGS) # gridding promises nothing about flags, and wants clang to vectorise
  wk_library(wavekern_radio radio fft)
  set(WK_SIMD_FLAGS ${quiet_compares})
  target_link_libraries(wavekern_radio
    PUBLIC wavekern
    PRIVATE wk_gpu OpenMP::OpenMP_C Threads::Threads ${FFTW_F32} ${FFTW_F64})
else()
  message(STATUS "FFTW was not found: building without libwavekern_radio")
endif()

wk_subfolders(io compat compat/*)
