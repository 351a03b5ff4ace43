/* Turns decoded traces into code in the cache. Needs the lock. */
#ifndef TRANSLATOR_TRANSLATE_H
#define TRANSLATOR_TRANSLATE_H

#include "decode.h"

/* Translates `decoded` at the cursor, so that code just emitted falls into it. */
code_trace *translate(const decoded_trace *decoded);

#endif
