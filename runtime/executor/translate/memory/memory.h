/* What the instructions that reach memory share. */
#ifndef RUNTIME_EXECUTOR_TRANSLATE_MEMORY_MEMORY_H
#define RUNTIME_EXECUTOR_TRANSLATE_MEMORY_MEMORY_H

#include "runtime/executor/translate/translate.h"

#define STORABLE (BITS | INTEGERS | BYTES | FULL_FLOATS | TYPE_SET(B8) | TYPE_SET(B128))

/* The data of an instruction. A .b128 is two elements of 64 bits. */
struct shape {
    enum ptx_type type;
    u32 length, size;
};

struct address {
    enum ptx_space space;
    struct decoded_value *value;
    s64 offset;
};

/* ---- addresses.c ---- */

struct shape modifier_take_shape(struct translator *translator, u64 types);
enum ptx_space modifier_take_space(struct translator *translator);

/* The space of a variable that is named, PTX_REG for a register, or else PTX_GENERIC. */
enum ptx_space operand_space(const struct ptx_operand *operand);

/* Of a list in braces or a vector register; otherwise 1. */
u32 operand_element_count(const struct ptx_operand *operand);

const struct ptx_operand *operand_in_brackets(struct translator *translator, u32 index);
struct address operand_read_address(struct translator *translator, u32 index, enum ptx_space space);

/* A load, store or atomic on one element of the data at an address. */
struct micro_op access_element(enum opcode opcode, struct address address, struct shape shape,
                               u32 element);

/* ---- access.c ---- */

/* `barrier` is NULL, or the address of an mbarrier. */
void access_control_copies(struct translator *translator, struct copy_control control,
                           const struct address *barrier);

/* ---- mbarrier.c ---- */

/* cp.async.mbarrier.arrive */
void mbarrier_arrive_after_copies(struct translator *translator);

#endif
