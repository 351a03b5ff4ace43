/* The shared memory in which translated processes count and from which wavemeter collects.
 *
 * It is one sparse file: a header, then a book for each running program, then a bank for each
 * thread. Counts are in it from the moment they are made, so they outlive any kind of death. */
#ifndef WAVEMETER_FLOPS_LEDGER_H
#define WAVEMETER_FLOPS_LEDGER_H

#include <limits.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "tally.h"

enum {
    LEDGER_PAGE = 4096,
    LEDGER_BOOKS = 1024,
    LEDGER_BANKS_PER_BOOK = 4,
    LEDGER_BANKS = LEDGER_BOOKS * LEDGER_BANKS_PER_BOOK,
    LEDGER_CHARGES = 1 << 22,
    LEDGER_MODULES = 1 << 13,
    LEDGER_MODULE_TEXT = 1 << 21,
    LEDGER_REGIONS = 1024,
    LEDGER_REGION_NAME = 64,
    LEDGER_PROBLEMS = 16,
    LEDGER_PROBLEM_TEXT = 512,
    LEDGER_RETURNS = 1 << 16,
};

/* A process claims a free entry and opens it when it is filled in. A thread closes its bank when
 * it exits. The collector frees closed banks, and the books and banks of programs that are gone. */
typedef enum { ENTRY_FREE, ENTRY_CLAIMED, ENTRY_OPEN, ENTRY_CLOSED } entry_state;

typedef struct {
    atomic_uint state;
    int32_t id;        /* of the process or thread */
    uint32_t sequence; /* books: a later book with the same id follows an exec */
    uint32_t book;     /* banks: the book that explains the counters */
    bool foreign;      /* books: `id` is from another PID namespace */
} ledger_entry;

typedef struct {
    uint32_t book_capacity;
    uint32_t bank_capacity;
    uint64_t pid_namespace; /* the collector's */
    atomic_uint sequence;
    atomic_uint books_used; /* entries beyond these have never been claimed */
    atomic_uint banks_used;
    atomic_bool abandoned;     /* the collector has made its report */
    atomic_uint problem_slots; /* taken so far */
    atomic_uint problem_count; /* reasons why the counts are incomplete */
    uint64_t device, inode;    /* of this file */
    char path[64];             /* by which to open it */
    char translator[PATH_MAX];
    ledger_entry books[LEDGER_BOOKS];
    ledger_entry banks[LEDGER_BANKS];
    alignas(LEDGER_PAGE) char problems[LEDGER_PROBLEMS][LEDGER_PROBLEM_TEXT];
} ledger_header;

typedef struct {
    char name[LEDGER_REGION_NAME];
    uint64_t calls;
    uint64_t nanoseconds; /* while open, less the time at which it opened */
    uint32_t threads_inside;
} book_region;

typedef struct {
    atomic_uint charge_count;
    uint32_t module_count; /* module 0 is the program */
    uint32_t module_text_size;
    uint32_t region_count;
    uint32_t module_names[LEDGER_MODULES]; /* offsets into module_text */
    char module_text[LEDGER_MODULE_TEXT];
    book_region regions[LEDGER_REGIONS];
    alignas(LEDGER_PAGE) tick_charge charges[LEDGER_CHARGES];
} ledger_book;

typedef struct {
    tally work; /* while counting, less the thread's total when it began to */
    bool counting;
    bool marks;     /* the thread has markers of its own for this region */
    uint32_t depth; /* of those markers */
} bank_region;

/* Translated code addresses its thread's bank through GS. */
typedef struct {
    /* The translator's scratch space. */
    uint64_t lent[2]; /* the program's r10 and r11 */
    uint64_t saved_other;
    uint64_t saved_rsp;
    void *thread;
    uint32_t exit;

    bank_region regions[LEDGER_REGIONS];
    alignas(
        LEDGER_PAGE) uint32_t returns[LEDGER_RETURNS]; /* by the low bits of the stack pointer */
    uint64_t counters[LEDGER_CHARGES];                 /* counter i ticks for charge i */
} ledger_bank;

static inline size_t ledger_book_offset(uint32_t index)
{
    return sizeof(ledger_header) + index * sizeof(ledger_book);
}

static inline size_t ledger_bank_offset(const ledger_header *ledger, uint32_t index)
{
    return ledger_book_offset(ledger->book_capacity) + index * sizeof(ledger_bank);
}

static inline ledger_book *book_at(ledger_header *ledger, uint32_t index)
{
    return (ledger_book *)((char *)ledger + ledger_book_offset(index));
}

static inline ledger_bank *bank_at(ledger_header *ledger, uint32_t index)
{
    return (ledger_bank *)((char *)ledger + ledger_bank_offset(ledger, index));
}

static inline const char *book_module_name(const ledger_book *book, uint32_t module)
{
    return book->module_text + book->module_names[module];
}

#endif
