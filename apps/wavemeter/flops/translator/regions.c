#include "regions.h"

#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "runtime.h"

enum { CHUNK = 128 }; /* counters compared at a time */

static uint64_t now(void)
{
    struct timespec time = {0};
    KERNEL(SYS_clock_gettime, CLOCK_MONOTONIC, (long)&time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static void add_new_ticks(guest_thread *thread, uint32_t counter, uint32_t count)
{
    uint64_t ticks = thread->bank->counters[counter] - thread->ticks_seen[counter];
    if (!ticks)
        return;
    thread->ticks_seen[counter] += ticks;
    const tick_charge *charges = process_book->charges;
    for (uint32_t i = counter; i < count && i - charges[i].sharing == counter; i++)
        tally_charge(&thread->total, &charges[i], ticks);
}

static void update_total(guest_thread *thread)
{
    const uint64_t *counters = thread->bank->counters;
    uint32_t count = process_book->charge_count;
    if (!thread->ticks_seen)
        thread->ticks_seen = reserve(sizeof thread->bank->counters, PROT_READ | PROT_WRITE);
    for (uint32_t first = 0; first < count; first += CHUNK) {
        if (memcmp(counters + first, thread->ticks_seen + first, CHUNK * sizeof *counters) != 0)
            for (uint32_t i = first; i < first + CHUNK && i < count; i++)
                add_new_ticks(thread, i, count);
    }
}

static void set_counting(guest_thread *thread, uint32_t region, bool counting)
{
    bank_region *share = &thread->bank->regions[region];
    if (share->counting != counting) {
        update_total(thread);
        tally_add(&share->work, &thread->total, counting ? -1 : 1);
        share->counting = counting;
    }
}

static void set_followers_counting(uint32_t region, bool counting)
{
    for (guest_thread *other = all_threads; other; other = other->next)
        if (other->running && !other->bank->regions[region].marks)
            set_counting(other, region, counting);
}

/* Misplaced markers tend to sit in loops, so only the first is reported. */
static void complain(const char *name, const char *reason)
{
    static bool complained;
    if (!complained)
        report_problem(name, "is a region that was not fully counted", reason);
    complained = true;
}

/* Returns the region's number, or -1. */
static int find_region(uint64_t name_address)
{
    char name[LEDGER_REGION_NAME + 1]; /* one more, to notice a name that is too long */
    ledger_book *book = process_book;
    if (!copy_string(name, name_address, sizeof name)) {
        complain("(no name)", "its marker was not given a string");
        return -1;
    }
    const bool is_cut = strlen(name) == LEDGER_REGION_NAME;
    name[LEDGER_REGION_NAME - 1] = '\0';
    for (uint32_t i = 0; i < book->region_count; i++)
        if (strcmp(book->regions[i].name, name) == 0)
            return (int)i;
    if (book->region_count == LEDGER_REGIONS) {
        complain(name, "a process can have 1024 regions");
        return -1;
    }
    if (is_cut) {
        report_problem(name, "is the start of a longer region name",
                       "names that agree in their first 63 bytes add up");
    }
    memcpy(book->regions[book->region_count].name, name, strlen(name) + 1);
    return (int)book->region_count++;
}

static void enter(guest_thread *self, uint32_t number)
{
    book_region *region = &process_book->regions[number];
    bank_region *share = &self->bank->regions[number];
    if (!share->marks) /* what it gathered as a follower was not inside its own markers */
        *share = (bank_region){.marks = true};
    region->calls++;
    if (share->depth++ > 0)
        return;
    set_counting(self, number, true);
    if (region->threads_inside++ == 0) {
        set_followers_counting(number, true);
        region->nanoseconds -= now();
    }
}

static void leave(guest_thread *self, uint32_t number)
{
    book_region *region = &process_book->regions[number];
    bank_region *share = &self->bank->regions[number];
    if (share->depth == 0) {
        complain(region->name, "a thread ended it without having begun it");
        return;
    }
    if (--share->depth > 0)
        return;
    if (--region->threads_inside == 0) {
        region->nanoseconds += now();
        set_followers_counting(number, false);
    }
    set_counting(self, number, false);
}

static void mark(guest_thread *self, uint64_t name, void (*action)(guest_thread *, uint32_t))
{
    lock();
    int number = find_region(name);
    if (number >= 0)
        action(self, (uint32_t)number);
    unlock();
}

void begin_region(guest_thread *self, uint64_t name)
{
    mark(self, name, enter);
}

void end_region(guest_thread *self, uint64_t name)
{
    mark(self, name, leave);
}

void join_open_regions(guest_thread *fresh)
{
    for (uint32_t i = 0; i < process_book->region_count; i++)
        fresh->bank->regions[i].counting = process_book->regions[i].threads_inside > 0;
}

void inherit_regions(const guest_thread *parent, ledger_book *child_book, ledger_bank *child_bank)
{
    for (uint32_t i = 0; i < child_book->region_count; i++) {
        uint32_t depth = parent->bank->regions[i].depth;
        book_region *region = &child_book->regions[i];
        child_bank->regions[i] = (bank_region){.counting = depth, .marks = depth, .depth = depth};
        region->calls = 0;
        region->threads_inside = depth > 0;
        region->nanoseconds = depth ? -now() : 0;
    }
}
