// The code cache, and the short sequences of machine code that translations are made of.
// All but in_translated_code need the lock. Only those that say so change the flags.
#ifndef TRANSLATOR_EMIT_H
#define TRANSLATOR_EMIT_H

#include "threads.h"
#include "traces.h"

#include <string.h>

enum { OPCODE_CALL = 0xe8, OPCODE_JUMP = 0xe9, SAVE_LENGTH = 9 };

// Where the next byte goes.
extern uint8_t *cursor;

// By the low 16 bits of a target: its indirect entry, or that of another target, or find_target.
extern uint8_t **indirect_targets;

void cache_start(void);
bool in_translated_code(uint64_t address);

// Makes sure of room for one more trace.
void ensure_room(void);

static inline void emit_bytes(const void *bytes, size_t size)
{
    memcpy(cursor, bytes, size);
    cursor += size;
}

#define EMIT(...) emit_bytes((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

static inline void emit_32(uint64_t value)
{
    emit_bytes(&value, 4);
}

static inline bool fits_32(uint64_t value)
{
    return (int64_t)value == (int32_t)value;
}

// Where a register's value waits in the bank. rcx and r11 have a place each; the rest share one.
uint64_t *saved_register(ledger_bank *bank, unsigned number);
void emit_save(unsigned number);
void emit_restore(unsigned number);
void emit_constant(unsigned number, uint64_t value);

// The flags go to ax, and rax to the bank.
void emit_save_flags(void);
void emit_restore_flags(void);

// An instruction with a register and a 64-bit counter as its operands.
void emit_with_counter(uint8_t opcode, unsigned number, uint32_t counter);

// Adds one to a counter. The first form changes no flag in `live_flags` and no register; the
// second may also change rcx.
void emit_tick(uint32_t counter, unsigned live_flags);
void emit_tick_with_rcx(uint32_t counter, unsigned live_flags);

// Follows a call instruction: files the address that it pushed among the bank's returns, and puts
// the program's own return address in its place. Changes rcx.
void emit_return_address(uint64_t address);

// With rcx and r11 saved: these two go to the translation of the address in r11...
void emit_indirect_jump(void);
void emit_return(void);
// ...and this one checks that r11 is `guest` and restores both. Returns its address.
uint8_t *emit_target_check(uint64_t guest);
// Makes a check fail from now on.
void disable_target_check(uint8_t *check);

void emit_jump(const uint8_t *to);

// A jump, call or conditional branch whose displacement can be changed while other threads run
// it. It leads to the exit's stub. Returns the exit's number.
uint32_t emit_exit(const uint8_t *opcode, size_t opcode_size, trace_exit exit);

// The code that enters the translator with this exit's number.
const uint8_t *exit_stub(uint32_t number);
void redirect(uint8_t *site, const uint8_t *to);

#endif
