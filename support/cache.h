/* The user's cache: values that are expensive to make, kept on disk between runs.
 *
 * A value is found only under exactly the key that it was written with, and only whole. So the
 * caller must put in the key everything that the value depends on, including its own version. Any
 * entry may vanish at any time. Nothing here prints, and failing only means a miss.
 *
 * Any number of threads and processes may use the cache at once.
 */
#ifndef SUPPORT_CACHE_H
#define SUPPORT_CACHE_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

struct cache {
    int folder;        /* a descriptor */
    uint64_t capacity; /* in bytes, for all clients together */
};

struct cache_key {
    const char *kind; /* a short word, which begins the file's name */
    const void *bytes;
    size_t size;
};

/* Opens $XDG_CACHE_HOME/ptxcc or ~/.cache/ptxcc, which holds PTXCC_CACHE_SIZE MiB. Returns false if
 * that is 0, or if the folder cannot be made or is another user's. */
bool cache_open(struct cache *cache);
void cache_close(struct cache *cache);

/* Returns the value with two NULs after it, or NULL. */
char *cache_read(const struct cache *cache, struct cache_key key, struct arena *arena,
                 size_t *size);

/* For a large value that another program will read. Returns the descriptor of a file that begins
 * with it, and that stays as it is while it is open; or -1. */
int cache_hold(const struct cache *cache, struct cache_key key);

/* Whether a value of this size could be written, and so is worth making. */
bool cache_has_room(const struct cache *cache, size_t size);

/* Replaces any earlier value, and evicts the least recently used entries to make room. */
bool cache_write(const struct cache *cache, struct cache_key key, const void *value, size_t size);

#endif
