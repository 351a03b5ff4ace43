/* Signal primitives on arrays of real and complex numbers, in both precisions.
 *
 * - Inputs come first, then outputs, then the count. Any count and any alignment is valid.
 * - An output may start where an input does, even one of another type. Arrays must not overlap in
 *   any other way.
 * - An element's result does not depend on where it lies in the array.
 * - NaN passes through, and a quiet one raises no invalid flag.
 * - A call with megabytes to do uses up to wk_get_threads() threads. They follow the caller's
 *   rounding mode, and the caller gets their floating-point flags.
 *
 * <wavekern/chain.h> runs several primitives in one pass over memory. */
#ifndef WAVEKERN_VECTOR_H
#define WAVEKERN_VECTOR_H

#include <wavekern/vector/arithmetic.h>
#include <wavekern/vector/complex.h>
#include <wavekern/vector/convert.h>
#include <wavekern/vector/copy.h>
#include <wavekern/vector/limit.h>
#include <wavekern/vector/reduce.h>

#endif
