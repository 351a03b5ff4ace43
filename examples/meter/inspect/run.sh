#!/bin/sh
# Are my kernel's multiplies and adds fused? Builds in the current folder, and needs no GPU.
set -eu
nvcc -cubin -lineinfo -arch=sm_80 "$(dirname "$0")/trace_sums.cu" -o trace_sums.cubin
wavemeter inspect trace_sums.cubin
