/* "Special Registers". */
#include "runtime/executor/translate/translate.h"

#include <string.h>

static struct decoded_value *read_special(struct decoder *decoder, enum special special)
{
    struct micro_op op = {.opcode = OP_SPECIAL};
    op.detail.special = special;
    return op_hoist(decoder, op, WIDTH_32,
                    special_varies_by_thread(special)     ? VARIES_BY_THREAD
                    : special_is_launch_constant(special) ? SAME_FOR_LAUNCH
                                                          : VARIES_BY_BLOCK);
}

struct decoded_value *special_value(struct decoder *decoder, enum special special)
{
    struct decoded_value *value = read_special(decoder, special);
    if (special == SPECIAL_BLOCK_X && decoder->code->allows_fusion)
        return build_binary(OP_ADD_32, read_special(decoder, SPECIAL_FUSED_INDEX), value);
    return value;
}

static struct decoded_value *lane_mask(struct decoder *decoder, const char *relation)
{
    struct decoded_value *one = build_constant(decoder, WIDTH_32, 1);
    struct decoded_value *own = build_binary(OP_SHL_32, one, special_value(decoder, SPECIAL_LANE));
    if (strcmp(relation, "eq") == 0)
        return own;
    bool counts_own = strcmp(relation, "le") == 0 || strcmp(relation, "gt") == 0;
    struct decoded_value *below = build_subtract(counts_own ? build_add(own, own) : own, one);
    return relation[0] == 'l' ? below : build_with_constant(OP_XOR_32, below, UINT32_MAX);
}

/* The fourth element of a vector is zero. */
static struct decoded_value *read_axis(struct translator *translator,
                                       const struct ptx_operand *name, enum special first)
{
    u32 axis = operand_component(translator, name, 4);
    return axis < 3 ? special_value(translator->decoder, first + (int)axis)
                    : build_constant(translator->decoder, WIDTH_32, 0);
}

/* Both clocks count nanoseconds. */
static struct decoded_value *read_clock(struct decoder *decoder)
{
    return op_append(decoder, (struct micro_op){.opcode = OP_CLOCK}, WIDTH_64);
}

static struct decoded_value *allocated_shared_size(struct decoder *decoder)
{
    u32 static_size = decoder->code->dynamic_shared_start - SHARED_MARGIN;
    struct decoded_value *size =
        build_with_constant(OP_ADD_32, special_value(decoder, SPECIAL_DYNAMIC_SHARED),
                            static_size + DEVICE_SHARED_GRANULARITY - 1);
    return build_with_constant(OP_AND_32, size, -DEVICE_SHARED_GRANULARITY);
}

/* The margin before a block's shared variables is the part that is reserved. In it, NVIDIA's
 * cooperative groups keep 288 bytes for tiles of several warps, which the checkers must know of. */
static struct decoded_value *reserved_scratch(struct decoder *decoder)
{
    enum { START = SHARED_MARGIN / 2, SIZE = 288 };
    static const struct ptx_symbol scratch = {
        .kind = PTX_VARIABLE, .name = "reserved", .variable = {.space = PTX_SHARED, .size = SIZE}};
    decode_note_variable(decoder, &scratch, START);
    return build_constant(decoder, WIDTH_32, START);
}

struct decoded_value *special_read_register(struct translator *translator,
                                            const struct ptx_operand *name)
{
    struct decoder *decoder = translator->decoder;
    switch (name->special) {
    case PTX_SPECIAL_THREAD:
        return read_axis(translator, name, SPECIAL_THREAD_X);
    case PTX_SPECIAL_THREADS:
        return read_axis(translator, name, SPECIAL_THREADS_X);
    case PTX_SPECIAL_BLOCK:
        return read_axis(translator, name, SPECIAL_BLOCK_X);
    case PTX_SPECIAL_BLOCKS:
        return read_axis(translator, name, SPECIAL_BLOCKS_X);
    case PTX_SPECIAL_LANE:
        return special_value(decoder, SPECIAL_LANE);
    case PTX_SPECIAL_WARP:
        return special_value(decoder, SPECIAL_WARP);
    case PTX_SPECIAL_WARPS:
        return build_constant(decoder, WIDTH_32, DEVICE_MULTIPROCESSOR_THREADS / WARP_SIZE);
    case PTX_SPECIAL_MULTIPROCESSOR:
        return special_value(decoder, SPECIAL_MULTIPROCESSOR);
    case PTX_SPECIAL_MULTIPROCESSORS:
        return build_constant(decoder, WIDTH_32, DEVICE_MULTIPROCESSORS);
    case PTX_SPECIAL_GRID:
        return special_value(decoder, SPECIAL_GRID);
    case PTX_SPECIAL_LANE_MASK:
        return lane_mask(decoder, strchr(name->name, '_') + 1);
    case PTX_SPECIAL_TIME:
        return read_clock(decoder);
    case PTX_SPECIAL_TIME_HIGH:
        return build_unary(OP_HIGH_WORD, read_clock(decoder));
    case PTX_SPECIAL_WORKSPACE_HIGH:
        return special_value(decoder, SPECIAL_WORKSPACE_HIGH);
    case PTX_SPECIAL_WORKSPACE_LOW:
        decoder->code->asks_for_workspace = true;
        return special_value(decoder, SPECIAL_WORKSPACE_LOW);
    case PTX_SPECIAL_DYNAMIC_SHARED:
        return special_value(decoder, SPECIAL_DYNAMIC_SHARED);
    case PTX_SPECIAL_TOTAL_SHARED:
        return allocated_shared_size(decoder);
    case PTX_SPECIAL_AGGREGATE_SHARED:
        return build_with_constant(OP_ADD_32, allocated_shared_size(decoder), SHARED_MARGIN);
    case PTX_SPECIAL_RESERVED_END:
        return build_constant(decoder, WIDTH_32, SHARED_MARGIN);
    case PTX_SPECIAL_RESERVED_SCRATCH:
        return reserved_scratch(decoder);
    case PTX_SPECIAL_RESERVED_START:
    case PTX_SPECIAL_COUNTER:
    case PTX_SPECIAL_ENVIRONMENT:
    case PTX_SPECIAL_GRAPH:
        return build_constant(decoder, WIDTH_32, 0);
    case PTX_SPECIAL_CLUSTER:
    case PTX_NOT_SPECIAL:
    case PTX_SPECIAL_COUNT:
        break;
    }
    translator_refuse(translator,
                      arena_format(&decoder->arena, "the special register '%s'", name->name));
}
