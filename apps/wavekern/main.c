#include "common/cli.h"

#define COMMAND(name) extern const cli_command name##_command;
#include "commands.def"
#undef COMMAND

static const cli_command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
    NULL};

int main(int argc, const char **argv)
{
    return cli_main("wavekern", "Seismic velocity analysis and radio imaging.", commands, argc,
                    argv);
}
