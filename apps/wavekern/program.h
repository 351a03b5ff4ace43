#ifndef APPS_WAVEKERN_PROGRAM_H
#define APPS_WAVEKERN_PROGRAM_H

/* Runs the subcommand that argv[1] names, and returns the exit status. */
int program_run(const char *name, int argc, const char **argv);

#endif
