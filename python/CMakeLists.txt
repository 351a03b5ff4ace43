# Two extension modules, since the radio library may be missing. In the build folder, python/ holds
# an importable package.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
set(package ${PROJECT_BINARY_DIR}/python/wavekern)

function(wk_extension name library)
  list(TRANSFORM ARGN PREPEND native/)
  add_library(python${name} MODULE native/glue.c ${ARGN})
  target_compile_definitions(python${name} PRIVATE Py_LIMITED_API=0x030A0000)
  target_link_libraries(python${name} PRIVATE ${library} wavekern_io Python::Module Python::NumPy)
  set_target_properties(python${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name} SUFFIX .abi3.so
    LIBRARY_OUTPUT_DIRECTORY ${package})
  if(SKBUILD)
    wk_run_path(python${name} $ORIGIN/lib)
    install(TARGETS python${name} DESTINATION .)
  endif()
endfunction()

wk_extension(_native wavekern module.c catalog.c ufuncs.c strides.c seismic.c seismic_files.c)
if(TARGET wavekern_radio)
  wk_extension(_radio wavekern_radio radio.c imaging.c)
endif()

file(MAKE_DIRECTORY ${package})
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/wavekern CONFIGURE_DEPENDS wavekern/*.py)
foreach(source IN LISTS sources)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/wavekern/${source} ${package}/${source} SYMBOLIC)
endforeach()
