add_subdirectory(flops)
