/* The IPP release whose interface these headers follow. */
#ifndef WAVEKERN_IPPVERSION_H
#define WAVEKERN_IPPVERSION_H

#define IPP_VERSION_MAJOR 2026
#define IPP_VERSION_MINOR 1
#define IPP_VERSION_PATCH 0
#define IPP_VERSION_UPDATE 0
#define IPP_VERSION_STR "2026.1.0 (Wavekern)"

#endif
