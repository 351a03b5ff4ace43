#include "attribution.h"

#include <stdlib.h>
#include <string.h>

#include "common/json.h"
#include "report.h"

void attribution_start(attribution *sums)
{
    *sums = (attribution){.libraries = json_object(), .functions = json_object()};
}

void attribution_end(attribution *sums)
{
    for (size_t i = 0; i < sums->files.count; i++)
        binary_close(sums->files.items[i]);
    free(sums->files.items);
    json_decref(sums->libraries);
    json_decref(sums->functions);
}

// NULL for generated code, and for a file that is gone.
static binary *open_file(attribution *sums, const char *path)
{
    for (size_t i = 0; i < sums->files.count; i++)
        if (strcmp(binary_path(sums->files.items[i]), path) == 0)
            return sums->files.items[i];
    const char *why;
    binary *file = path[0] == '/' ? binary_open(path, &why) : NULL;
    if (file)
        LIST_ADD(sums->files, file);
    return file;
}

static void file_work(json_t *table, const char *name, const char *path, const tally *work)
{
    json_t *entry = json_pack("{so so}", "name", json_text(name), "path", json_text(path));
    set_counts(entry, work);
    file_entry(table, entry, false);
}

typedef struct {
    uint64_t function; // its address; 0 if that is not known
    uint32_t charge;
} placed_charge;

static int by_function(const void *a, const void *b)
{
    return ORDER(((const placed_charge *)a)->function, ((const placed_charge *)b)->function);
}

static uint64_t function_around(binary *file, uint64_t offset)
{
    uint64_t address;
    if (!file || !binary_address_of_offset(file, offset, &address))
        return 0;
    const binary_symbol *symbol = binary_function_at(file, address);
    return symbol ? symbol->start : binary_code_start(file, address);
}

static void file_function(attribution *sums, binary *file, const char *path, uint64_t address,
                          const tally *work)
{
    const binary_symbol *symbol = address ? binary_function_at(file, address) : NULL;
    if (!symbol && address)
        symbol = binary_symbol_at(file, address);
    char *name = symbol    ? new_text("%s", symbol->name)
                 : address ? new_text("(code at 0x%llx)", (unsigned long long)address)
                           : new_text("(no symbols)");
    file_work(sums->functions, name, path, work);
    free(name);
}

static void attribute_functions(attribution *sums, const ledger_book *book, uint32_t count,
                                const uint64_t *ticks, uint32_t module)
{
    const char *path = book_module_name(book, module);
    binary *file = open_file(sums, path);
    LIST(placed_charge) placed = {0};
    for (uint32_t i = 0; i < count; i++)
        if (ticks[i] && book->charges[i].module == module)
            LIST_ADD(placed, (placed_charge){function_around(file, book->charges[i].offset), i});
    LIST_SORT(placed, by_function);

    for (size_t i = 0; i < placed.count;) {
        const uint64_t function = placed.items[i].function;
        tally work = {0};
        for (; i < placed.count && placed.items[i].function == function; i++)
            tally_charge(&work, &book->charges[placed.items[i].charge],
                         ticks[placed.items[i].charge]);
        if (tally_flops(&work))
            file_function(sums, file, path, function, &work);
    }
    free(placed.items);
}

void attribute(attribution *sums, const ledger_book *book, const uint64_t *ticks)
{
    // In this order, since a program that still runs names a module before it charges to it.
    const uint32_t count = book->charge_count;
    const uint32_t module_count = book->module_count;
    tally *modules = new_array(module_count, sizeof *modules);
    for (uint32_t i = 0; i < count; i++)
        if (ticks[i])
            tally_charge(&modules[book->charges[i].module], &book->charges[i], ticks[i]);
    for (uint32_t module = 0; module < module_count; module++) {
        const char *path = book_module_name(book, module);
        if (modules[module].instructions)
            file_work(sums->libraries, basename(path), path, &modules[module]);
        if (tally_flops(&modules[module])) // reading symbols takes time
            attribute_functions(sums, book, count, ticks, module);
    }
    free(modules);
}
