/* The builder. Everything goes through ir_build, which places one instruction. */
#include "middle/ir/builder.h"

#include <stdlib.h>
#include <string.h>

#define OPERANDS(...)                                                                              \
    COUNT_OF(((struct ir_value *[]){__VA_ARGS__})), (struct ir_value *[])                          \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

struct ir_builder ir_builder_begin(struct ir_function *function)
{
    return ir_builder_at_end(ir_block_create(function, "entry"), function->symbol.location);
}

void ir_builder_finish(struct ir_builder *builder)
{
    IR_FOR_EACH_BLOCK(block, builder->function) {
        if (!block->last || !ir_has_trait(block->last, IR_TERMINATES)) {
            builder->block = block;
            ir_build_unreachable(builder);
        }
    }
    ir_remove_unreachable_blocks(builder->function);
}

void ir_builder_enter(struct ir_builder *builder, struct ir_block *block)
{
    if (builder->block)
        ir_build_jump(builder, block);
    ir_block_move_after(block, builder->function->last_block);
    builder->block = block;
}

struct ir_builder ir_builder_before(struct ir_value *instruction)
{
    struct ir_block *block = instruction->block;
    return (struct ir_builder){block->function, block, instruction, instruction->location};
}

struct ir_builder ir_builder_after(struct ir_value *value)
{
    struct ir_builder builder = ir_builder_before(value);
    builder.before = value->opcode == IR_PHI ? ir_first_after_phis(value->block) : value->next;
    return builder;
}

struct ir_builder ir_builder_at_end(struct ir_block *block, struct location location)
{
    return (struct ir_builder){block->function, block, NULL, location};
}

struct ir_value *ir_build(struct ir_builder *builder, enum ir_opcode opcode, enum ir_type type,
                          uint32_t operand_count, struct ir_value *const *operands)
{
    struct ir_value *value = ir_value_create(builder->function, opcode, type, operand_count);
    value->location = builder->location;
    for (uint32_t i = 0; i < operand_count; i++)
        ir_add_operand(builder->function, value, operands[i]);

    if (!builder->block)
        builder->block = ir_block_create(builder->function, NULL);
    ir_place(value, builder->block, builder->before);
    if (ir_has_trait(value, IR_TERMINATES))
        builder->block = NULL;
    return value;
}

struct ir_value *ir_build_parameter(struct ir_builder *builder, uint32_t index, const char *name)
{
    const struct ir_passing *passing = &builder->function->signature->parameters[index];
    struct ir_value *parameter = builder->function->parameters[index];
    parameter->name = name;
    if (passing->type != IR_TUPLE)
        return parameter;

    struct ir_value *slot = ir_build_slot(builder, passing->size, passing->alignment, name);
    ir_build_copy(builder, slot, parameter, passing->size, passing->alignment);
    return ir_build_generic(builder, slot);
}

struct ir_value *ir_build_unary(struct ir_builder *builder, enum ir_opcode opcode,
                                struct ir_value *a)
{
    return ir_build(builder, opcode, a->type, 1, &a);
}

struct ir_value *ir_build_binary(struct ir_builder *builder, enum ir_opcode opcode,
                                 struct ir_value *a, struct ir_value *b)
{
    if (opcode == IR_SHL || opcode == IR_SSHR || opcode == IR_USHR)
        b = ir_build_resize(builder, a->type, b, false);
    return ir_build(builder, opcode, a->type, OPERANDS(a, b));
}

struct ir_value *ir_build_with_constant(struct ir_builder *builder, enum ir_opcode opcode,
                                        struct ir_value *a, uint64_t b)
{
    return ir_build_binary(builder, opcode, a, ir_constant(builder->function, a->type, b));
}

struct ir_value *ir_build_fma(struct ir_builder *builder, struct ir_value *a, struct ir_value *b,
                              struct ir_value *c)
{
    return ir_build(builder, IR_FMA, a->type, OPERANDS(a, b, c));
}

struct ir_value *ir_build_compare(struct ir_builder *builder, enum ir_predicate predicate,
                                  struct ir_value *a, struct ir_value *b)
{
    struct ir_value *compare = ir_build(builder, IR_COMPARE, IR_I1, OPERANDS(a, b));
    compare->predicate = predicate;
    return compare;
}

struct ir_value *ir_build_select(struct ir_builder *builder, struct ir_value *condition,
                                 struct ir_value *if_true, struct ir_value *if_false)
{
    return ir_build(builder, IR_SELECT, if_true->type, OPERANDS(condition, if_true, if_false));
}

struct ir_value *ir_build_special(struct ir_builder *builder, enum ir_special special)
{
    struct ir_value *value = ir_build(builder, IR_SPECIAL, IR_I32, 0, NULL);
    value->special = special;
    return value;
}

struct ir_value *ir_build_convert(struct ir_builder *builder, enum ir_opcode opcode,
                                  enum ir_type type, struct ir_value *value)
{
    return value->type == type ? value : ir_build(builder, opcode, type, 1, &value);
}

struct ir_value *ir_build_resize(struct ir_builder *builder, enum ir_type type,
                                 struct ir_value *value, bool is_signed)
{
    enum ir_opcode extension = is_signed ? IR_SEXT : IR_ZEXT;
    return ir_build_convert(builder, ir_type_is_narrower(type, value->type) ? IR_TRUNC : extension,
                            type, value);
}

struct ir_value *ir_build_generic(struct ir_builder *builder, struct ir_value *pointer)
{
    return ir_build_convert(builder, IR_SPACECAST, IR_PTR, pointer);
}

static struct ir_value *with_extent(struct ir_value *value, uint32_t size, uint32_t alignment)
{
    value->size = size;
    value->alignment = alignment;
    return value;
}

struct ir_value *ir_build_slot(struct ir_builder *builder, uint32_t size, uint32_t alignment,
                               const char *name)
{
    struct ir_block *entry = builder->function->entry;
    struct ir_builder at_entry = {builder->function, entry, entry->first, builder->location};
    struct ir_value *slot = ir_build(&at_entry, IR_SLOT, IR_PTR_LOCAL, 0, NULL);
    slot->name = name;
    return with_extent(slot, size, alignment);
}

struct ir_value *ir_build_offset(struct ir_builder *builder, struct ir_value *pointer,
                                 struct ir_value *bytes)
{
    bytes = ir_build_resize(builder, ir_bits_type(pointer->type), bytes, true);
    return ir_build(builder, IR_OFFSET, pointer->type, OPERANDS(pointer, bytes));
}

struct ir_value *ir_build_constant_offset(struct ir_builder *builder, struct ir_value *pointer,
                                          int64_t bytes)
{
    if (bytes == 0)
        return pointer;
    return ir_build_offset(builder, pointer,
                           ir_constant(builder->function, ir_bits_type(pointer->type), bytes));
}

struct ir_value *ir_build_load(struct ir_builder *builder, enum ir_type type,
                               struct ir_value *address, uint32_t alignment)
{
    return with_extent(ir_build(builder, IR_LOAD, type, 1, &address), ir_type_size(type),
                       alignment);
}

struct ir_value *ir_build_store(struct ir_builder *builder, struct ir_value *address,
                                struct ir_value *value, uint32_t alignment)
{
    return with_extent(ir_build(builder, IR_STORE, IR_VOID, OPERANDS(address, value)),
                       ir_type_size(value->type), alignment);
}

struct ir_value *ir_build_copy(struct ir_builder *builder, struct ir_value *to,
                               struct ir_value *from, uint32_t size, uint32_t alignment)
{
    return with_extent(ir_build(builder, IR_COPY, IR_VOID, OPERANDS(to, from)), size, alignment);
}

struct ir_value *ir_build_fill(struct ir_builder *builder, struct ir_value *to, uint8_t byte,
                               uint32_t size, uint32_t alignment)
{
    struct ir_value *value = ir_constant(builder->function, IR_I8, byte);
    return with_extent(ir_build(builder, IR_FILL, IR_VOID, OPERANDS(to, value)), size, alignment);
}

struct ir_value *ir_build_atomic(struct ir_builder *builder, enum ir_atomic atomic,
                                 enum ir_scope scope, struct ir_value *address,
                                 struct ir_value *value, struct ir_value *replacement)
{
    struct ir_value *operands[] = {address, value, replacement};
    struct ir_value *old = ir_build(builder, IR_ATOMIC, value->type, replacement ? 3 : 2, operands);
    old->atomic = atomic;
    old->scope = scope;
    return old;
}

struct ir_value *ir_build_barrier(struct ir_builder *builder)
{
    return ir_build(builder, IR_BARRIER, IR_VOID, 0, NULL);
}

struct ir_value *ir_build_call(struct ir_builder *builder, struct ir_value *callee,
                               const struct ir_signature *signature,
                               struct ir_value *const *arguments, struct ir_value *result_address)
{
    struct ir_function *function = builder->function;
    struct ir_value *call =
        ir_build(builder, IR_CALL, result_address ? IR_VOID : signature->result.type, 1, &callee);
    call->signature = ir_signature_copy(function->module->arena, signature);
    for (uint32_t i = 0; i < signature->parameter_count; i++)
        ir_add_operand(function, call, arguments[i]);
    if (result_address)
        ir_add_operand(function, call, result_address);
    return call;
}

static bool contains_any(const char *text, const char *const *signs)
{
    for (; *signs; signs++) {
        if (strstr(text, *signs))
            return true;
    }
    return false;
}

/* Programs often leave out `volatile` or the "memory" clobber, and rely on nvcc not to move their
 * asm. So the text is searched for instructions that have side effects, or that depend on other
 * threads. */
static unsigned implied_flags(const char *text, unsigned flags)
{
    static const char *const of_order[] = {"shfl", "vote",   "match", "redux", "activemask",
                                           "mma",  "matrix", "elect", ".cc",   "addc",
                                           "subc", "madc",   "%%",    NULL};
    static const char *const of_memory[] = {"[",    "bar",   "fence", "cp.async", "cp.reduce",
                                            "call", "sleep", "wait",  "clock",    "timer",
                                            "trap", "exit",  NULL};
    bool shares_registers = strstr(text, ".reg") && !strchr(text, '{');
    if (contains_any(text, of_memory))
        return flags | IR_VOLATILE | IR_CLOBBERS_MEMORY;
    return shares_registers || contains_any(text, of_order) ? flags | IR_VOLATILE : flags;
}

struct ir_value *ir_build_asm(struct ir_builder *builder, struct ir_asm assembly, unsigned flags,
                              struct ir_value *const *inputs, struct ir_value **outputs)
{
    flags = implied_flags(assembly.text, assembly.output_count == 0 ? flags | IR_VOLATILE : flags);

    enum ir_type type = ir_asm_type(&assembly);
    struct ir_value *value = ir_build(builder, IR_ASM, type, assembly.input_count, inputs);
    value->assembly = arena_copy(builder->function->module->arena, &assembly, sizeof assembly);
    value->flags = flags;
    for (uint32_t i = 0; i < assembly.output_count; i++)
        outputs[i] =
            type == IR_TUPLE ? ir_build_extract(builder, assembly.outputs[i], value, i) : value;
    return value;
}

struct ir_value *ir_build_extract(struct ir_builder *builder, enum ir_type type,
                                  struct ir_value *tuple, uint32_t index)
{
    struct ir_value *member = ir_build(builder, IR_EXTRACT, type, 1, &tuple);
    member->index = index;
    return member;
}

void ir_build_jump(struct ir_builder *builder, struct ir_block *target)
{
    ir_edge_add(ir_build(builder, IR_JUMP, IR_VOID, 0, NULL)->block, target, NULL);
}

void ir_build_branch(struct ir_builder *builder, struct ir_value *condition,
                     struct ir_block *if_true, struct ir_block *if_false)
{
    if (if_true == if_false) {
        ir_build_jump(builder, if_true);
        return;
    }
    struct ir_block *block = ir_build(builder, IR_BRANCH, IR_VOID, 1, &condition)->block;
    ir_edge_add(block, if_true, NULL);
    ir_edge_add(block, if_false, NULL);
}

void ir_build_return(struct ir_builder *builder, struct ir_value *value)
{
    ir_build(builder, IR_RETURN, IR_VOID, value != NULL, &value);
}

void ir_build_trap(struct ir_builder *builder)
{
    ir_build(builder, IR_TRAP, IR_VOID, 0, NULL);
}

void ir_build_unreachable(struct ir_builder *builder)
{
    ir_build(builder, IR_UNREACHABLE, IR_VOID, 0, NULL);
}

/* Tests a few cases one by one, and more than that by binary search. */
static void build_search(struct ir_builder *builder, struct ir_value *value,
                         const struct ir_case *cases, uint32_t count, struct ir_block *otherwise)
{
    enum { FEW_CASES = 3 };
    if (count == 0) {
        ir_build_jump(builder, otherwise);
        return;
    }

    bool is_few = count <= FEW_CASES;
    uint32_t pivot = is_few ? 0 : count / 2;
    struct ir_block *lower =
        is_few ? cases[0].target : ir_block_create(builder->function, "switch");
    struct ir_block *upper = ir_block_create(builder->function, "switch");
    struct ir_value *bound = ir_constant(builder->function, value->type, cases[pivot].value);
    ir_build_branch(builder, ir_build_compare(builder, is_few ? IR_EQ : IR_ULT, value, bound),
                    lower, upper);
    if (!is_few) {
        builder->block = lower;
        build_search(builder, value, cases, pivot, otherwise);
    }
    uint32_t done = is_few ? 1 : pivot;
    builder->block = upper;
    build_search(builder, value, cases + done, count - done, otherwise);
}

static int compare_cases(const void *a, const void *b)
{
    uint64_t left = ((const struct ir_case *)a)->value, right = ((const struct ir_case *)b)->value;
    return (left > right) - (left < right);
}

void ir_build_switch(struct ir_builder *builder, struct ir_value *value, struct ir_case *cases,
                     uint32_t case_count, struct ir_block *otherwise)
{
    for (uint32_t i = 0; i < case_count; i++)
        cases[i].value &= ir_type_mask(value->type);
    if (case_count > 1)
        qsort(cases, case_count, sizeof *cases, compare_cases);
    build_search(builder, value, cases, case_count, otherwise);
}
