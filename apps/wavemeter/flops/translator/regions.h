/* What the markers of wavekern/region.h do. */
#ifndef TRANSLATOR_REGIONS_H
#define TRANSLATOR_REGIONS_H

#include "threads.h"

/* `name` is the address of the region's name in the program. */
void begin_region(guest_thread *self, uint64_t name);
void end_region(guest_thread *self, uint64_t name);

/* These two need the lock. A new thread counts towards the regions that are open, and a forked
 * child goes on in those that its parent thread was in. */
void join_open_regions(guest_thread *fresh);
void inherit_regions(const guest_thread *parent, ledger_book *child_book, ledger_bank *child_bank);

#endif
