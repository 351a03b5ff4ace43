/* Signals must reach the program with its own registers, at its own addresses. */
#include <errno.h>
#include <execinfo.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

#include "scenario.h"

static volatile long handled;
static sigjmp_buf escape;

static void handle(int signal, void (*handler)(int, siginfo_t *, void *), int flags)
{
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | flags};
    EXPECT(sigaction(signal, &action, NULL) == 0);
}

static greg_t *registers_of(void *context)
{
    return ((ucontext_t *)context)->uc_mcontext.gregs;
}

static void every(long microseconds)
{
    setitimer(ITIMER_REAL, &(struct itimerval){{0, microseconds}, {0, microseconds}}, NULL);
}

/* One round does one FLOP and every kind of branch, with the carry and the registers that
 * translations borrow all live. */
void gauntlet(long rounds);
extern const char gauntlet_begin[], gauntlet_end[];
__asm__(".text\n"
        "gauntlet: mov $0x1111, %ecx; mov $0x2222, %r11d; mov $0x3333, %eax\n"
        "    lea 2f(%rip), %rdx; lea 3f(%rip), %rsi; xorps %xmm0, %xmm0; stc\n"
        "gauntlet_begin:\n"
        "1:  addsd %xmm0, %xmm0; call 2f; call *%rdx; jmp *%rsi\n"
        "2:  ret\n"
        "3:  dec %rdi; jmp 4f\n"
        "4:  jnz 1b\n"
        "gauntlet_end: ret\n");

static void inspect_gauntlet(int signal, siginfo_t *info, void *context)
{
    extern const char __executable_start[], etext[]; /* NOLINT(bugprone-reserved-identifier) */
    const greg_t *saved = registers_of(context);
    const char *pc = (const char *)saved[REG_RIP];
    EXPECT(info->si_signo == signal && pc >= __executable_start && pc < etext);
    if (pc >= gauntlet_begin && pc < gauntlet_end) {
        EXPECT(saved[REG_RCX] == 0x1111 && saved[REG_R11] == 0x2222 && saved[REG_RAX] == 0x3333);
        EXPECT(saved[REG_EFL] & 1 && !(saved[REG_EFL] & 0x100));
        handled++;
    }
}

static void inspect_while_in_gauntlet(int signal, siginfo_t *info, void *context)
{
    if (registers_of(context)[REG_R11] == 0x2222)
        inspect_gauntlet(signal, info, context);
}

/* Prints the FLOPs that it did. */
static void storm(void)
{
    long flops = 0;
    handle(SIGALRM, inspect_while_in_gauntlet, 0);
    every(500);
    for (; handled < 300; flops += 100000)
        gauntlet(100000);
    every(0);
    printf("%ld\n", flops);
}

static void note(int signal, siginfo_t *info, void *context)
{
    (void)signal, (void)info, (void)context;
    handled++;
    __asm__ volatile("xorps %%xmm1, %%xmm1" : : : "xmm1");
}

static char *guarded;
extern const char faulting_load[];

static void repair(int signal, siginfo_t *info, void *context)
{
    EXPECT(info->si_addr == guarded + 4096);
    EXPECT(handled || registers_of(context)[REG_RIP] == (greg_t)faulting_load);
    mprotect(guarded + 4096, 4096, PROT_READ | PROT_WRITE);
    note(signal, info, context);
}

static void repaired_faults(void)
{
    guarded = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    handle(SIGSEGV, repair, 0);
    mprotect(guarded + 4096, 4096, PROT_NONE);
    long kept = 0x4010000000000000; /* 4.0 */
    __asm__ volatile("movq %0, %%xmm1; addsd %%xmm1, %%xmm1\n"
                     "faulting_load: addsd (%1), %%xmm1; movq %%xmm1, %0"
                     : "+r"(kept)
                     : "r"(guarded + 4096)
                     : "xmm1", "memory");
    EXPECT(handled == 1 && kept == 0x4020000000000000);

    mprotect(guarded + 4096, 4096, PROT_NONE);
    char *to = guarded;
    long count = 8000;
    __asm__ volatile("rep stosb" : "+D"(to), "+c"(count) : "a"(7) : "memory");
    EXPECT(handled == 2 && count == 0 && guarded[7999] == 7 && guarded[8000] == 0);
}

static greg_t fault_pc, fault_r11;
static void *fault_address;

static void escape_from_fault(int signal, siginfo_t *info, void *context)
{
    fault_pc = registers_of(context)[REG_RIP];
    fault_r11 = registers_of(context)[REG_R11];
    fault_address = info->si_addr;
    siglongjmp(escape, signal);
}

#define EXPECT_FAULT(signal, code)                                                                 \
    do {                                                                                           \
        handle(signal, escape_from_fault, SA_ONSTACK);                                             \
        if (sigsetjmp(escape, 1) != (signal)) {                                                    \
            __asm__ volatile(code : : : "rax", "rdx", "r11", "xmm0", "memory");                    \
            EXPECT(!"a fault");                                                                    \
        }                                                                                          \
    } while (0)

static void escaped_faults(void)
{
    static char stack[1 << 16];
    extern const char undefined[], division[], breakpoint[], bad_call[], invalid[];
    EXPECT(sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL) == 0);
    EXPECT_FAULT(SIGILL, "addsd %%xmm0, %%xmm0\nundefined: ud2\naddsd %%xmm0, %%xmm0");
    EXPECT(fault_pc == (greg_t)undefined && fault_address == undefined);
    EXPECT_FAULT(SIGILL, "invalid: .byte 0x06");
    EXPECT(fault_pc == (greg_t)invalid);
    EXPECT_FAULT(SIGFPE, "xor %%eax, %%eax\ndivision: div %%eax");
    EXPECT(fault_pc == (greg_t)division);
    EXPECT_FAULT(SIGTRAP, "int3\nbreakpoint:");
    EXPECT(fault_pc == (greg_t)breakpoint);
    EXPECT_FAULT(SIGSEGV, "mov $16, %%r11d\nbad_call: call *(%%r11)");
    EXPECT(fault_pc == (greg_t)bad_call && fault_r11 == 16);
    EXPECT_FAULT(SIGSEGV, "mov $32, %%eax\ncall *%%rax");
    EXPECT(fault_pc == 32 && fault_address == (void *)32);
    EXPECT_FAULT(SIGSEGV, "mov $5, %%r11d\nlea 1f(%%rip), %%rax\n1: call *%%rax"); /* overflows */
    EXPECT(fault_r11 == 5);
}

static int pipe_ends[2];

static void feed_pipe(int signal, siginfo_t *info, void *context)
{
    note(signal, info, context);
    EXPECT(write(pipe_ends[1], "x", 1) == 1);
}

static void check_mask(int signal, siginfo_t *info, void *context)
{
    sigset_t now;
    sigprocmask(SIG_SETMASK, NULL, &now);
    EXPECT(sigismember(&now, signal) && !sigismember(&now, SIGUSR2) && sigismember(&now, SIGHUP));
    note(signal, info, context);
}

static void waits(void)
{
    char byte;
    sigset_t mask;
    EXPECT(pipe(pipe_ends) == 0);
    handle(SIGALRM, note, 0);
    every(5000);
    EXPECT(read(pipe_ends[0], &byte, 1) == -1 && errno == EINTR);
    handle(SIGALRM, feed_pipe, SA_RESTART);
    EXPECT(read(pipe_ends[0], &byte, 1) == 1);
    every(0);

    sigfillset(&mask);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    handle(SIGUSR1, check_mask, SA_RESETHAND);
    raise(SIGUSR1);
    sigemptyset(&mask);
    sigaddset(&mask, SIGHUP);
    handled = 0;
    EXPECT(sigsuspend(&mask) == -1 && handled == 1);
    sigprocmask(SIG_SETMASK, NULL, &mask);
    EXPECT(sigismember(&mask, SIGUSR2) && signal(SIGUSR1, SIG_IGN) == SIG_DFL);
}

static void take_in_order(int signal, siginfo_t *info, void *context)
{
    EXPECT(info->si_value.sival_int == handled);
    note(signal, info, context);
}

static void queued(void)
{
    sigset_t all, none;
    sigfillset(&all);
    handle(SIGRTMIN, take_in_order, 0);
    sigprocmask(SIG_SETMASK, &all, &none);
    for (int i = 0; i < 20; i++)
        sigqueue(getpid(), SIGRTMIN, (union sigval){.sival_int = i});
    sigprocmask(SIG_SETMASK, &none, NULL);
    EXPECT(handled == 20);
}

static void clean_up(void *unused)
{
    (void)unused;
    do_flops(30);
}

static void *spin(void *unused)
{
    pthread_cleanup_push(clean_up, unused);
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
    for (;;)
        handled = 1;
    pthread_cleanup_pop(0);
}

static void cancels(void)
{
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, spin, NULL);
    while (!handled)
        usleep(100);
    pthread_cancel(thread);
    EXPECT(pthread_join(thread, &result) == 0 && result == PTHREAD_CANCELED);
}

static void print_depth(int signal, siginfo_t *info, void *context)
{
    void *frames[32];
    note(signal, info, context);
    printf("%d\n", backtrace(frames, 32));
}

static void unwinds(void)
{
    handle(SIGUSR1, print_depth, 0);
    raise(SIGUSR1);
}

static void crashes(void)
{
    do_flops(100);
    __asm__ volatile("addsd %%xmm0, %%xmm0; addsd 0, %%xmm0; addsd %%xmm0, %%xmm0" : : : "xmm0");
}

static void is_killed(void)
{
    do_flops(100);
    raise(atoi(arguments[2]));
}

static void waits_for_the_end(void)
{
    do_flops(100);
    EXPECT(write(STDOUT_FILENO, "\n", 1) == 1);
    sleep(60);
}

MAIN(SCENARIO(storm), SCENARIO(repaired_faults), SCENARIO(escaped_faults), SCENARIO(waits),
     SCENARIO(queued), SCENARIO(cancels), SCENARIO(unwinds), SCENARIO(crashes), SCENARIO(is_killed),
     SCENARIO(waits_for_the_end))
