add_executable(wavekern_command)
set_target_properties(wavekern_command PROPERTIES OUTPUT_NAME wavekern)
wk_sources(wavekern_command .)
wk_list_commands(wavekern_command commands/*.c "^.*/([^/]+)\\.c$")
target_include_directories(wavekern_command PRIVATE .)
target_link_libraries(wavekern_command PRIVATE wk_cli Threads::Threads)

get_property(modules GLOBAL PROPERTY WK_MODULES)
add_dependencies(wavekern_command wavekern ${modules})
