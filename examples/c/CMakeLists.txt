# Builds against an installed Wavekern: cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.21)
project(best_velocity C)
find_package(wavekern 0.1 REQUIRED)
add_executable(best_velocity best_velocity.c)
target_link_libraries(best_velocity wavekern::wavekern m)
