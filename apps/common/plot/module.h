/* What the plot module exports. */
#ifndef APPS_COMMON_PLOT_MODULE_H
#define APPS_COMMON_PLOT_MODULE_H

#include <stdio.h>

#include "common/plot.h"

typedef struct {
    wk_status (*draw)(const plot_figure *figure, FILE *png);
} plot_module;

#endif
