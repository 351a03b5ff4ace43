#!/bin/sh
# Usage: demo.sh BIN_FOLDER OUTPUT_FOLDER
set -eu
PATH=$(realpath "$1"):$PATH
mkdir -p "$2"
cd "$2"

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show wavemeter bench

show wavekern simulate -o obs.uvfits
show wavekern image obs.uvfits --size 1024 --cell 1arcsec --robust 0 --clean -o sky

show wavekern simulate -o line.sgy
show wavekern velan line.sgy --pick -o spectrum.png
show wavekern stack line.sgy -o stack.png

printf '\nThe pictures are in %s: sky.png, spectrum.png and stack.png\n' "$2"
