/* Making code. A builder is a place in a function, and each ir_build_ call adds an instruction
 * there.
 *
 *     struct ir_builder builder = ir_builder_begin(function);
 *     struct ir_value *x = ir_build_parameter(&builder, 0, "x");
 *     ir_build_return(&builder, ir_build_binary(&builder, IR_MUL, x, x));
 *     ir_builder_finish(&builder);
 *
 * A caller may set an instruction's `flags` and `name` afterwards. The builder folds nothing, so
 * apart from the exceptions noted, each call returns a new instruction.
 */
#ifndef MIDDLE_IR_BUILDER_H
#define MIDDLE_IR_BUILDER_H

#include "middle/ir/edit.h"

struct ir_builder {
    struct ir_function *function;
    struct ir_block *block;   /* NULL after a terminator: code built then is unreachable */
    struct ir_value *before;  /* NULL at the end of the block */
    struct location location; /* given to each new instruction */
};

/* Starts the body of a function, and ends it. Finishing closes any open block with `unreachable`,
 * and drops the blocks that cannot be reached. */
struct ir_builder ir_builder_begin(struct ir_function *function);
void ir_builder_finish(struct ir_builder *builder);

/* Goes on in a block fresh from ir_block_create. If the current block is open, it jumps there. */
void ir_builder_enter(struct ir_builder *builder, struct ir_block *block);

/* For passes. The first takes its location from the instruction. */
struct ir_builder ir_builder_before(struct ir_value *instruction);
struct ir_builder ir_builder_after(struct ir_value *value);
struct ir_builder ir_builder_at_end(struct ir_block *block, struct location location);

struct ir_value *ir_build(struct ir_builder *builder, enum ir_opcode opcode, enum ir_type type,
                          uint32_t operand_count, struct ir_value *const *operands);

/* A scalar parameter's value, or the generic address of a writable copy of an aggregate one. */
struct ir_value *ir_build_parameter(struct ir_builder *builder, uint32_t index, const char *name);

/* Arithmetic. The operands have one type, which is the result's; a shift converts its amount. */
struct ir_value *ir_build_unary(struct ir_builder *builder, enum ir_opcode opcode,
                                struct ir_value *a);
struct ir_value *ir_build_binary(struct ir_builder *builder, enum ir_opcode opcode,
                                 struct ir_value *a, struct ir_value *b);
struct ir_value *ir_build_with_constant(struct ir_builder *builder, enum ir_opcode opcode,
                                        struct ir_value *a, uint64_t b);
struct ir_value *ir_build_fma(struct ir_builder *builder, struct ir_value *a, struct ir_value *b,
                              struct ir_value *c);
struct ir_value *ir_build_compare(struct ir_builder *builder, enum ir_predicate predicate,
                                  struct ir_value *a, struct ir_value *b);
struct ir_value *ir_build_select(struct ir_builder *builder, struct ir_value *condition,
                                 struct ir_value *if_true, struct ir_value *if_false);
struct ir_value *ir_build_special(struct ir_builder *builder, enum ir_special special);

/* Conversions. Each returns the value itself if it has the type already. */
struct ir_value *ir_build_convert(struct ir_builder *builder, enum ir_opcode opcode,
                                  enum ir_type type, struct ir_value *value);
/* From one integer type to any other. */
struct ir_value *ir_build_resize(struct ir_builder *builder, enum ir_type type,
                                 struct ir_value *value, bool is_signed);
/* From a pointer of any space, such as a slot or an ir_address, to a generic one. */
struct ir_value *ir_build_generic(struct ir_builder *builder, struct ir_value *pointer);

/* Memory. A slot goes to the entry block wherever the builder is; its type is IR_PTR_LOCAL. */
struct ir_value *ir_build_slot(struct ir_builder *builder, uint32_t size, uint32_t alignment,
                               const char *name);
struct ir_value *ir_build_offset(struct ir_builder *builder, struct ir_value *pointer,
                                 struct ir_value *bytes);
/* Returns the pointer itself for 0 bytes. */
struct ir_value *ir_build_constant_offset(struct ir_builder *builder, struct ir_value *pointer,
                                          int64_t bytes);
/* The alignment may be less than the size, as in a packed struct. */
struct ir_value *ir_build_load(struct ir_builder *builder, enum ir_type type,
                               struct ir_value *address, uint32_t alignment);
struct ir_value *ir_build_store(struct ir_builder *builder, struct ir_value *address,
                                struct ir_value *value, uint32_t alignment);
struct ir_value *ir_build_copy(struct ir_builder *builder, struct ir_value *to,
                               struct ir_value *from, uint32_t size, uint32_t alignment);
struct ir_value *ir_build_fill(struct ir_builder *builder, struct ir_value *to, uint8_t byte,
                               uint32_t size, uint32_t alignment);
/* `replacement` is NULL except for IR_ATOMIC_CAS, where `value` is what is expected. */
struct ir_value *ir_build_atomic(struct ir_builder *builder, enum ir_atomic atomic,
                                 enum ir_scope scope, struct ir_value *address,
                                 struct ir_value *value, struct ir_value *replacement);
struct ir_value *ir_build_barrier(struct ir_builder *builder);

/* Calls an ir_address or any other generic pointer. For an aggregate, the argument is its address.
 * An aggregate result is stored at `result_address`, which is otherwise NULL. The signature is
 * copied. */
struct ir_value *ir_build_call(struct ir_builder *builder, struct ir_value *callee,
                               const struct ir_signature *signature,
                               struct ir_value *const *arguments, struct ir_value *result_address);

/* Inline PTX, with one input for each of `assembly.inputs`; the outputs are left in `outputs`. An
 * operand has its constraint's type, but a pointer may stand for an i64, and a constant is any
 * integer. `flags` may hold IR_VOLATILE and IR_CLOBBERS_MEMORY. Text and arrays are not copied. */
struct ir_value *ir_build_asm(struct ir_builder *builder, struct ir_asm assembly, unsigned flags,
                              struct ir_value *const *inputs, struct ir_value **outputs);
struct ir_value *ir_build_extract(struct ir_builder *builder, enum ir_type type,
                                  struct ir_value *tuple, uint32_t index);

/* Terminators. */
void ir_build_jump(struct ir_builder *builder, struct ir_block *target);
void ir_build_branch(struct ir_builder *builder, struct ir_value *condition,
                     struct ir_block *if_true, struct ir_block *if_false);
/* `value` is NULL for no result, and the address of an aggregate one. */
void ir_build_return(struct ir_builder *builder, struct ir_value *value);
void ir_build_trap(struct ir_builder *builder);
void ir_build_unreachable(struct ir_builder *builder);

struct ir_case {
    uint64_t value;
    struct ir_block *target;
};

/* Builds a binary search out of branches. The cases must differ, and are sorted in place. */
void ir_build_switch(struct ir_builder *builder, struct ir_value *value, struct ir_case *cases,
                     uint32_t case_count, struct ir_block *otherwise);

#endif
