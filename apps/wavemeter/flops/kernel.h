/* System calls without the C library. The translator runs on the program's threads, where errno
 * and the rest of our library's thread-local state do not exist. Failure is a negative errno. */
#ifndef WAVEMETER_FLOPS_KERNEL_H
#define WAVEMETER_FLOPS_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/syscall.h>

static inline long kernel_call(long number, const long arguments[6])
{
    register long r10 __asm__("r10") = arguments[3];
    register long r8 __asm__("r8") = arguments[4];
    register long r9 __asm__("r9") = arguments[5];
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(arguments[0]), "S"(arguments[1]), "d"(arguments[2]), "r"(r10), "r"(r8),
                       "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
}

#define KERNEL(number, ...) kernel_call(number, (const long[6]){__VA_ARGS__})

static inline bool kernel_failed(long result)
{
    return result < 0 && result > -4096;
}

/* Writes `value` in decimal, and returns the address of the closing NUL. */
static inline char *append_number(char *text, unsigned long value)
{
    size_t digits = 1;
    for (unsigned long rest = value; rest >= 10; rest /= 10)
        digits++;
    text[digits] = '\0';
    for (size_t i = digits; i-- > 0; value /= 10)
        text[i] = (char)('0' + value % 10);
    return text + digits;
}

#endif
