#ifndef APPS_WAVEKERN_SEISMIC_SUMMARY_H
#define APPS_WAVEKERN_SEISMIC_SUMMARY_H

#include "seismic/input.h"

/* `wavekern info` for a seismic file. Returns the exit status. */
int seismic_info(const char *path, bool json);

#endif
