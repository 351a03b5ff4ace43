/* Made by tools/coefficients/root.sollya, which says what each constant is. */
#ifndef WK_VMATH_COEFFICIENTS_ROOT_H
#define WK_VMATH_COEFFICIENTS_ROOT_H

#include "vmath/arithmetic.h"

#if WK_BITS == 32
static const real ROOT_MAGIC = 0x1.22p63;
/* Relative error below 2^-14 */
static const real ROOT_VERTEX = 0x1.206db4p0;
static const real ROOT_AT_VERTEX = 0x1.035ceep0;
/* Relative error below 2^-27 */
static const series root_step_series = {1, {0x1p-1}};
static const _Alignas(64) real hypot_scales[] = {0x1p126, 0x1p96,  0x1p64, 0x1p0,  0x1p0, 0x1p-32,
                                                 0x1p-64, 0x1p-96, 0x1p0,  0x1p0,  0x1p0, 0x1p0,
                                                 0x1p0,   0x1p0,   0x1p0,  0x1p127};
#else
static const real ROOT_MAGIC = 0x1.22p511;
/* Relative error below 2^-14 */
static const real ROOT_VERTEX = 0x1.206db3e36d9e2p0;
static const real ROOT_AT_VERTEX = 0x1.035cef0b58b91p0;
/* Relative error below 2^-56 */
static const series root_step_series = {3, {0x1p-1, 0x1.8000003b27d53p-2, 0x1.40000033d2a94p-2}};
static const _Alignas(64) real hypot_scales[] = {
    0x1p1022, 0x1p768, 0x1p512, 0x1p0, 0x1p0, 0x1p-256, 0x1p-512, 0x1p-768,
    0x1p0,    0x1p0,   0x1p0,   0x1p0, 0x1p0, 0x1p0,    0x1p0,    0x1p1023};
#endif

#endif
