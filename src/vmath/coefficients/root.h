/* Made by tools/coefficients/root.sollya, which says what each constant is. */
#ifndef WK_VMATH_COEFFICIENTS_ROOT_H
#define WK_VMATH_COEFFICIENTS_ROOT_H

#include "vmath/arithmetic.h"

#if WK_BITS == 32
static const real ROOT_MAGIC = 0x1.568p63;
/* Relative error below 2^-15 */
static const series root_guess_series = {2, {0x1.fca9f8p1, -0x1.7c8dcp1}};
/* Relative error below 2^-27 */
static const series root_step_series = {1, {0x1p-1}};
#else
static const real ROOT_MAGIC = 0x1.568p511;
/* Relative error below 2^-15 */
static const series root_guess_series = {2, {0x1.fca9f5653cecfp1, -0x1.7c8dbcf43234ep1}};
/* Relative error below 2^-56 */
static const series root_step_series = {3, {0x1p-1, 0x1.8000003b27d53p-2, 0x1.40000033d2a94p-2}};
#endif

#endif
