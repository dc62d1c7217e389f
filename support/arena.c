/* An arena is a list of chunks, and allocation moves a pointer through the newest. Chunks grow
 * with the arena, so a pass's scratch arena stays small and a translation unit's needs few. */
#include "support/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALLEST_CHUNK = 4 << 10, LARGEST_CHUNK = 1 << 20 };

/* AddressSanitizer sees an overrun only where a chunk ends, so under it every piece is a chunk. */
#ifndef __has_feature
#define __has_feature(feature) 0
#endif
#if defined __SANITIZE_ADDRESS__ || __has_feature(address_sanitizer)
enum { IS_SANITISED = 1 };
#else
enum { IS_SANITISED = 0 };
#endif

struct arena_chunk {
    struct arena_chunk *older;
    alignas(max_align_t) char bytes[];
};

static char *add_chunk(struct arena *arena, size_t size)
{
    struct arena_chunk *chunk = size < SIZE_MAX / 2 ? calloc(1, sizeof *chunk + size) : NULL;
    if (!chunk) {
        fputs("ptxcc: error: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    chunk->older = arena->chunks;
    arena->chunks = chunk;
    arena->reserved += size;
    return chunk->bytes;
}

void *arena_allocate(struct arena *arena, size_t size)
{
    if (size > LARGEST_CHUNK / 4 || IS_SANITISED)
        return add_chunk(arena, size);

    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->next || size > (size_t)(arena->end - arena->next)) {
        size_t chunk_size = arena->reserved + size + SMALLEST_CHUNK;
        if (chunk_size > LARGEST_CHUNK)
            chunk_size = LARGEST_CHUNK;
        arena->next = add_chunk(arena, chunk_size);
        arena->end = arena->next + chunk_size;
    }
    void *memory = arena->next;
    arena->next += size;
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

void arena_release(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *older = arena->chunks->older;
        free(arena->chunks);
        arena->chunks = older;
    }
    *arena = (struct arena){0};
}
