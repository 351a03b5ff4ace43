/* Counts a program's marked region by single-stepping it, from the first SIGURG that it raises.
 * It reads opcodes itself, and so shares neither code nor a decoder with the translator.
 * Prints: instructions, f32 FLOPs, f64 FLOPs, x87 FLOPs, fused FLOPs, masked FLOPs. */
#include <cpuid.h>
#include <elf.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NO_PREFIX, PREFIX_66, PREFIX_F3, PREFIX_F2 };
enum { ONE_BYTE, MAP_0F, MAP_0F38, MAP_0F3A };

typedef struct {
    int map, prefix, opcode, modrm, mask, bits;
    bool wide;
} encoding;

typedef struct {
    int per_lane;
    bool is_double, is_scalar;
} arithmetic;

static long instructions, f32, f64, x87, fused, masked;

static encoding parse(const uint8_t *p)
{
    encoding e = {.bits = 128};
    for (; *p && strchr("\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3", *p); p++)
        if (*p == 0xf2 || *p == 0xf3 || (*p == 0x66 && !e.prefix))
            e.prefix = *p == 0x66 ? PREFIX_66 : *p == 0xf3 ? PREFIX_F3 : PREFIX_F2;
    p += (*p & 0xf0) == 0x40;
    if (*p == 0xc5) {
        e = (encoding){MAP_0F, p[1] & 3, p[2], p[3], 0, 128 << (p[1] >> 2 & 1), false};
    } else if (*p == 0xc4) {
        e = (encoding){p[1] & 31, p[2] & 3, p[3], p[4], 0, 128 << (p[2] >> 2 & 1), p[2] >> 7};
    } else if (*p == 0x62) {
        const bool rounds = p[3] & 0x10 && p[5] >= 0xc0; /* the length bits then hold the mode */
        const int bits = rounds ? 512 : 128 << (p[3] >> 5 & 3);
        e = (encoding){p[1] & 7, p[2] & 3, p[4], p[5], p[3] & 7, bits, p[2] >> 7};
    } else {
        e.map = *p != 0x0f ? ONE_BYTE : p[1] == 0x38 ? MAP_0F38 : p[1] == 0x3a ? MAP_0F3A : MAP_0F;
        p += e.map > MAP_0F ? 2 : e.map;
        e.opcode = p[0];
        e.modrm = p[1];
    }
    return e;
}

static bool is_among(int opcode, const char *opcodes)
{
    return opcode && strchr(opcodes, opcode);
}

static arithmetic vector_arithmetic(encoding e)
{
    const int low = e.opcode & 15;
    if (e.map == MAP_0F && is_among(e.opcode, "\x51\x52\x53\x58\x59\x5c\x5d\x5e\x5f"))
        return (arithmetic){1, e.prefix == PREFIX_66 || e.prefix == PREFIX_F2,
                            e.prefix >= PREFIX_F3};
    if (e.map == MAP_0F && is_among(e.opcode, "\x7c\x7d\xd0")) /* horizontal and alternating sums */
        return (arithmetic){1, e.prefix == PREFIX_66, false};
    if (e.map == MAP_0F38 && e.opcode >= 0x96 && e.opcode <= 0xbf && low >= 6) /* fused */
        return (arithmetic){2, e.wide, low >= 9 && low & 1};
    if (e.map == MAP_0F38 && e.opcode >= 0x4c && e.opcode <= 0x4f) /* 14-bit estimates */
        return (arithmetic){1, e.wide, low & 1};
    if (e.map == MAP_0F3A && is_among(e.opcode, "\x40\x41")) /* dot products */
        return (arithmetic){2, low & 1, false};
    if (e.map == MAP_0F3A && is_among(e.opcode, "\x50\x51")) /* range */
        return (arithmetic){1, e.wide, low & 1};
    return (arithmetic){0};
}

static bool is_x87_arithmetic(encoding e)
{
    const bool compares = (e.modrm >> 4 & 3) == 1;
    if (e.map != ONE_BYTE)
        return false;
    if (e.opcode == 0xd9)
        return e.modrm == 0xfa; /* fsqrt */
    return !compares &&
           (is_among(e.opcode, "\xd8\xdc\xde") || (e.opcode == 0xda && e.modrm < 0xc0));
}

static uint64_t mask_register(pid_t pid, int number)
{
    static uint64_t state[2048];
    unsigned offset, unused;
    __cpuid_count(0xd, 5, unused, offset, unused, unused);
    ptrace(PTRACE_GETREGSET, pid, NT_X86_XSTATE, &(struct iovec){state, sizeof state});
    return state[offset / 8 + number];
}

static void count(pid_t pid, const uint8_t *code)
{
    const encoding e = parse(code);
    const arithmetic a = vector_arithmetic(e);
    const int lanes = a.is_scalar ? 1 : e.bits / (a.is_double ? 64 : 32);
    instructions++;
    x87 += is_x87_arithmetic(e);
    *(a.is_double ? &f64 : &f32) += a.per_lane * lanes;
    fused += a.per_lane == 2 ? 2 * lanes : 0;
    if (a.per_lane && e.mask)
        masked +=
            a.per_lane * __builtin_popcountll(~mask_register(pid, e.mask) & ((1U << lanes) - 1));
}

static void step_through_region(pid_t pid)
{
    struct user_regs_struct registers;
    bool inside = false;
    int status = 0;
    for (uint64_t last = 0; ptrace(PTRACE_GETREGS, pid, 0, &registers) == 0; last = registers.rip) {
        const long words[2] = {ptrace(PTRACE_PEEKTEXT, pid, registers.rip, 0),
                               ptrace(PTRACE_PEEKTEXT, pid, registers.rip + 8, 0)};
        uint8_t code[2 * sizeof words] = {0};
        memcpy(code, words, sizeof words);
        if (inside && registers.rip != last) /* a rep instruction stops after each repetition */
            count(pid, code);
        if (memcmp(code, "\x0f\x1f\x80\x01\x0e\x4b\x57", 7) == 0)
            return;
        inside |= memcmp(code, "\x0f\x1f\x80\x01\x0b\x4b\x57", 7) == 0;
        ptrace(PTRACE_SINGLESTEP, pid, 0, 0);
        waitpid(pid, &status, 0);
    }
}

int main(int argc, char **argv)
{
    (void)argc;
    const pid_t pid = fork();
    if (pid == 0) {
        if (ptrace(PTRACE_TRACEME, 0, 0, 0) == 0)
            execv(argv[1], argv + 1);
        _exit(1);
    }
    int status;
    while (waitpid(pid, &status, 0) == pid && WIFSTOPPED(status) && WSTOPSIG(status) != SIGURG)
        ptrace(PTRACE_CONT, pid, 0, 0);
    if (!WIFSTOPPED(status))
        return 77;
    step_through_region(pid);
    kill(pid, SIGKILL);
    printf("%ld %ld %ld %ld %ld %ld\n", instructions, f32, f64, x87, fused, masked);
    return 0;
}
