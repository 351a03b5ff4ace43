#include "common/plot.h"

#include <wavekern/output.h>

#include "common/plot/module.h"

wk_status plot_write_png(const plot_figure *figure, const char *path)
{
    const void *table;
    wk_output *output;
    wk_status status = wk_load_module("plot", "cairo (libcairo2-dev)", &table);
    if (status == WK_OK)
        status = wk_output_open(path, &output);
    if (status != WK_OK)
        return status;
    status = ((const plot_module *)table)->draw(figure, wk_output_stream(output));
    if (status == WK_OK)
        return wk_output_commit(output);
    wk_output_discard(output);
    return status;
}
