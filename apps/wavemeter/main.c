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
    return cli_main("wavemeter", "Shows how fast a numeric program runs, and why.", commands, argc,
                    argv);
}
