#!/bin/sh
# Why does my gridding loop segfault? Builds in the current folder, and ends with its status, 139.
set -eu
cc -g -mavx2 -mfma "$(dirname "$0")/gridder.c" -o gridder
wavemeter crash -- ./gridder
