if(NOT "avx512" IN_LIST WK_ISAS)
  return() # SVML and these vector ABI names belong to x86-64
endif()

wk_library(wavekern_svml .)
target_link_libraries(wavekern_svml PRIVATE wavekern)
set_source_files_properties(narrow.c PROPERTIES COMPILE_OPTIONS -mavx)

# Callers count on zmm16 to zmm31; see registers.simd.c.
foreach(register RANGE 16 31)
  foreach(bits 32 64)
    target_compile_options(wavekern_svml_f${bits}_avx512 PRIVATE
      $<$<C_COMPILER_ID:GNU>:-ffixed-xmm${register}>)
  endforeach()
endforeach()
