# What `cmake --install` lays out. The tree may be moved: everything finds the rest by relative paths.
include(CMakePackageConfigHelpers)
get_property(libraries GLOBAL PROPERTY WK_LIBRARIES)
get_property(modules GLOBAL PROPERTY WK_MODULES)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wavekern)

install(DIRECTORY include/wavekern TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs/ TYPE DOC)

file(RELATIVE_PATH HEADERS_FROM_PC ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(LIBRARY IN LISTS libraries)
  set(include_folders ${CMAKE_INSTALL_INCLUDEDIR})
  set(MORE_CFLAGS "")
  if(LIBRARY MATCHES "_ipp")
    list(APPEND include_folders ${CMAKE_INSTALL_INCLUDEDIR}/wavekern/compat)
    set(MORE_CFLAGS "-I\${includedir}/wavekern/compat")
  endif()
  get_target_property(REQUIRES ${LIBRARY} INTERFACE_LINK_LIBRARIES)
  list(FILTER REQUIRES INCLUDE REGEX "^wavekern")
  list(JOIN REQUIRES " " REQUIRES)
  configure_file(cmake/wavekern.pc.in pkgconfig/${LIBRARY}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/${LIBRARY}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

  string(REPLACE "wavekern_" "" short_name ${LIBRARY})
  set_target_properties(${LIBRARY} PROPERTIES EXPORT_NAME ${short_name})
  wk_run_path(${LIBRARY} $ORIGIN)
  if(SKBUILD) # a wheel has no links, so each of a library's names would be a copy
    set_property(TARGET ${LIBRARY} PROPERTY VERSION)
    set_property(TARGET ${LIBRARY} PROPERTY SOVERSION)
  endif()
  install(TARGETS ${LIBRARY} EXPORT wavekern INCLUDES DESTINATION ${include_folders})
endforeach()

install(EXPORT wavekern NAMESPACE wavekern:: FILE wavekernConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(wavekernConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wavekernConfigVersion.cmake DESTINATION ${package_folder})

foreach(module IN LISTS modules)
  wk_run_path(${module} $ORIGIN/..)
  install(TARGETS ${module} DESTINATION ${CMAKE_INSTALL_LIBDIR}/wavekern)
endforeach()

file(RELATIVE_PATH libraries_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(program wavekern_command wavemeter wavemeter-translator wavekern-mpi)
  if(TARGET ${program})
    wk_run_path(${program} $ORIGIN/${libraries_from_bin} $ORIGIN/../lib)
    install(TARGETS ${program})
  endif()
endforeach()

foreach(program wavekern_command wavemeter)
  if(TARGET ${program} AND NOT CMAKE_CROSSCOMPILING)
    set(page ${PROJECT_BINARY_DIR}/man/$<TARGET_FILE_NAME:${program}>.1)
    add_custom_target(${program}_manual ALL VERBATIM COMMAND ${CMAKE_COMMAND}
      -DPROGRAM=$<TARGET_FILE:${program}> -DPAGE=${page} -DVERSION=${PROJECT_VERSION}
      -P ${PROJECT_SOURCE_DIR}/cmake/ManPage.cmake)
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endforeach()
