/* Between the choice of segments and the writing of their code. */
#ifndef RUNTIME_EXECUTOR_NATIVE_GENERATE_H
#define RUNTIME_EXECUTOR_NATIVE_GENERATE_H

#include "runtime/executor/native/native.h"
#include "runtime/executor/native/x86.h"

/* An operation of a basic block, in which fused ones are taken apart. */
struct item {
    const struct operation *operation;
    u32 stream; /* of an access within a segment */
};

struct items ARRAY_OF(struct item);

/* A segment, among all the items of its block. */
struct span {
    const struct items *items;
    u32 first, end;
    const struct stream *streams;
    u32 stream_count;
};

static inline bool is_same_place(struct place a, struct place b)
{
    return a.offset == b.offset;
}

static inline bool is_access(const struct operation *operation)
{
    return operation->opcode == OP_LOAD || operation->opcode == OP_STORE;
}

static inline bool is_logic(const struct operation *operation)
{
    return operation->opcode == OP_MOVE_PREDICATE || operation->opcode == OP_AND_PREDICATE ||
           operation->opcode == OP_OR_PREDICATE || operation->opcode == OP_XOR_PREDICATE;
}

bool can_generate(const struct operation *operation, u32 vector_lanes);
bool can_generate_access(const struct operation *operation, enum shape shape, u32 vector_lanes);

/* Appends a machine_code, which is to be given `native_constants`. */
void generate_segment(struct assembler *assembler, struct span span, bool has_idle_lanes);

extern const void *const native_constants;

#endif
