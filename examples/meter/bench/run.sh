#!/bin/sh
# What does a vector exp cost? The C library's scalar and AVX2 versions, beside Wavekern's.
set -eu
wavemeter bench --symbol exp --symbol _ZGVdN4v_exp --symbol wk_exp_f64 --symbol wk_exp_fast_f64
