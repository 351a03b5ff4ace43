#include "launch.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kernel.h"

/* The kernel's own limits on "#!" lines. */
enum { SCRIPT_LINE = 256, SCRIPT_DEPTH = 4 };

enum { HIDING_BIT = 0x80 };

typedef struct {
    char *next;
    char *end;
} workspace;

static void *take(workspace *space, size_t size)
{
    size = (size + 7) & ~(size_t)7;
    if (size > (size_t)(space->end - space->next))
        return NULL;
    space->next += size;
    return space->next - size;
}

static size_t count_strings(const char *const *strings)
{
    size_t count = 0;
    while (strings && strings[count])
        count++;
    return count;
}

static bool read_at(int fd, void *data, size_t size, size_t offset)
{
    return KERNEL(SYS_pread64, fd, (long)data, (long)size, (long)offset) == (long)size;
}

bool elf_read(int fd, elf_file *file)
{
    const Elf64_Ehdr *header = &file->header;
    memset(file, 0, sizeof *file);
    if (!read_at(fd, &file->header, sizeof *header, 0) ||
        memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 || header->e_ident[EI_CLASS] != ELFCLASS64 ||
        header->e_machine != EM_X86_64 || (header->e_type != ET_EXEC && header->e_type != ET_DYN) ||
        header->e_phnum > ELF_MAX_SEGMENTS ||
        !read_at(fd, file->segments, header->e_phnum * sizeof(Elf64_Phdr), header->e_phoff))
        return false;
    for (int i = 0; i < header->e_phnum; i++) {
        const Elf64_Phdr *segment = &file->segments[i];
        if (segment->p_type == PT_INTERP) {
            return segment->p_filesz < PATH_MAX &&
                   read_at(fd, file->interpreter, segment->p_filesz, segment->p_offset);
        }
    }
    return true;
}

static int obstructed(exec_launch *launch, const char *obstacle)
{
    launch->obstacle = obstacle;
    return -ENOTSUP;
}

static bool gains_privileges(int fd, const struct stat *status)
{
    long user = KERNEL(SYS_geteuid, 0);
    return (status->st_mode & S_ISUID && status->st_uid != user) ||
           (status->st_mode & S_ISGID && status->st_gid != KERNEL(SYS_getegid, 0)) ||
           (user != 0 && KERNEL(SYS_fgetxattr, fd, (long)"security.capability") > 0);
}

static int open_program(exec_launch *launch, const char *path)
{
    struct stat status = {0};
    long error = KERNEL(SYS_access, (long)path, X_OK);
    if (error || (error = KERNEL(SYS_stat, (long)path, (long)&status)))
        return (int)error;
    if (!S_ISREG(status.st_mode))
        return -EACCES;
    launch->program_fd = (int)KERNEL(SYS_open, (long)path, O_RDONLY);
    if (launch->program_fd < 0)
        return obstructed(launch, "it cannot be read");
    return gains_privileges(launch->program_fd, &status)
               ? obstructed(launch, "it runs with other privileges")
               : 0;
}

static int check_elf(exec_launch *launch)
{
    elf_file file;
    if (!elf_read(launch->program_fd, &file))
        return obstructed(launch, "it is not an x86-64 program");
    return file.interpreter[0] ? (int)KERNEL(SYS_access, (long)file.interpreter, X_OK) : 0;
}

/* Makes the arguments "interpreter [option] script arguments..." from a "#!" line. */
static int apply_script_line(exec_launch *launch, char *line, const char *script, workspace *space)
{
    char *end = line + strcspn(line, "\n");
    while (end[-1] == ' ' || end[-1] == '\t')
        end--;
    *end = '\0';
    char *interpreter = line + 2 + strspn(line + 2, " \t");
    char *separator = interpreter + strcspn(interpreter, " \t");
    const char *option = separator + strspn(separator, " \t");
    *separator = '\0';

    size_t count = count_strings(launch->arguments);
    const char **arguments = take(space, (count + 4) * sizeof *arguments);
    if (!arguments || !*interpreter)
        return arguments ? -ENOEXEC : -E2BIG;
    size_t used = 0;
    arguments[used++] = interpreter;
    if (*option)
        arguments[used++] = option;
    arguments[used++] = script;
    for (size_t i = 1; i < count; i++)
        arguments[used++] = launch->arguments[i];
    arguments[used] = NULL;
    launch->arguments = arguments;
    return 0;
}

static bool is_text(const char *line, long size)
{
    return !memchr(line, '\0', size > 0 ? (size_t)size : 0);
}

/* Follows "#!" lines to a program, which is left open. */
static int find_program(exec_launch *launch, workspace *space)
{
    const char *path = launch->path;
    const char *name = launch->name;
    for (int depth = 0; depth <= SCRIPT_DEPTH; depth++) {
        char *line = take(space, SCRIPT_LINE);
        int error = line ? open_program(launch, path) : -E2BIG;
        if (error)
            return error;
        memset(line, 0, SCRIPT_LINE);
        long size = KERNEL(SYS_pread64, launch->program_fd, (long)line, SCRIPT_LINE - 1);
        if (strncmp(line, "#!", 2) != 0)
            return is_text(line, size) ? -ENOEXEC : check_elf(launch);
        KERNEL(SYS_close, launch->program_fd);
        launch->program_fd = -1;
        if ((error = apply_script_line(launch, line, name, space)))
            return error;
        path = name = launch->arguments[0];
    }
    return -ELOOP;
}

/* Whether a variable that starts with `first` and goes on with `rest` is for the C library. */
static bool steers_the_loader(char first, const char *rest)
{
    return (first == 'L' && strncmp(rest, "D_", 2) == 0) ||
           (first == 'G' && strncmp(rest, "LIBC_TUNABLES=", 14) == 0);
}

void launch_reveal(char *variable)
{
    char first = (char)(variable[0] ^ HIDING_BIT);
    if (steers_the_loader(first, variable + 1))
        variable[0] = first;
}

static const char *hidden(const char *variable, workspace *space)
{
    if (!steers_the_loader(variable[0], variable + 1))
        return variable;
    size_t size = strlen(variable) + 1;
    char *copy = take(space, size);
    if (copy) {
        memcpy(copy, variable, size);
        copy[0] = (char)(copy[0] ^ HIDING_BIT);
    }
    return copy;
}

static int make_environment(exec_launch *launch, workspace *space)
{
    size_t count = count_strings(launch->environment);
    size_t name_size = strlen(launch->name) + 1;
    const char **environment = take(space, (count + 2) * sizeof *environment);
    char *handover = take(space, name_size + 64);
    if (!environment || !handover)
        return -E2BIG;
    for (size_t i = 0; i < count; i++)
        if (!(environment[i] = hidden(launch->environment[i], space)))
            return -E2BIG;
    char *end = append_number(stpcpy(handover, LAUNCH_HANDOVER), (unsigned)launch->program_fd);
    end = append_number(stpcpy(end, " "), (unsigned)launch->ledger_fd);
    memcpy(stpcpy(end, " "), launch->name, name_size);
    environment[count] = handover;
    environment[count + 1] = NULL;
    launch->environment = environment;
    return 0;
}

/* If wavemeter has been killed, its path may by now lead to a file of another process. */
static bool is_reachable(const ledger_header *ledger)
{
    struct stat file = {0};
    return !ledger->abandoned && KERNEL(SYS_stat, (long)ledger->path, (long)&file) == 0 &&
           file.st_dev == ledger->device && file.st_ino == ledger->inode;
}

static int open_ledger(exec_launch *launch, const ledger_header *ledger)
{
    if (is_reachable(ledger) && KERNEL(SYS_access, (long)ledger->translator, X_OK) == 0)
        launch->ledger_fd = (int)KERNEL(SYS_open, (long)ledger->path, O_RDWR);
    return launch->ledger_fd < 0
               ? obstructed(launch, "wavemeter is out of its reach (another user or a container)")
               : 0;
}

int launch_prepare(exec_launch *launch, const ledger_header *ledger, char *workspace_bytes)
{
    workspace space = {workspace_bytes, workspace_bytes + LAUNCH_WORKSPACE};
    launch->program_fd = -1;
    launch->ledger_fd = -1;
    int error = find_program(launch, &space);
    error = error ? error : open_ledger(launch, ledger);
    error = error ? error : make_environment(launch, &space);
    if (error)
        launch_cancel(launch);
    return error;
}

void launch_cancel(const exec_launch *launch)
{
    KERNEL(SYS_close, launch->program_fd);
    KERNEL(SYS_close, launch->ledger_fd);
}
