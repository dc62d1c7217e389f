/* Growable arrays in an arena.
 *
 *     struct block_list ARRAY_OF(struct ir_block *);    a named type, or
 *     ARRAY(struct ir_block *) work = {0};              an anonymous one
 *     ARRAY_PUSH(arena, &work, entry);
 *     ARRAY_FOR_EACH(block, &work)
 *         visit(*block);
 *
 * The macros evaluate `array` more than once. A push may move the items.
 */
#ifndef SUPPORT_ARRAY_H
#define SUPPORT_ARRAY_H

#include "support/arena.h"

#include <stdint.h>

#define ARRAY_OF(type)                                                                             \
    {                                                                                              \
        type *items;                                                                               \
        uint32_t count, capacity;                                                                  \
    }
#define ARRAY(type) struct ARRAY_OF(type)

/* Adds an item, and gives its address, to be filled in. */
#define ARRAY_APPEND(arena, array)                                                                 \
    (__builtin_expect((array)->count == (array)->capacity, 0)                                      \
         ? (void)((array)->capacity = (array)->capacity ? 2 * (array)->capacity : 4,               \
                  (array)->items =                                                                 \
                      arena_grow(arena, (array)->items, (array)->count * sizeof *(array)->items,   \
                                 (array)->capacity * sizeof *(array)->items))                      \
         : (void)0,                                                                                \
     &(array)->items[(array)->count++])

/* The item is evaluated first, so computing it may itself push to the array. */
#define ARRAY_PUSH(arena, array, ...)                                                              \
    do {                                                                                           \
        __typeof__(*(array)->items) pushed_item = (__VA_ARGS__);                                   \
        *ARRAY_APPEND(arena, array) = pushed_item;                                                 \
    } while (0)

#define ARRAY_POP(array) ((array)->items[--(array)->count])
#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])

/* Declares `item` as a pointer to each element in turn. The body must not push to the array. */
#define ARRAY_FOR_EACH(item, array)                                                                \
    for (__typeof__(*(array)->items) *item = (array)->items;                                       \
         item && item < (array)->items + (array)->count; item++)

/* The length of a plain C array. */
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
