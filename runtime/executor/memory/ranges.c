/* A set is a sorted array. Room is sought after the last range first, which is quick, and leaves a
 * freed range unused for as long as possible. */
#include "runtime/executor/memory/ranges.h"

#include <stdlib.h>
#include <string.h>

static uint64_t end_of(const struct allocation *range)
{
    return range->address + range->size;
}

static size_t first_ending_after(const struct ranges *set, uint64_t address)
{
    size_t low = 0, high = set->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (end_of(&set->items[middle]) > address)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

struct allocation *ranges_find(const struct ranges *set, uint64_t address, size_t size)
{
    size_t index = first_ending_after(set, address);
    if (index == set->count)
        return NULL;
    struct allocation *range = &set->items[index];
    return range->address <= address || range->address - address < size ? range : NULL;
}

uint64_t ranges_find_room(const struct ranges *set, uint64_t start, uint64_t end, size_t size,
                          size_t alignment)
{
    for (size_t tried = 0; tried <= set->count; tried++) {
        size_t gap = tried == 0 ? set->count : tried - 1;
        uint64_t from = round_up(gap == 0 ? start : end_of(&set->items[gap - 1]), alignment);
        uint64_t to = gap == set->count ? end : set->items[gap].address;
        if (from <= to && size <= to - from)
            return from;
    }
    return 0;
}

bool ranges_add(struct ranges *set, struct allocation range)
{
    if (set->count == set->capacity) {
        size_t capacity = 2 * set->capacity + 16;
        struct allocation *items = reallocarray(set->items, capacity, sizeof *items);
        if (!items)
            return false;
        set->items = items;
        set->capacity = capacity;
    }
    size_t index = first_ending_after(set, range.address);
    memmove(&set->items[index + 1], &set->items[index], (set->count++ - index) * sizeof range);
    set->items[index] = range;
    return true;
}

void ranges_remove(struct ranges *set, struct allocation *range)
{
    set->count--;
    memmove(range, range + 1, (size_t)(set->items + set->count - range) * sizeof *range);
}

void ranges_clear(struct ranges *set)
{
    free(set->items);
    *set = (struct ranges){0};
}
