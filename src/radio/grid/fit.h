/* The test that keeps a kernel on the grid, for host and device. */
#ifndef WK_RADIO_GRID_FIT_H
#define WK_RADIO_GRID_FIT_H

#include <wavekern/grid.h>

#include "core/common.h"

WK_SHARED bool grid_position_fits(const wk_grid_shape *shape, wk_grid_position at)
{
    return at.x >= 0 && at.x + shape->kernel_width <= shape->grid_width && at.y >= 0 &&
           at.y + shape->kernel_height <= shape->grid_height && at.kernel >= 0 &&
           (size_t)at.kernel < shape->kernel_count;
}

#endif
