/* Threads, processes and regions. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <wavekern/region.h>

#include "scenario.h"

static void *flops_thread(void *count)
{
    do_flops((long)count);
    return NULL;
}

static void run_threads(void *(*body)(void *), long count, long unit)
{
    pthread_t ids[8];
    for (long i = 0; i < count; i++)
        EXPECT(pthread_create(&ids[i], NULL, body, (void *)((i + 1) * unit)) == 0);
    for (long i = 0; i < count; i++)
        pthread_join(ids[i], NULL);
}

static void threads(void)
{
    run_threads(flops_thread, 4, 1000000);
}

/* More than the ledger holds at once. */
static void many_threads(void)
{
    for (int i = 0; i < 4200; i++)
        run_threads(flops_thread, 1, 10);
}

static void await(pid_t child)
{
    int status;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

static void forks(void)
{
    do_flops(1);
    const pid_t child = fork();
    do_flops(child ? 20 : 300);
    if (child == 0)
        _exit(0);
    await(child);
}

static void leaf(void)
{
    do_flops(1000);
}

static void execs(void)
{
    char *const words[] = {arguments[0], "leaf", NULL};
    pid_t child;
    EXPECT(posix_spawn(&child, "/nonexistent", NULL, NULL, words, environ) == ENOENT);
    EXPECT(posix_spawn(&child, words[0], NULL, NULL, words, environ) == 0);
    await(child);
    if ((child = fork()) == 0)
        _exit(fexecve(open(words[0], O_RDONLY | O_CLOEXEC), words, (char *[]){NULL}));
    await(child);
    EXPECT(execv("/", words) == -1 && errno == EACCES);
    do_flops(7);
    execv("/proc/self/exe", words);
    exit(1);
}

static void *outlive_main(void *main_thread)
{
    pthread_join(*(pthread_t *)main_thread, NULL);
    do_flops(50);
    EXPECT(dlopen("libm.so.6", RTLD_NOW));
    exit(0);
}

static void main_exits_first(void)
{
    static pthread_t self, other;
    self = pthread_self();
    pthread_create(&other, NULL, outlive_main, &self);
    pthread_exit(NULL);
}

/* Two libraries in turn, most likely at one address, whose `work` differs. */
static void reloads(void)
{
    for (int round = 0; round < 6; round++) {
        void *library = dlopen(arguments[2 + round % 2], RTLD_NOW);
        EXPECT(library && ((int (*)(void))dlsym(library, "work"))() == 1 + round % 2);
        dlclose(library);
    }
}

static void identity(void)
{
    char text[4096] = "";
    EXPECT(readlink("/proc/self/exe", text, sizeof text - 1) > 0);
    puts(text);
    prctl(PR_GET_NAME, text);
    printf("%s %s %s\n", text, (char *)getauxval(AT_EXECFN), arguments[0]);
    for (char **variable = environ; *variable; variable++)
        puts(*variable);
    for (int fd = 0; fd < 64; fd++)
        printf("%d", fcntl(fd, F_GETFD));
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        sigaction(number, NULL, &action);
        printf(" %ld", (long)action.sa_handler);
    }
}

/* As Python's fork server does, it works on for a moment after the program has ended. */
static void leaves_a_helper(void)
{
    int alive[2];
    char byte;
    EXPECT(pipe(alive) == 0);
    if (fork() == 0) {
        close(alive[1]);
        EXPECT(read(alive[0], &byte, 1) == 0);
        usleep(50000);
        do_flops(50000000);
    }
}

static void leaves_a_daemon(void)
{
    int ready[2];
    char byte;
    EXPECT(pipe(ready) == 0);
    const pid_t child = fork();
    if (child == 0) {
        do_flops(5);
        closefrom(0);
        alarm(20);
        pause();
    }
    close(ready[1]);
    EXPECT(read(ready[0], &byte, 1) == 0);
    printf("%d\n", child);
}

static pthread_barrier_t all_inside;

static void *marked_thread(void *count)
{
    do_flops(1);
    wk_region_begin("own");
    pthread_barrier_wait(&all_inside);
    do_flops((long)count);
    wk_region_end("own");
    do_flops(1);
    return NULL;
}

static void regions(void)
{
    do_flops(9000000);
    for (int i = 0; i < 3; i++) {
        wk_region_begin("outer");
        do_flops(100);
        wk_region_begin("inner");
        wk_region_begin("inner");
        do_flops(1);
        wk_region_end("inner");
        wk_region_end("inner");
        wk_region_end("outer");
        do_flops(5000);
    }
    pthread_barrier_init(&all_inside, NULL, 3);
    wk_region_begin("workers");
    run_threads(marked_thread, 3, 1000);
    wk_region_end("workers");
    wk_region_begin("forking");
    forks();
    wk_region_end("forking");
    wk_region_begin("<b>open & \"ended\"\033");
    do_flops(42);
}

static void ends_without_beginning(void)
{
    wk_region_end("stray");
}

static void long_region_names(void)
{
    char name[65] = "";
    wk_region_begin(memset(name, 'a', 63));
    wk_region_begin(memset(name, 'b', 64));
}

MAIN(SCENARIO(threads), SCENARIO(many_threads), SCENARIO(forks), SCENARIO(leaf), SCENARIO(execs),
     SCENARIO(main_exits_first), SCENARIO(reloads), SCENARIO(identity), SCENARIO(leaves_a_daemon),
     SCENARIO(leaves_a_helper), SCENARIO(regions), SCENARIO(ends_without_beginning),
     SCENARIO(long_region_names))
