/* The exported names. Every function here takes two vectors, of which a one-argument function
 * ignores the second: to its caller that is just a register that it did not set. */
#ifndef WK_COMPAT_SVML_NAMES_H
#define WK_COMPAT_SVML_NAMES_H

#include "core/common.h"

#define TEXT(name) TEXT_EXPANDED(name)
#define TEXT_EXPANDED(name) #name

#define EXPORT(function, tag, symbol)                                                              \
    extern WK_API __typeof__(function) WK_ALIAS(function, tag) __asm__(symbol)                     \
        __attribute__((alias(TEXT(function))));
#define WK_ALIAS(function, tag) function##_as_##tag

/* __svml_expf8 and __svml_expf8_ha, from "exp", "f" and "8". */
#define EXPORT_SVML(accurate, fast, name, f, lanes)                                                \
    EXPORT(fast, svml, "__svml_" name f lanes)                                                     \
    EXPORT(accurate, svml, "__svml_" name f lanes "_ha")

/* _ZGVdN8v_expf, where d is the letter of the instruction set. */
#define EXPORT_VECTOR_ABI(fast, letter, name, f, lanes, shape)                                     \
    EXPORT(fast, letter, "_ZGV" #letter "N" lanes VECTORS_##shape "_" name f)
#define VECTORS_UNARY "v"
#define VECTORS_BINARY "vv"

#endif
