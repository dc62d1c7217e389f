/* Sets of disjoint address ranges, and the search for room between them. */
#ifndef RUNTIME_EXECUTOR_RANGES_H
#define RUNTIME_EXECUTOR_RANGES_H

#include "runtime/executor/executor.h"
#include "runtime/executor/numbers.h"

/* A zeroed set is empty. */
struct ranges {
    struct range_node *root;
    size_t unit; /* 0, or the least alignment that room is sought with; it speeds the search */
};

/* Returns the lowest range that overlaps the one given, or NULL. */
struct allocation *ranges_find(const struct ranges *set, uint64_t address, size_t size);

/* Returns an aligned address with `size` free bytes between `start` and `end`, or 0. */
uint64_t ranges_find_room(const struct ranges *set, uint64_t start, uint64_t end, size_t size,
                          size_t alignment);

/* Returns false without memory. */
bool ranges_add(struct ranges *set, struct allocation range);
void ranges_remove(struct ranges *set, struct allocation *range);
void ranges_clear(struct ranges *set);

#endif
