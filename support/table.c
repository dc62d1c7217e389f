/* Open addressing with linear probing, kept at most half full. */
#include "support/table.h"

#include <stdbool.h>
#include <string.h>

/* The length of a key that is an address, not the bytes behind it. */
static const uint32_t BY_ADDRESS = UINT32_MAX;

struct table_entry {
    const void *key; /* NULL in a free entry */
    uint32_t length, hash;
    void *value;
};

/* FNV-1a. */
uint32_t table_hash(const void *bytes, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 16777619U;
    return hash;
}

/* Whole words are mixed in at once, which is several times as fast for a long key. */
static struct table_entry bytes_key(const void *key, size_t length)
{
    size_t whole = length / sizeof(uint64_t) * sizeof(uint64_t);
    uint64_t hash = table_hash((const char *)key + whole, length - whole);
    for (uint64_t word, at = 0; at < whole; at += sizeof word) {
        memcpy(&word, (const char *)key + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 32;
    }
    return (struct table_entry){key, (uint32_t)length, (uint32_t)(hash * 0x9e3779b97f4a7c15U >> 32),
                                NULL};
}

static struct table_entry address_key(const void *key)
{
    uint32_t hash = (uint32_t)(((uintptr_t)key * 0x9e3779b97f4a7c15U) >> 32);
    return (struct table_entry){key, BY_ADDRESS, hash, NULL};
}

static bool same_key(const struct table_entry *a, const struct table_entry *b)
{
    if (a->hash != b->hash || a->length != b->length)
        return false;
    return a->length == BY_ADDRESS ? a->key == b->key : memcmp(a->key, b->key, a->length) == 0;
}

/* Returns the entry that holds the key, or the free one where it belongs. */
static struct table_entry *probe(const struct table *table, const struct table_entry *wanted)
{
    for (uint32_t i = wanted->hash;; i++) {
        struct table_entry *entry = &table->entries[i & (table->capacity - 1)];
        if (!entry->key || same_key(entry, wanted))
            return entry;
    }
}

static void grow(struct arena *arena, struct table *table)
{
    struct table old = *table;
    table->capacity = old.capacity ? 2 * old.capacity : 8;
    table->entries = ARENA_NEW_ARRAY(arena, struct table_entry, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].key)
            *probe(table, &old.entries[i]) = old.entries[i];
    }
}

static void *find(const struct table *table, struct table_entry wanted)
{
    return table->count > 0 ? probe(table, &wanted)->value : NULL;
}

static void **slot(struct arena *arena, struct table *table, struct table_entry wanted)
{
    if (2 * table->count >= table->capacity)
        grow(arena, table);
    struct table_entry *entry = probe(table, &wanted);
    if (!entry->key) {
        *entry = wanted;
        table->count++;
    }
    return &entry->value;
}

/* Backward-shift deletion: a later entry of the run fills the hole, unless that would put it before
 * the place where a search for it starts. */
static void remove_entry(struct table *table, struct table_entry wanted)
{
    struct table_entry *hole = table->count > 0 ? probe(table, &wanted) : NULL;
    if (!hole || !hole->key)
        return;
    uint32_t mask = table->capacity - 1;
    for (uint32_t i = hole - table->entries; table->entries[i = (i + 1) & mask].key;) {
        if (((i - table->entries[i].hash) & mask) >= ((i - (hole - table->entries)) & mask)) {
            *hole = table->entries[i];
            hole = &table->entries[i];
        }
    }
    *hole = (struct table_entry){0};
    table->count--;
}

void table_remove(struct table *table, const void *key, size_t length)
{
    remove_entry(table, bytes_key(key, length));
}

void *table_find(const struct table *table, const void *key, size_t length)
{
    return find(table, bytes_key(key, length));
}

void *table_find_string(const struct table *table, const char *key)
{
    return table_find(table, key, strlen(key));
}

void **table_slot(struct arena *arena, struct table *table, const void *key, size_t length)
{
    return slot(arena, table, bytes_key(key, length));
}

void **table_slot_string(struct arena *arena, struct table *table, const char *key)
{
    return table_slot(arena, table, key, strlen(key));
}

void *pointer_table_find(const struct pointer_table *table, const void *key)
{
    return find(&table->table, address_key(key));
}

void **pointer_table_slot(struct arena *arena, struct pointer_table *table, const void *key)
{
    return slot(arena, &table->table, address_key(key));
}

void pointer_table_remove(struct pointer_table *table, const void *key)
{
    remove_entry(&table->table, address_key(key));
}
