/* Runs NVIDIA's cuobjdump and nvdisasm, which alone know the format of device code. */
#ifndef WAVEMETER_INSPECT_CUDA_TOOLS_H
#define WAVEMETER_INSPECT_CUDA_TOOLS_H

#include <stdio.h>

#include <wavekern/core.h>

/* Runs `command`, whose first word is the tool's bare name, in `directory` unless that is NULL.
 * The tool is taken from `tool_folder`, or if that is NULL from wherever installers put it.
 * On success the caller reads and closes `*output`. */
wk_status run_cuda_tool(const char *tool_folder, const char *directory, const char *const *command,
                        FILE **output);

#endif
