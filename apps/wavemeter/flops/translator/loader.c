#include "loader.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "flops/launch.h"
#include "runtime.h"

typedef struct {
    elf_file file;
    uint64_t bias; /* added to the file's addresses */
} loaded_image;

static uint64_t map(uint64_t address, uint64_t size, int protection, int flags, int fd,
                    uint64_t offset)
{
    long result = KERNEL(SYS_mmap, (long)address, (long)size, protection, flags | MAP_PRIVATE, fd,
                         (long)offset);
    if (kernel_failed(result))
        give_up("its segments cannot be mapped");
    return (uint64_t)result;
}

/* Reserves the addresses of all segments, and returns the bias. */
static uint64_t place(const elf_file *file)
{
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
    uint64_t alignment = PAGE;
    for (int i = 0; i < file->header.e_phnum; i++) {
        const Elf64_Phdr *segment = &file->segments[i];
        if (segment->p_type == PT_LOAD) {
            uint64_t end = segment->p_vaddr + segment->p_memsz;
            low = segment->p_vaddr < low ? page_down(segment->p_vaddr) : low;
            high = end > high ? end : high;
            alignment = segment->p_align > alignment ? segment->p_align : alignment;
        }
    }
    if (file->header.e_type == ET_EXEC) {
        map(low, high - low, PROT_NONE, MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
        return 0;
    }
    uint64_t start = map(0, high - low + alignment - PAGE, PROT_NONE, MAP_ANONYMOUS, -1, 0);
    return (start - low + alignment - 1) & ~(alignment - 1);
}

static void map_segment(int fd, const Elf64_Phdr *segment, uint64_t bias)
{
    int protection = (segment->p_flags & PF_R ? PROT_READ : 0) |
                     (segment->p_flags & PF_W ? PROT_WRITE : 0) |
                     (segment->p_flags & PF_X ? PROT_EXEC : 0);
    uint64_t start = page_down(bias + segment->p_vaddr);
    uint64_t file_end = bias + segment->p_vaddr + segment->p_filesz;
    uint64_t end = bias + segment->p_vaddr + segment->p_memsz;
    if (segment->p_filesz) {
        map(start, file_end - start, protection, MAP_FIXED, fd, page_down(segment->p_offset));
        start = page_up(file_end);
        if (end > file_end && protection & PROT_WRITE)
            memset((void *)file_end, 0, start - file_end);
    }
    if (end > start)
        map(start, end - start, protection, MAP_FIXED | MAP_ANONYMOUS, -1, 0);
}

static void load_image(int fd, loaded_image *image)
{
    if (!elf_read(fd, &image->file))
        give_up("it or its dynamic loader is not an x86-64 program");
    uint64_t size = (uint64_t)KERNEL(SYS_lseek, fd, 0, SEEK_END);
    image->bias = place(&image->file);
    for (int i = 0; i < image->file.header.e_phnum; i++) {
        const Elf64_Phdr *segment = &image->file.segments[i];
        if (segment->p_type != PT_LOAD)
            continue;
        if (segment->p_filesz && segment->p_offset + segment->p_filesz > size)
            give_up("its file is cut short");
        map_segment(fd, segment, image->bias);
    }
    KERNEL(SYS_close, fd);
}

static uint64_t program_headers_address(const loaded_image *image)
{
    uint64_t offset = image->file.header.e_phoff;
    for (int i = 0; i < image->file.header.e_phnum; i++) {
        const Elf64_Phdr *segment = &image->file.segments[i];
        if (segment->p_type == PT_LOAD && offset - segment->p_offset < segment->p_filesz)
            return image->bias + segment->p_vaddr + (offset - segment->p_offset);
    }
    return 0;
}

/* Nested functions in GNU C and Fortran run code on the stack. */
static void honour_stack_request(const elf_file *file, uint64_t on_stack)
{
    for (int i = 0; i < file->header.e_phnum; i++) {
        if (file->segments[i].p_type == PT_GNU_STACK && file->segments[i].p_flags & PF_X) {
            KERNEL(SYS_mprotect, (long)page_down(on_stack), PAGE,
                   PROT_READ | PROT_WRITE | PROT_EXEC | PROT_GROWSDOWN);
        }
    }
}

static void set_auxiliary(Elf64_auxv_t *entry, uint64_t type, uint64_t value)
{
    for (; entry->a_type != AT_NULL; entry++)
        if (entry->a_type == type)
            entry->a_un.a_val = value;
}

uint64_t load_program(int fd, const char *name, Elf64_auxv_t *auxiliary)
{
    loaded_image program;
    loaded_image interpreter = {0};
    load_image(fd, &program);
    bool dynamic = program.file.interpreter[0];
    if (dynamic)
        load_image((int)KERNEL(SYS_open, (long)program.file.interpreter, O_RDONLY), &interpreter);
    honour_stack_request(&program.file, (uint64_t)auxiliary);

    uint64_t entry = program.bias + program.file.header.e_entry;
    set_auxiliary(auxiliary, AT_PHDR, program_headers_address(&program));
    set_auxiliary(auxiliary, AT_PHNUM, program.file.header.e_phnum);
    set_auxiliary(auxiliary, AT_ENTRY, entry);
    set_auxiliary(auxiliary, AT_BASE, interpreter.bias);
    set_auxiliary(auxiliary, AT_EXECFN, (uint64_t)name);
    return dynamic ? interpreter.bias + interpreter.file.header.e_entry : entry;
}
