/* This process's side of the ledger. */
#ifndef TRANSLATOR_ACCOUNTS_H
#define TRANSLATOR_ACCOUNTS_H

#include "flops/ledger.h"

/* A book or a bank. Where the ledger is full it is private memory, and that is reported. */
typedef struct {
    void *memory;
    ledger_entry *entry;
} ledger_account;

extern ledger_header *shared_ledger;
extern ledger_book *process_book;

/* Maps the ledger and opens a book for the program in `program_fd`. */
void accounts_start(int ledger_fd, int program_fd);

const char *program_path(void);

/* Around a fork: the child's book is a copy of the parent's, made before the parent can end. */
ledger_account copy_book(void);
void open_book(ledger_account book);

ledger_account claim_bank(void);
void open_bank(ledger_account bank);
void close_bank(ledger_account closing);

/* Gives back a book or bank that was never opened. */
void discard_account(ledger_account unused);

/* These two need the lock. */
uint16_t module_named(const char *name);
uint32_t add_charge(const tick_charge *charge); /* returns its counter, never 0 */

/* Records why the counts are incomplete: "<subject> <what>: <reason>". Returns the record, or NULL
 * if nobody will read it. retract_problem takes it back. */
char *report_problem(const char *subject, const char *what, const char *reason);
void retract_problem(char *record);

#endif
