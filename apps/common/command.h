/* What cli.c tells the argument parser about the subcommand that runs. */
#ifndef WK_APPS_COMMAND_H
#define WK_APPS_COMMAND_H

#include "common/cli.h"

const cli_command *cli_current_command(void);

/* Such as "wavekern velan". */
const char *cli_name(void);

/* Ends every rank but the leader. */
void cli_continue_alone(void);

#endif
