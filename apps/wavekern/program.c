#include "program.h"

#include "common/cli.h"

#define COMMAND(name) extern const cli_command name##_command;
#include "commands.def"
#undef COMMAND

static const cli_command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
    NULL};

int program_run(const char *name, int argc, const char **argv)
{
    return cli_main(name, "Seismic velocity analysis and radio imaging.", commands, argc, argv);
}
