# What the instruments have in common. Files named *.x86.c are built on x86-64 alone.
target_link_libraries(wavemeter PRIVATE PkgConfig::LIBDW ${CMAKE_DL_LIBS})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  target_link_libraries(wavemeter PRIVATE ${ZYDIS_LIBRARY})
endif()

# wk_meter_sources(): adds the current folder's C files to wavemeter.
function(wk_meter_sources)
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
    list(FILTER sources EXCLUDE REGEX "\\.x86\\.c$")
  endif()
  target_sources(wavemeter PRIVATE ${sources})
endfunction()

wk_meter_sources()
