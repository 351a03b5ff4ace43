#ifndef WK_IO_MS_H
#define WK_IO_MS_H

#include "core/common.h"
#include "io/ms/table.h"
#include "io/radio/backend.h"

/* CORR_TYPE numbers I, Q, U and V from 1, then RR RL LR LL, then XX XY YX YY. */
enum { MS_CORRELATION_RR = 5, MS_CORRELATION_XX = 9 };
enum { MS_FRAME_TOPO = 5 };

/* Rows whose small columns are moved in one call. */
enum { MS_BLOCK_ROWS = 1024 };

wk_status ms_create_observation(const char *path, const wk_observation *observation);

#endif
