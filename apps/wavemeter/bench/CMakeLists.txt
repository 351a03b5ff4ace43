wk_meter_sources()
target_compile_definitions(wavemeter PRIVATE WK_LIBRARY_NAME="$<TARGET_SONAME_FILE_NAME:wavekern>")
