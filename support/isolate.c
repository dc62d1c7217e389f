/* Where the caller's stack is too small, the call is made on one of our own. It stays on the
 * caller's thread, so its locks and thread-local variables are as they were. */
#include "support/isolate.h"

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* Guard regions on both sides of our stack catch an overflow. They are so large that valgrind takes
 * the jump for a switch of stacks, and not for one huge frame. */
enum {
    ENOUGH_STACK = 1 << 20,
    SIZE = 8 << 20,
    GUARD_SIZE = 4 << 20,
    MAPPED_SIZE = SIZE + 2 * GUARD_SIZE
};

struct bounds {
    uintptr_t low, high;
};

static _Thread_local struct bounds current; /* zero until it is first needed */
static char *_Atomic cached_stack;

/* The frame pointer keeps the old stack's place, so debuggers and unwinders can follow it. */
__attribute__((visibility("hidden"))) void stack_switch(void *argument, void (*function)(void *),
                                                        uintptr_t top);
__asm__(".pushsection .text\n .balign 16\n .globl stack_switch\n .hidden stack_switch\n"
        ".type stack_switch, %function\n stack_switch:\n .cfi_startproc\n"
#if defined __x86_64__
        "push %rbp\n .cfi_def_cfa_offset 16\n .cfi_offset %rbp, -16\n"
        "mov %rsp, %rbp\n .cfi_def_cfa_register %rbp\n"
        "mov %rdx, %rsp\n call *%rsi\n"
        "leave\n .cfi_def_cfa %rsp, 8\n ret\n"
#elif defined __aarch64__
        "stp x29, x30, [sp, -16]!\n .cfi_def_cfa_offset 16\n .cfi_offset 29, -16\n"
        ".cfi_offset 30, -8\n mov x29, sp\n .cfi_def_cfa_register 29\n"
        "mov sp, x2\n blr x1\n"
        "mov sp, x29\n ldp x29, x30, [sp], 16\n .cfi_def_cfa 31, 0\n ret\n"
#else
#error "stack_switch needs this processor's instructions"
#endif
        ".cfi_endproc\n .size stack_switch, . - stack_switch\n .popsection");

/* For the main thread, pthread_getattr_np would read all of /proc/self/maps. */
static struct bounds bounds_of_thread(void)
{
    if (gettid() == getpid()) {
        struct rlimit limit;
        getrlimit(RLIMIT_STACK, &limit);
        uintptr_t top = getauxval(AT_EXECFN); /* the first thing that the kernel put there */
        return (struct bounds){top - (limit.rlim_cur < SIZE ? limit.rlim_cur : SIZE), top};
    }
    pthread_attr_t attributes;
    void *low = NULL;
    size_t size = 1;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &low, &size);
        pthread_attr_destroy(&attributes);
    }
    return (struct bounds){(uintptr_t)low, (uintptr_t)low + size};
}

static char *map_stack(void)
{
    char *mapping = mmap(NULL, MAPPED_SIZE, PROT_NONE,
                         MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    if (mprotect(mapping + GUARD_SIZE, SIZE, PROT_READ | PROT_WRITE) == 0)
        return mapping;
    munmap(mapping, MAPPED_SIZE);
    return NULL;
}

static void cache_stack(char *mapping)
{
    char *earlier = atomic_exchange(&cached_stack, mapping);
    if (earlier)
        munmap(earlier, MAPPED_SIZE);
}

/* A fiber's stack lies outside the bounds, and nothing says how large it is. */
static void call_with_enough_stack(void (*function)(void *), void *argument)
{
    if (!current.high)
        current = bounds_of_thread();
    struct bounds outer = current;
    uintptr_t here = (uintptr_t)__builtin_frame_address(0);
    char *mapping = here > outer.low + ENOUGH_STACK && here <= outer.high
                        ? NULL
                        : atomic_exchange(&cached_stack, NULL) ?: map_stack();
    if (!mapping) {
        function(argument);
        return;
    }
    current =
        (struct bounds){(uintptr_t)mapping + GUARD_SIZE, (uintptr_t)mapping + GUARD_SIZE + SIZE};
    stack_switch(argument, function, current.high);
    current = outer;
    cache_stack(mapping);
}

#ifdef __x86_64__
/* fegetenv is slow, so this saves only MXCSR and the x87 control word. We do no x87 arithmetic, and
 * the C library reads nothing else of that unit. */
static void call_with_default_floats(void (*function)(void *), void *argument)
{
    static const uint16_t default_control = 0x37f;
    uint16_t control;
    uint32_t status = __builtin_ia32_stmxcsr();
    __asm__ volatile("fnstcw %0" : "=m"(control));
    __builtin_ia32_ldmxcsr(0x1f80);
    if (control != default_control)
        __asm__ volatile("fldcw %0" : : "m"(default_control));
    call_with_enough_stack(function, argument);
    if (control != default_control)
        __asm__ volatile("fldcw %0" : : "m"(control));
    __builtin_ia32_ldmxcsr(status);
}
#else
static void call_with_default_floats(void (*function)(void *), void *argument)
{
    uint64_t control, status;
    __asm__ volatile("mrs %0, fpcr\n mrs %1, fpsr\n msr fpcr, xzr" : "=r"(control), "=r"(status));
    call_with_enough_stack(function, argument);
    __asm__ volatile("msr fpcr, %0\n msr fpsr, %1" : : "r"(control), "r"(status));
}
#endif

void isolate_call(void (*function)(void *), void *argument)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), callers = uselocale(plain);
    call_with_default_floats(function, argument);
    uselocale(callers);
    freelocale(plain);
}

/* Blocks all signals in the new thread except the synchronous ones, which it causes itself: for
 * example SIGPIPE, when it writes to a closed pipe. */
static bool start_thread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                         void *argument)
{
    static const int own[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGSYS, SIGPIPE, SIGXFSZ};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof own / sizeof *own; i++)
        sigdelset(&blocked, own[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool has_started = pthread_create(thread, attributes, run, argument) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return has_started;
}

bool isolate_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    return start_thread(thread, NULL, run, argument);
}

struct isolated_call {
    void (*function)(void *);
    void *argument;
};

static void *run_isolated(void *argument)
{
    const struct isolated_call *call = argument;
    current = (struct bounds){0, UINTPTR_MAX}; /* its stack has the size that was asked for */
    isolate_call(call->function, call->argument);
    return NULL;
}

bool isolate_call_on_stack(size_t size, void (*function)(void *), void *argument)
{
    struct isolated_call call = {function, argument};
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size);
    bool has_started = start_thread(&thread, &attributes, run_isolated, &call);
    pthread_attr_destroy(&attributes);
    if (has_started) {
        int was_cancellable; /* the thread uses our caller's memory until it ends */
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &was_cancellable);
        pthread_join(thread, NULL);
        pthread_setcancelstate(was_cancellable, NULL);
    }
    return has_started;
}

void isolate_release(void)
{
    cache_stack(NULL);
}
