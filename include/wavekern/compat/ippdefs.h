/* How the other headers declare their functions. */
#ifndef WAVEKERN_IPPDEFS_H
#define WAVEKERN_IPPDEFS_H

#include "ipptypes.h"

#ifdef __cplusplus
#define WK_IPP_API extern "C" __attribute__((visibility("default")))
#else
#define WK_IPP_API __attribute__((visibility("default")))
#endif

#define WK_IPP WK_IPP_API IppStatus

#endif
