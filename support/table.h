/* Hash tables in an arena, from byte strings or from pointers to pointers.
 *
 * A zeroed table is empty. Neither kind can be iterated: a caller that needs the entries keeps an
 * array beside the table, so that no output ever depends on hash order.
 */
#ifndef SUPPORT_TABLE_H
#define SUPPORT_TABLE_H

#include "support/arena.h"

#include <stdint.h>

struct table {
    struct table_entry *entries;
    uint32_t count, capacity;
};

/* FNV-1a. Names in object files are made from it, so it must not change. */
uint32_t table_hash(const void *bytes, size_t length);

/* Returns the key's value, or NULL. */
void *table_find(const struct table *table, const void *key, size_t length);
void *table_find_string(const struct table *table, const char *key);

/* Returns where the key's value is kept, which holds NULL if the key is new. The place is valid
 * until the next insertion. A new key is not copied, so it must live as long as the table. */
void **table_slot(struct arena *arena, struct table *table, const void *key, size_t length);
void **table_slot_string(struct arena *arena, struct table *table, const char *key);

/* Does nothing if the key is not there. Places from table_slot are no longer valid. */
void table_remove(struct table *table, const void *key, size_t length);

/* A table whose keys are compared by address. */
struct pointer_table {
    struct table table;
};

void *pointer_table_find(const struct pointer_table *table, const void *key);
void **pointer_table_slot(struct arena *arena, struct pointer_table *table, const void *key);
void pointer_table_remove(struct pointer_table *table, const void *key);

#endif
