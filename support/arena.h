/* Arenas: memory that is handed out piece by piece and released all at once. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

/* A zeroed arena is empty and ready for use. */
struct arena {
    struct arena_chunk *chunks;
    char *next, *end; /* the free part of the newest chunk */
    size_t reserved;  /* bytes taken from the system */
};

/* Returns zeroed memory, aligned for any type. Never fails: when the system has no memory left,
 * the process ends with a message and status 1, or arena_try returns. */
void *arena_allocate(struct arena *arena, size_t size) __attribute__((returns_nonnull));

/* Reports that memory has run out, in the same way. For a failed malloc, for example. */
_Noreturn void arena_fail(void);

/* Calls the function, and returns false if memory runs out in it. All arenas that it allocated from
 * are then released, and must be zeroed before another use, so none may have had memory before. */
bool arena_try(void (*function)(void *), void *argument);

/* Has `cleanup(resource, argument)` called if that happens before the resource is removed. */
void arena_add_cleanup(void (*cleanup)(void *, void *), void *resource, void *argument);
void arena_remove_cleanup(const void *resource);

#define ARENA_NEW(arena, type) ((type *)arena_allocate(arena, sizeof(type)))
#define ARENA_NEW_ARRAY(arena, type, count) ((type *)arena_allocate(arena, sizeof(type) * (count)))

/* Returns a copy of the first `size` bytes of `data`, in a zeroed block of `new_size` bytes. */
void *arena_grow(struct arena *arena, const void *data, size_t size, size_t new_size);
void *arena_copy(struct arena *arena, const void *data, size_t size);

/* These return NUL-terminated strings. */
char *arena_string(struct arena *arena, const char *text);
char *arena_substring(struct arena *arena, const char *text, size_t length);
char *arena_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
char *arena_format_list(struct arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Empties the arena, but keeps its memory, in one piece, for what is allocated next. */
void arena_clear(struct arena *arena);

/* Frees everything. The arena is then empty, and may be used again. */
void arena_release(struct arena *arena);

#endif
