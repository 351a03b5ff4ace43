#!/bin/sh
# What is LOOPgas_2, and which of my lines causes it? Builds in the current folder.
set -eu
here=$(dirname "$0")
cc -shared "$here/copy.S" -o libvendor.so
cc -O2 -g "$here/filter.c" ./libvendor.so -o filter
wavemeter profile --folded filter.folded -- ./filter
