/* Crashes in the way that its argument names. Each guilty line ends with that name in a comment,
 * and the program first prints the address that it is about to use. */
#include <dlfcn.h>
#include <fenv.h>
#include <immintrin.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define CASE(name)                                                                                 \
    __attribute__((noinline, used, visibility("default"))) void fault_##name(void);                \
    void fault_##name(void)
#define KEEP(vector) __asm__ volatile("" : : "x"(vector))

enum { PAGE = 4096 };
static _Alignas(64) float floats[64];
static volatile int zero;

/* The compiler knows nothing of the result. */
static void *announce(const void *address)
{
    printf("%#lx\n", (unsigned long)address);
    fflush(stdout);
    __asm__("" : "+r"(address));
    return (void *)address;
}

/* One page, with nothing usable for a megabyte on either side. */
static char *lone_page(void)
{
    char *reserve = mmap(NULL, 513 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(reserve + 256 * PAGE, PAGE, PROT_READ | PROT_WRITE);
    return reserve + 256 * PAGE;
}

/* clang-format off */
__attribute__((target("avx512f"))) CASE(load512)
{
    KEEP(_mm512_load_ps(announce(floats + 2))); /* load512 */
}

__attribute__((target("avx"))) CASE(stream256)
{
    _mm256_stream_ps(announce(floats + 4), _mm256_setzero_ps()); /* stream256 */
}

CASE(legacy_add)
{
    __asm__ volatile("addps 4(%0, %1, 4), %%xmm0" : : "r"((char *)announce(floats + 5) - 12), "r"(2L) : "xmm0"); /* legacy_add */
}

CASE(overrun)
{
    KEEP(_mm_loadu_ps(announce(lone_page() + PAGE - 4))); /* overrun */
}

CASE(underrun)
{
    *(volatile float *)announce(lone_page() - 4) = 1; /* underrun */
}

CASE(far_stride)
{
    char *page = lone_page();
    announce(page + 100000);
    __asm__ volatile("movl 100000(%0), %%eax" : : "r"(page) : "eax"); /* far_stride */
}

CASE(file_end)
{
    FILE *file = tmpfile();
    fputc(1, file);
    fflush(file);
    char *mapped = mmap(NULL, 2 * PAGE, PROT_READ, MAP_SHARED, fileno(file), 0);
    zero = *(unsigned char *)announce(mapped + PAGE); /* file_end */
}

CASE(in_memset)
{
    memset(lone_page(), 1, (size_t)zero + PAGE + 8); /* in_memset */
    zero = 0;
}

CASE(null)
{
    *(volatile int *)announce((void *)8) = 1; /* null */
}

CASE(null_array)
{
    announce((void *)8000000);
    __asm__ volatile("movsd (%0, %1, 8), %%xmm0" : : "r"(0L), "r"(1000000L) : "xmm0"); /* null_array */
}

CASE(wild)
{
    zero = *(int *)announce((void *)0x123456789000); /* wild */
}

/* The kernel reports this just as it does a misaligned access, and the address is misaligned too. */
CASE(non_canonical)
{
    KEEP(_mm_load_ps(announce((void *)0xdeadbeefdeadbee8))); /* non_canonical */
}

CASE(null_call)
{
    ((void (*)(void))announce(NULL))(); /* null_call */
    zero = 0;
}

CASE(read_only)
{
    *(volatile char *)announce("a string literal") = 1; /* read_only */
}

__attribute__((noinline)) static int recurse(int depth) { volatile char room[256]; room[0] = 1; return zero ? 0 : recurse(depth + 1) + room[0]; } /* recursion */

CASE(recursion)
{
    zero = recurse(0);
}

/* No CPU has both AMD's XOP and the Xeon Phi's exponentials. */
CASE(missing)
{
    __asm__ volatile("vfrczps %xmm0, %xmm0; vexp2pd %zmm0, %zmm0"); /* missing */
}

CASE(trap)
{
    __builtin_trap(); /* trap */
}

CASE(breakpoint)
{
    __asm__ volatile("int3"); /* breakpoint */
}

CASE(division)
{
    zero = 7 / zero; /* division */
}

CASE(float_trap)
{
    feenableexcept(FE_DIVBYZERO);
    floats[0] = 1 / *(volatile float *)floats; /* float_trap */
}

CASE(aborts)
{
    abort(); /* aborts */
}
/* clang-format on */

static void *in_thread(void *unused)
{
    fault_null();
    return unused;
}

CASE(thread)
{
    pthread_t thread;
    pthread_create(&thread, NULL, in_thread, NULL);
    pthread_join(thread, NULL);
}

static void abort_in_handler(int number)
{
    (void)number;
    abort();
}

CASE(handler_aborts)
{
    signal(SIGSEGV, abort_in_handler);
    fault_null();
}

static sigjmp_buf recovery;

static void recover(int number)
{
    siglongjmp(recovery, number);
}

CASE(recovers)
{
    signal(SIGSEGV, recover);
    if (!sigsetjmp(recovery, 1))
        fault_null();
}

CASE(recovers_and_fails)
{
    fault_recovers();
    _exit(2);
}

int main(int argc, char **argv)
{
    char name[64];
    snprintf(name, sizeof name, "fault_%s", argv[argc - 1]);
    ((void (*)(void))dlsym(RTLD_DEFAULT, name))();
    return 0;
}
