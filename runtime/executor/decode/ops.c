/* Makes values and ops. */
#include "runtime/executor/decode/ops.h"

#include <string.h>

#define WIDTH_OF(type) (sizeof(type) * WARP_SIZE)

const struct opcode_info opcode_infos[OPCODE_COUNT] = {
#define UNARY(id, result, ...) [OP_##id] = {PURE, WIDTH_OF(result), 0},
#define BINARY(id, result, a, b, ...) [OP_##id] = {PURE, WIDTH_OF(result), WIDTH_OF(b)},
#define TERNARY BINARY
#define COMPARE(id, type, meaning) [OP_##id] = {PURE, WIDTH_PREDICATE, WIDTH_OF(type)},
#define SELECT(id, type) [OP_##id] = {PURE, WIDTH_OF(type), WIDTH_OF(type)},
#define LOGIC(id, meaning) [OP_##id] = {PURE, WIDTH_PREDICATE, WIDTH_PREDICATE},
#include "runtime/executor/lanes/lanewise.def"
#define OPERATION(id, traits) [OP_##id] = {traits, 0, 0},
#include "runtime/executor/operations.def"
#undef OPERATION
};

struct decoded_value *value_new(struct decoder *decoder, enum width width)
{
    struct decoded_value *value = ARENA_NEW(&decoder->arena, struct decoded_value);
    value->decoder = decoder;
    value->width = width;
    value->variance = VARIES_FREELY;
    return value;
}

struct decoded_value *value_new_variable(struct decoder *decoder, enum width width)
{
    struct decoded_value *value = value_new(decoder, width);
    value->is_variable = true;
    return value;
}

struct decoded_value *value_new_pinned(struct decoder *decoder)
{
    struct decoded_value *value = value_new_variable(decoder, WIDTH_32);
    value->is_pinned = true;
    return value;
}

bool value_is_constant(const struct decoded_value *value, u64 *bits)
{
    if (value->is_variable || value->definition->opcode != OP_CONSTANT)
        return false;
    *bits = value->definition->detail.bits;
    return true;
}

static struct decoded_value *append(struct decoder *decoder, struct decoded_block *block,
                                    const struct micro_op *model, enum width width)
{
    struct micro_op *op = arena_copy(&decoder->arena, model, sizeof *model);
    op->instruction = decoder->instruction;
    if (width) {
        op->result = value_new(decoder, width);
        op->result->definition = op;
    }
    ARRAY_PUSH(&decoder->arena, &block->ops, op);
    return op->result;
}

struct decoded_value *op_append(struct decoder *decoder, struct micro_op op, enum width width)
{
    return append(decoder, decoder->block, &op, width);
}

struct decoded_value *op_hoist(struct decoder *decoder, struct micro_op op, enum width width,
                               enum variance variance)
{
    enum { DETAIL_WORDS = (sizeof op.detail + sizeof(u64) - 1) / sizeof(u64) };
    u64 key[5 + DETAIL_WORDS] = {op.opcode, (u64)op.rounding << 32 | width, (u64)op.sources[0],
                                 (u64)op.sources[1], (u64)op.sources[2]};
    memcpy(&key[5], &op.detail, sizeof op.detail);
    struct decoded_value *value = table_find(&decoder->hoisted, key, sizeof key);
    if (value)
        return value;

    value = append(decoder,
                   variance == VARIES_BY_BLOCK ? &decoder->block_setup : &decoder->launch_setup,
                   &op, width);
    value->variance = variance;
    value->is_pinned = true;
    decoder->hoisted_thread_values += variance == VARIES_BY_THREAD;
    *table_slot(&decoder->arena, &decoder->hoisted, arena_copy(&decoder->arena, key, sizeof key),
                sizeof key) = value;
    return value;
}

struct decoded_value *build_constant(struct decoder *decoder, enum width width, u64 bits)
{
    struct micro_op op = {.opcode = OP_CONSTANT};
    op.detail.bits = width == WIDTH_64 ? bits : width == WIDTH_32 ? (u32)bits : -(u32)(bits != 0);
    return op_hoist(decoder, op, width, SAME_FOR_LAUNCH);
}

struct decoded_value *build_ternary(enum opcode opcode, struct decoded_value *a,
                                    struct decoded_value *b, struct decoded_value *c)
{
    return op_append(a->decoder, (struct micro_op){.opcode = opcode, .sources = {a, b, c}},
                     opcode_infos[opcode].result);
}

struct decoded_value *build_binary(enum opcode opcode, struct decoded_value *a,
                                   struct decoded_value *b)
{
    return build_ternary(opcode, a, b, NULL);
}

struct decoded_value *build_unary(enum opcode opcode, struct decoded_value *a)
{
    return build_ternary(opcode, a, NULL, NULL);
}

struct decoded_value *build_with_constant(enum opcode opcode, struct decoded_value *a, u64 b)
{
    return build_binary(opcode, a,
                        build_constant(a->decoder, opcode_infos[opcode].second_source, b));
}

static enum opcode move_for(const struct decoded_value *value)
{
    return value->width == WIDTH_PREDICATE ? OP_MOVE_PREDICATE : FOR_WIDTH(MOVE_, value);
}

struct decoded_value *variable_read(struct decoded_value *variable)
{
    return build_unary(move_for(variable), variable);
}

void variable_write(struct decoded_value *variable, struct decoded_value *value)
{
    op_append(
        variable->decoder,
        (struct micro_op){.opcode = move_for(variable), .result = variable, .sources = {value}}, 0);
}

struct micro_op op_for_access(enum opcode opcode, enum ptx_space space,
                              struct decoded_value *address, s64 offset, u32 size)
{
    return (struct micro_op){
        .opcode = opcode,
        .detail.access = {.offset = offset,
                          .scale = 1,
                          .index_kind = address->width == WIDTH_64 ? INDEX_64 : INDEX_U32,
                          .space = space,
                          .size = size,
                          .whole_size = size,
                          .computes_range = true},
        .sources = {address},
    };
}

u32 decode_note_variable(struct decoder *decoder, const struct ptx_symbol *symbol, u64 offset)
{
    const struct observer *observer = decoder->device->observer;
    if (!observer || !observer->wants_gaps)
        return 0;
    ARRAY_PUSH(&decoder->kernel->program->arena, &decoder->code->variables,
               (struct placed_variable){symbol, (u32)offset});
    return symbol->variable.space == PTX_SHARED ? SHARED_GAP : LOCAL_GAP;
}

void decode_observe(struct decoder *decoder, const struct ptx_symbol *written,
                    struct decoded_value *value)
{
    const struct observer *observer = decoder->device->observer;
    if (observer && observer->observe)
        op_append(decoder,
                  (struct micro_op){OP_OBSERVE, .detail.written = written, .sources = {value}}, 0);
}
