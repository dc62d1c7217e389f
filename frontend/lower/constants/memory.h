/* The interpreter's memory. Nothing has an address at compile time, so a pointer is an object and
 * an offset, and an object records which of its words hold pointers. */
#ifndef FRONTEND_LOWER_CONSTANTS_MEMORY_H
#define FRONTEND_LOWER_CONSTANTS_MEMORY_H

#include "frontend/lower/constants/constants.h"

struct value {
    uint64_t bits;
    struct object *object; /* that the bits are an offset into, or NULL for a plain number */
};

struct stored_pointer {
    uint64_t offset;
    struct object *object;
};

struct object {
    struct ir_symbol *symbol; /* NULL for a slot */
    bool is_readable, is_writable;
    uint8_t *bytes; /* NULL in a global that is all zeros */
    uint64_t size, capacity;
    ARRAY(struct stored_pointer) pointers; /* in order of offset */
};

struct memory {
    struct lowering *lowering;
    struct evaluation *evaluation;
    struct arena arena;
    struct pointer_table globals; /* by symbol */
    ARRAY(struct object *) stack; /* those from `depth` on are free to be used again */
    uint32_t depth;
};

/* Those below that can fail return false or NULL, and leave their reason in the evaluation. */
bool memory_fail(struct memory *memory, const char *reason);

struct object *memory_symbol(struct memory *memory, struct ir_symbol *symbol);
struct object *memory_push(struct memory *memory, uint64_t size);

bool memory_load(struct memory *memory, struct value address, uint32_t size, struct value *value);
bool memory_store(struct memory *memory, struct value address, uint32_t size, struct value value);
bool memory_copy(struct memory *memory, struct value to, struct value from, uint32_t size);
bool memory_fill(struct memory *memory, struct value to, uint32_t size, uint8_t byte);

/* Makes the evaluation's target writable, and at the end gives it what was written. */
bool memory_open_target(struct memory *memory);
bool memory_close_target(struct memory *memory);

#endif
