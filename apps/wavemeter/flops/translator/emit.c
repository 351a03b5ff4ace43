#include "emit.h"

#include "decode.h"
#include "runtime.h"

#include <sys/mman.h>

enum {
    CODE_SIZE = 512 << 20,
    TRACE_ROOM = 1 << 17,
    STUB_SIZE = 17,
    CACHE_SIZE = CODE_SIZE + MAX_EXITS * STUB_SIZE,
    CACHE_LINE = 64,
    INDIRECT_SLOTS = 1 << 16,
    OPCODE_STORE = 0x89,
    OPCODE_LOAD = 0x8b,
    OPCODE_JRCXZ = 0xe3,
};

uint8_t *cursor;
uint8_t **indirect_targets;

static uint8_t *cache;

// The translator's own code is too far from the cache for a direct jump.
static const uint8_t *to_translator;
static const uint8_t *to_find_target;
static const uint8_t *to_unpredicted_return;

static const uint8_t *emit_far_jump(void (*to)(void))
{
    const uint8_t *start = cursor;
    EMIT(0xff, 0x25, 0, 0, 0, 0); // jmp [rip]
    emit_bytes((const void *)&to, sizeof to);
    return start;
}

// Translated code names the table by a 32-bit address.
static void make_indirect_table(void)
{
    long size = INDIRECT_SLOTS * sizeof *indirect_targets;
    long flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE;
    long address = KERNEL(SYS_mmap, 0, size, PROT_READ | PROT_WRITE, flags | MAP_32BIT, -1);
    if (kernel_failed(address)) { // the program's static arrays fill the second gigabyte
        address = KERNEL(SYS_mmap, 1 << 20, size, PROT_READ | PROT_WRITE, flags, -1);
    }
    if (kernel_failed(address) || !fits_32((uint64_t)(address + size))) {
        give_up("there is no room in the lowest 2 GB of its address space");
    }
    indirect_targets = (uint8_t **)address;
    for (size_t i = 0; i < INDIRECT_SLOTS; i++) {
        indirect_targets[i] = (uint8_t *)to_find_target;
    }
}

void cache_start(void)
{
    cursor = cache = reserve(CACHE_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC);
    to_translator = emit_far_jump(enter_translator);
    to_unpredicted_return = cursor;
    EMIT(0x48, 0x8d, 0x64, 0x24, 8); // lea rsp, [rsp + 8]
    to_find_target = emit_far_jump(find_target);
    make_indirect_table();
}

bool in_translated_code(uint64_t address)
{
    return address - (uint64_t)cache < CACHE_SIZE ||
           (address >= (uint64_t)find_target && address < (uint64_t)find_target_end);
}

void ensure_room(void)
{
    if (cursor + TRACE_ROOM > cache + CODE_SIZE) {
        give_up("its translation has filled the code cache");
    }
}

// opcode register, gs:[offset]
static void emit_with_bank(uint8_t opcode, unsigned number, size_t offset)
{
    EMIT(0x65, (uint8_t)(0x48 | number >> 3 << 2), opcode, (uint8_t)((number & 7) << 3 | 4), 0x25);
    emit_32(offset);
}

static size_t save_offset(unsigned number)
{
    return number == RCX   ? offsetof(ledger_bank, saved_rcx)
           : number == R11 ? offsetof(ledger_bank, saved_r11)
                           : offsetof(ledger_bank, saved_other);
}

uint64_t *saved_register(ledger_bank *bank, unsigned number)
{
    return (uint64_t *)((char *)bank + save_offset(number));
}

void emit_save(unsigned number)
{
    emit_with_bank(OPCODE_STORE, number, save_offset(number));
}

void emit_restore(unsigned number)
{
    emit_with_bank(OPCODE_LOAD, number, save_offset(number));
}

void emit_constant(unsigned number, uint64_t value)
{
    EMIT((uint8_t)(0x48 | number >> 3), (uint8_t)(0xb8 | (number & 7)));
    emit_bytes(&value, sizeof value);
}

void emit_save_flags(void)
{
    emit_save(RAX);
    EMIT(0x9f, 0x0f, 0x90, 0xc0); // lahf; seto al
}

void emit_restore_flags(void)
{
    EMIT(0x04, 0x7f, 0x9e); // add al, 0x7f; sahf
    emit_restore(RAX);
}

void emit_with_counter(uint8_t opcode, unsigned number, uint32_t counter)
{
    emit_with_bank(opcode, number, offsetof(ledger_bank, counters) + counter * sizeof(uint64_t));
}

void emit_tick_with_rcx(uint32_t counter, unsigned live_flags)
{
    if (live_flags & ~(unsigned)CARRY_FLAG) {
        emit_with_counter(OPCODE_LOAD, RCX, counter);
        EMIT(0x48, 0x8d, 0x49, 1); // lea rcx, [rcx + 1]
        emit_with_counter(OPCODE_STORE, RCX, counter);
    } else {
        emit_with_counter(0xff, 0, counter); // inc, which leaves the carry alone
    }
}

void emit_tick(uint32_t counter, unsigned live_flags)
{
    bool needs_rcx = live_flags & ~(unsigned)CARRY_FLAG;
    if (needs_rcx) {
        emit_save(RCX);
    }
    emit_tick_with_rcx(counter, live_flags);
    if (needs_rcx) {
        emit_restore(RCX);
    }
}

void emit_return_address(uint64_t address)
{
    EMIT(0x0f, 0xb7, 0xcc);       // movzx ecx, sp
    EMIT(0x65, 0x8f, 0x04, 0xcd); // pop gs:[returns + 8 * rcx]
    emit_32(offsetof(ledger_bank, returns));
    if (fits_32(address)) {
        EMIT(0x68); // push address
        emit_32(address);
    } else {
        emit_constant(RCX, address);
        EMIT(0x51); // push rcx
    }
}

void emit_indirect_jump(void)
{
    EMIT(0x41, 0x0f, 0xb7, 0xcb); // movzx ecx, r11w
    EMIT(0xff, 0x24, 0xcd);       // jmp [indirect_targets + 8 * rcx]
    emit_32((uint64_t)indirect_targets);
}

// A real `ret` to the address that the matching call pushed is what the processor predicts.
void emit_return(void)
{
    EMIT(0x0f, 0xb7, 0xcc);             // movzx ecx, sp
    EMIT(0x65, 0x48, 0x8b, 0x0c, 0xcd); // mov rcx, gs:[returns + 8 * rcx]
    emit_32(offsetof(ledger_bank, returns));
    EMIT(OPCODE_JRCXZ, 5);
    EMIT(0x48, 0x89, 0x0c, 0x24, 0xc3); // mov [rsp], rcx; ret
    emit_jump(to_unpredicted_return);
}

uint8_t *emit_target_check(uint64_t guest)
{
    if (fits_32(-guest)) {
        EMIT(0x49, 0x8d, 0x8b); // lea rcx, [r11 - guest]
        emit_32(-guest);
    } else {
        emit_constant(RCX, -guest);
        EMIT(0x4a, 0x8d, 0x0c, 0x19); // lea rcx, [rcx + r11]
    }
    uint8_t *check = cursor;
    EMIT(OPCODE_JRCXZ, 5);
    emit_jump(to_find_target);
    emit_restore(RCX);
    emit_restore(R11);
    return check;
}

void disable_target_check(uint8_t *check)
{
    check[1] = 0;
}

void emit_jump(const uint8_t *to)
{
    EMIT(OPCODE_JUMP);
    emit_32((uint64_t)(to - (cursor + 4)));
}

const uint8_t *exit_stub(uint32_t number)
{
    return cache + CODE_SIZE + (size_t)number * STUB_SIZE;
}

static void write_stub(uint32_t number)
{
    uint8_t *resume = cursor;
    cursor = (uint8_t *)exit_stub(number);
    EMIT(0x65, 0xc7, 0x04, 0x25); // mov dword gs:[exit], number
    emit_32(offsetof(ledger_bank, exit));
    emit_32(number);
    emit_jump(to_translator);
    cursor = resume;
}

void redirect(uint8_t *site, const uint8_t *to)
{
    __asm__ volatile("movl %1, (%0)" : : "r"(site), "r"((int32_t)(to - (site + 4))) : "memory");
}

uint32_t emit_exit(const uint8_t *opcode, size_t opcode_size, trace_exit exit)
{
    // A store is seen whole by other threads only within one cache line.
    static const uint8_t nops[][3] = {{0}, {0x90}, {0x66, 0x90}, {0x0f, 0x1f, 0x00}};
    size_t left_in_line = -((uint64_t)cursor + opcode_size) % CACHE_LINE;
    if (left_in_line < 4) {
        emit_bytes(nops[left_in_line], left_in_line);
    }
    emit_bytes(opcode, opcode_size);
    exit.site = cursor;
    cursor += 4;
    uint32_t number = add_exit(exit);
    write_stub(number);
    redirect(exit.site, exit_stub(number));
    return number;
}
