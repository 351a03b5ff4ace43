#include "ipp/intel.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "harness/harness.h"

/* The libraries for one CPU are opened by name, since IPP's dispatcher cannot find them as its
 * Python package installs them. */
static void *open_part(const char *part, const char *cpu, int scope)
{
    const char *prefix = getenv("WAVEKERN_PEERS");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/lib/libipp%s%s.so.12", prefix ? prefix : "", part, cpu);
    void *library = prefix ? dlopen(path, RTLD_LAZY | scope) : NULL;
    if (!library)
        test_skip("WAVEKERN_PEERS does not lead to IPP");
    return library;
}

void *intel_function(const char *name)
{
    static void *signal, *math;
    if (!signal) {
        const char *cpu = wk_isa_supported(WK_ISA_AVX512) ? "k0"
                          : wk_isa_supported(WK_ISA_AVX2) ? "l9"
                                                          : "y8";
        open_part("core", "", RTLD_GLOBAL);
        math = open_part("vm", cpu, RTLD_LOCAL);
        signal = open_part("s", cpu, RTLD_LOCAL);
    }
    void *function = dlsym(signal, name);
    if (!function)
        function = dlsym(math, name);
    CHECK_THAT(function, "IPP has no %s", name);
    return function;
}
