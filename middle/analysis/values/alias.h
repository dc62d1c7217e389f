/* Alias analysis: whether an instruction may touch a piece of memory, or orders accesses to it. */
#ifndef MIDDLE_ANALYSIS_VALUES_ALIAS_H
#define MIDDLE_ANALYSIS_VALUES_ALIAS_H

#include "middle/ir/ir.h"

/* A memory location: `size` bytes, at `offset` from `base`. */
struct extent {
    struct ir_value *base;
    int64_t offset;
    uint32_t size;
    const struct ir_value *object; /* the underlying object: a slot, global or parameter, or NULL */
    bool is_constant;              /* nothing writes there while the kernel runs */
};

/* What a load, store, copy or fill reaches through its first operand. */
struct extent alias_extent(const struct ir_value *access);

/* The slot, global or parameter that a pointer was derived from, or NULL. */
const struct ir_value *alias_object(const struct ir_value *pointer);

static inline bool alias_is_same(const struct extent *a, const struct extent *b)
{
    return a->base == b->base && a->offset == b->offset && a->size == b->size;
}

/* A load or a store of one scalar that is not volatile. */
bool alias_is_plain(const struct ir_value *instruction);

/* A clobber: an instruction that may change memory, or let another thread's changes be seen. */
static inline bool alias_is_clobber(const struct ir_value *instruction)
{
    return ir_has_trait(instruction, IR_WRITES) ||
           (instruction->opcode == IR_LOAD && instruction->flags & IR_VOLATILE);
}

/* A barrier, an atomic, a volatile access or a call counts as reading and writing all that other
 * threads can reach, so no access moves across one. */
bool alias_may_write(const struct ir_value *instruction, const struct extent *extent);
bool alias_may_read(const struct ir_value *instruction, const struct extent *extent);

/* Whether a load may be speculated: run even where the program would not have run it. */
bool alias_is_safe_to_load(const struct ir_value *load);

#endif
