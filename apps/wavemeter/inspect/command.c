/* wavemeter inspect: what the compiler made of a loop. */
#include <elf.h>
#include <string.h>

#include "common/cli.h"
#include "common/json.h"
#include "inspect.h"
#include "shared/destinations.h"

static inspection request;
static const char *output_path;
static int wants_json, wants_listing;

static const struct poptOption options[] = {
    {"function", 0, POPT_ARG_STRING, &request.function, 0,
     "only the function of this name, or else those whose names hold it", "NAME"},
    {"listing", 0, POPT_ARG_NONE, &wants_listing, 0,
     "also list the instructions with their source lines", NULL},
    {"arch", 0, POPT_ARG_STRING, &request.architecture, 0,
     "only the code for this: x86-64, or a GPU such as sm_90", "ARCH"},
    {"cuda-tools", 0, POPT_ARG_STRING, &request.tool_folder, 0,
     "the folder of cuobjdump and nvdisasm", "FOLDER"},
    {"json", 0, POPT_ARG_NONE, &wants_json, 0, "write JSON in place of text", NULL},
    {"output", 'o', POPT_ARG_STRING, &output_path, 0, "write the report here", "FILE"},
    POPT_TABLEEND};

static bool starts_with(const char *path, const char *magic)
{
    char start[8] = "";
    FILE *file = fopen(path, "re");
    const bool was_read = file && fread(start, sizeof start, 1, file) == 1;
    if (file)
        fclose(file);
    return was_read && memcmp(start, magic, strlen(magic)) == 0;
}

static const char only_intermediate_code[] =
    "it was built with -flto and has no machine code yet; inspect the linked program";

/* "No loops" would be the wrong answer for a file whose code cannot be seen. */
static wk_status check_for_code(binary *file)
{
    size_t size;
    uint64_t start, end;
    if (binary_code_before(file, UINT64_MAX, &start, &end))
        return WK_OK;
    if (binary_section_bytes(file, ".gnu.lto_.opts", &size))
        return wk_fail(WK_ERROR_DATA, "%s", only_intermediate_code);
    return wk_fail(WK_ERROR_DATA,
                   "no machine code is to be found: it is cut short, or holds only data");
}

static wk_status inspect_elf(binary *file, json_t *functions)
{
    size_t size;
    const bool wants_host =
        !request.architecture || strcasecmp(request.architecture, "x86-64") == 0;
    const bool wants_device = !request.architecture || !wants_host;
    const bool is_cubin = binary_machine(file) == EM_CUDA;
    const bool has_device_code = is_cubin || binary_section_bytes(file, ".nv_fatbin", &size) ||
                                 binary_section_bytes(file, "__nv_relfatbin", &size);
    if (has_device_code && wants_device)
        WK_TRY(inspect_cuda(binary_path(file), is_cubin, &request, functions));
#ifdef __x86_64__
    if (binary_machine(file) == EM_X86_64) {
        if (wants_host)
            inspect_x86(file, &request, functions);
        return has_device_code ? WK_OK : check_for_code(file);
    }
#endif
    if (has_device_code)
        return WK_OK;
    return wk_fail(WK_ERROR_UNSUPPORTED,
                   "only CUDA code can be read, and x86-64 code on an x86-64 machine");
}

static wk_status inspect_file(const char *path, json_t *functions)
{
    const char *why;
    binary *file = binary_open(path, &why);
    if (file) {
        const wk_status status = inspect_elf(file, functions);
        binary_close(file);
        return status;
    }
    if (strstr(why, "ELF") && starts_with(path, "\x50\xed\x55\xba")) /* a bare fat binary */
        return inspect_cuda(path, false, &request, functions);
    if (strstr(why, "ELF") && starts_with(path, "!<arch>"))
        why = "it is an archive; take the object out with 'ar x'";
    if (strstr(why, "ELF") && starts_with(path, "BC\xc0\xde")) /* LLVM's bitcode */
        why = only_intermediate_code;
    return wk_fail(WK_ERROR_DATA, "%s", why);
}

/* The function that has the very name, as C or C++ spells it, goes before those that only hold
 * it. */
static void prefer_exact_names(json_t *functions, const char *wanted)
{
    json_t *exact = json_array(), *function;
    size_t i;
    json_array_foreach (functions, i, function) {
        const char *name = member_text(function, "name");
        /* gcc names the parts and copies of f "f.cold", "f._omp_fn.0" and the like. */
        if (strncmp(name, wanted, strlen(wanted)) == 0 && strchr("(.", name[strlen(wanted)]))
            json_array_append(exact, function);
    }
    if (json_array_size(exact)) {
        json_array_clear(functions);
        json_array_extend(functions, exact);
    }
    json_decref(exact);
}

static int run(int argc, const char **argv)
{
    const char **operands = cli_parse(argc, argv, options, 1, 1);
    request.with_listing = wants_listing;
    check_destinations(&output_path, 1, operands);
    wk_output *output = report_open(output_path);
    json_t *functions = json_array(),
           *report = json_pack("{so so}", "file", json_text(operands[0]), "functions", functions);
    int status = CLI_DONE;
    if (inspect_file(operands[0], functions) != WK_OK)
        status = cli_fail("%s: %s", operands[0], wk_last_error());
    else if (json_array_size(functions) == 0 && request.function)
        status = cli_fail("%s has no function %s; if it was inlined, name its caller", operands[0],
                          request.function);
    else if (json_array_size(functions) == 0 && request.architecture)
        status = cli_fail("%s has no loops for %s", operands[0], request.architecture);
    if (request.function)
        prefer_exact_names(functions, request.function);
    if (status == CLI_DONE &&
        !report_write(output, stdout, wants_json ? report_print_json : print_inspection, report))
        status = CLI_FAILED;
    json_decref(report);
    return status;
}

const cli_command inspect_command = {
    .name = "inspect",
    .summary = "Show what the compiler made of each loop, in x86-64 or CUDA code.",
    .operands = "FILE",
    .details = "FILE is an object, library, program, cubin or fat binary. For each loop it gives "
               "the mix of\n"
               "instructions, the vector width, FLOPs and bytes, spills, accesses that must be "
               "aligned, and\n"
               "multiplies and adds that were not fused. Build with -g, or -lineinfo for nvcc, to "
               "see lines.",
    .example = "wavemeter inspect gridder.o --function grid_row\n"
               "wavemeter inspect trace_sums.cubin --listing",
    .run = run,
};
