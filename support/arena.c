/* A bump allocator: an arena is a list of chunks, and allocation advances a pointer in the newest.
 * Chunks grow with the arena, so a pass's scratch arena stays small and a translation unit's needs
 * few. Large ones ask for huge pages: taking memory 4 KiB at a time would be a third of a short
 * compilation.
 *
 * No caller checks for a failed allocation. A library that must survive one uses arena_try, which
 * lists every chunk that its thread takes, and frees them all after a longjmp.
 */
#include "support/arena.h"

#include <assert.h>
#include <setjmp.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* ASan is told what has been handed out, and a red zone after each allocation catches overruns.
 * It looks for leaks only in the heap, so all chunks come from there. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { RED_ZONE = alignof(max_align_t), USES_HEAP_ONLY = true };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { RED_ZONE = 0, USES_HEAP_ONLY = false };
#endif

enum { SMALLEST_CHUNK = 4 << 10, LARGEST_SMALL_CHUNK = 256 << 10, HUGE_PAGE = 2 << 20 };

struct arena_chunk {
    struct arena_chunk *older;
    size_t mapped_size;               /* 0 if it came from calloc */
    struct arena_chunk *next, **link; /* in the list of an arena_try; `link` points to this one */
    alignas(max_align_t) char bytes[];
};

enum { MOST_CLEANUPS = 8 };

struct attempt {
    jmp_buf failure;
    struct arena_chunk *chunks;
    struct cleanup {
        void (*run)(void *, void *);
        void *resource, *argument;
    } cleanups[MOST_CLEANUPS];
    unsigned cleanup_count;
};

static _Thread_local struct attempt *own_attempt;
static atomic_bool has_any_attempt;

/* The arena_try that this thread is in, or NULL. The runtime never makes one, and uses arenas
 * before it can refuse a statically linked host, where a library has no thread-local variables. */
static struct attempt *current_attempt(void)
{
    return atomic_load_explicit(&has_any_attempt, memory_order_relaxed) ? own_attempt : NULL;
}

/* `size` is a multiple of HUGE_PAGE. One page more is mapped at first, to align the start. */
static struct arena_chunk *map_chunk(size_t size)
{
    if (USES_HEAP_ONLY)
        return calloc(1, size);
    char *mapping =
        mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    struct arena_chunk *chunk = (struct arena_chunk *)(mapping + -(uintptr_t)mapping % HUGE_PAGE);
    madvise(chunk, size, MADV_HUGEPAGE);
    size_t before = (size_t)((char *)chunk - mapping);
    if (before > 0)
        munmap(mapping, before);
    munmap((char *)chunk + size, HUGE_PAGE - before);
    chunk->mapped_size = size;
    return chunk;
}

static void free_chunk(struct arena_chunk *chunk)
{
    if (chunk->link && (*chunk->link = chunk->next))
        chunk->next->link = chunk->link;
    ASAN_UNPOISON_MEMORY_REGION(chunk, chunk->mapped_size);
    if (chunk->mapped_size)
        munmap(chunk, chunk->mapped_size);
    else
        free(chunk);
}

bool arena_try(void (*function)(void *), void *argument)
{
    struct attempt own = {0};
    assert(!own_attempt);
    has_any_attempt = true;
    own_attempt = &own;
    if (setjmp(own.failure) != 0) {
        own_attempt = NULL;
        return false;
    }
    function(argument);
    for (struct arena_chunk *chunk = own_attempt->chunks; chunk; chunk = chunk->next)
        chunk->link = NULL;
    own_attempt = NULL;
    return true;
}

void arena_add_cleanup(void (*cleanup)(void *, void *), void *resource, void *argument)
{
    struct attempt *attempt = current_attempt();
    if (!attempt)
        return;
    assert(attempt->cleanup_count < MOST_CLEANUPS);
    attempt->cleanups[attempt->cleanup_count++] = (struct cleanup){cleanup, resource, argument};
}

void arena_remove_cleanup(const void *resource)
{
    struct attempt *attempt = current_attempt();
    for (unsigned i = 0; attempt && i < attempt->cleanup_count; i++) {
        if (attempt->cleanups[i].resource == resource)
            attempt->cleanups[i] = attempt->cleanups[--attempt->cleanup_count];
    }
}

void arena_fail(void)
{
    struct attempt *attempt = current_attempt();
    if (attempt) {
        for (unsigned i = 0; i < attempt->cleanup_count; i++)
            attempt->cleanups[i].run(attempt->cleanups[i].resource, attempt->cleanups[i].argument);
        while (attempt->chunks)
            free_chunk(attempt->chunks);
        longjmp(attempt->failure, 1);
    }
    fputs("ptxcc: error: out of memory\n", stderr);
    fflush(stdout);
    quick_exit(EXIT_FAILURE); /* a program's exit handlers may want a lock that we hold */
}

static void add_chunk(struct arena *arena, size_t needed)
{
    size_t size = (needed / SMALLEST_CHUNK + 2) * SMALLEST_CHUNK;
    struct arena_chunk *chunk = NULL;
    if (needed < LARGEST_SMALL_CHUNK && size + arena->reserved <= LARGEST_SMALL_CHUNK)
        chunk = calloc(1, size += arena->reserved);
    else if (needed < SIZE_MAX / 2)
        chunk = map_chunk(size = (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE);
    if (!chunk)
        arena_fail();
    struct attempt *attempt = current_attempt();
    if (attempt) {
        chunk->link = &attempt->chunks;
        if ((chunk->next = attempt->chunks))
            chunk->next->link = &chunk->next;
        attempt->chunks = chunk;
    }
    chunk->older = arena->chunks;
    *arena = (struct arena){chunk, chunk->bytes, (char *)chunk + size, arena->reserved + size};
    ASAN_POISON_MEMORY_REGION(arena->next, arena->end - arena->next);
}

void *arena_allocate(struct arena *arena, size_t size)
{
    /* What is left of a chunk is a multiple of the alignment, so rounding up cannot overrun it. */
    if (!arena->next || size + RED_ZONE > (size_t)(arena->end - arena->next))
        add_chunk(arena, size);
    void *memory = arena->next;
    arena->next += (size + RED_ZONE + alignof(max_align_t) - 1) & -alignof(max_align_t);
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

void *arena_grow(struct arena *arena, const void *data, size_t size, size_t new_size)
{
    void *copy = arena_allocate(arena, new_size);
    if (size > 0)
        memcpy(copy, data, size);
    return copy;
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    return arena_grow(arena, data, size, size);
}

char *arena_string(struct arena *arena, const char *text)
{
    return arena_substring(arena, text, strlen(text));
}

char *arena_substring(struct arena *arena, const char *text, size_t length)
{
    return arena_grow(arena, text, length, length + 1);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *arena_format_list(struct arena *arena, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);

    char *text = arena_allocate(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

void arena_clear(struct arena *arena)
{
    size_t reserved = arena->reserved;
    if (arena->chunks && arena->chunks->older) {
        arena_release(arena);
        /* Room to grow saves doing this again, and mapped pages are free until they are touched. */
        add_chunk(arena, reserved > HUGE_PAGE ? 4 * reserved : reserved);
    } else if (arena->chunks) {
        size_t used = (size_t)(arena->next - arena->chunks->bytes);
        ASAN_UNPOISON_MEMORY_REGION(arena->chunks->bytes, used);
        memset(arena->chunks->bytes, 0, used);
        ASAN_POISON_MEMORY_REGION(arena->chunks->bytes, used);
        arena->next = arena->chunks->bytes;
    }
}

void arena_release(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *older = arena->chunks->older;
        free_chunk(arena->chunks);
        arena->chunks = older;
    }
    *arena = (struct arena){0};
}
