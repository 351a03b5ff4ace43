/* A library that does COUNT FLOPs in `work`, and 100 as it loads. */
__attribute__((constructor)) static void load(void)
{
    __asm__ volatile(".rept 100; addsd %%xmm0, %%xmm0; .endr" : : : "xmm0");
}

#ifndef COUNT
#define COUNT 1
#endif

int work(void);
int work(void)
{
    __asm__ volatile(".rept %c0; addsd %%xmm0, %%xmm0; .endr" : : "i"(COUNT) : "xmm0");
    return COUNT;
}
