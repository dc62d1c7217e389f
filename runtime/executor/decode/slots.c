/* Register allocation: gives every value its place in the register file.
 *
 * A kernel names hundreds of registers, and each is a kilobyte here, so they must share slots if a
 * gang is to stay in the cache. This is linear scan (Poletto and Sarkar, 1999) with no limit on
 * slots. Values that are local to a basic block have their own pool of slots, which are never live
 * in a waiting thread. A function's other slots lie above those of its callers. Around a call that
 * may be recursive, it saves them on the stack. */
#include "runtime/executor/decode/ops.h"

#include <stdlib.h>

/* Registers are padded, or they would all map to a few sets of the cache. */
enum { CACHE_LINE = 64, SLOT_PADDING = 128 };

struct slot {
    struct register_place place;
    u64 live_mask;
};

struct slot_pool {
    ARRAY(struct slot) all;
    ARRAY(struct slot) free;
    u32 used;
};

struct allocator {
    struct decoder *decoder;
    struct slot_pool local[WIDTH_COUNT], crossing[WIDTH_COUNT];
    u32 live_bits_given;
};

static struct register_place new_place(struct code *code, enum width width, bool is_uniform)
{
    u32 size = width == WIDTH_PREDICATE ? GANG_WARPS * width
               : is_uniform             ? width
                                        : code->gang_warps * width + SLOT_PADDING;
    u32 offset = (u32)round_up(code->registers_size, size < CACHE_LINE ? size : CACHE_LINE);
    code->registers_size = offset + size;
    return (struct register_place){offset, is_uniform ? 0 : width};
}

static void pin(struct decoded_value *value)
{
    if (value->is_pinned && !value->place.offset) {
        value->place = new_place(value->decoder->code, value->width, value_is_uniform(value));
        value->live_mask = value->is_variable ? LIVE_EVERYWHERE : 0;
    }
}

/* ---- Recursion ---- */

static bool may_recurse(const struct decoded_function *caller, const struct decoded_block *block)
{
    ARRAY_FOR_EACH(callee, &block->callees) {
        if (*callee && (*callee)->reaches[caller->index])
            return true;
    }
    return false;
}

static void move_stack_top(struct decoder *decoder, enum opcode opcode, u32 distance)
{
    struct decoded_value *top = decoder->stack_top;
    op_append(decoder,
              (struct micro_op){.opcode = opcode,
                                .result = top,
                                .sources = {top, build_constant(decoder, WIDTH_32, distance)}},
              0);
}

/* Adds the ops that store values below the top of the stack, or load them from there. */
static void transfer(struct decoder *decoder, const struct decoded_values *values,
                     enum opcode opcode)
{
    s64 offset = 0;
    ARRAY_FOR_EACH(each, values) {
        struct decoded_value *value = *each, *saved = value;
        if (value->width == WIDTH_PREDICATE && opcode == OP_STORE)
            saved = build_ternary(OP_SELECT_32, build_constant(decoder, WIDTH_32, 1),
                                  build_constant(decoder, WIDTH_32, 0), value);
        else if (value->width == WIDTH_PREDICATE)
            saved = value_new(decoder, WIDTH_32);

        u32 size = saved->width / WARP_SIZE;
        offset -= size;
        struct micro_op op = op_for_access(opcode, PTX_LOCAL, decoder->stack_top, offset, size);
        op.detail.access.whole_size = sizeof(u32);
        op.detail.access.index_range = SPARE_INDEX_RANGE + 1;
        op.detail.access.computes_range = each == values->items;
        op.detail.access.history = decoder->code->access_count++;
        op.detail.access.is_spill = true;
        *(opcode == OP_STORE ? &op.sources[OPERAND] : &op.result) = saved;
        op_append(decoder, op, 0);
        if (saved != value && opcode == OP_LOAD)
            op_append(decoder,
                      (struct micro_op){.opcode = OP_EQUAL_32,
                                        .result = value,
                                        .sources = {saved, build_constant(decoder, WIDTH_32, 1)}},
                      0);
    }
}

static void save_around_call(struct decoder *decoder, struct decoded_block *call)
{
    struct decoded_block *resume = call->successors.items[0];
    u32 size = 0;
    ARRAY_FOR_EACH(value, &resume->live)
        size += (*value)->width == WIDTH_64 ? sizeof(u64) : sizeof(u32);

    struct micro_op *jump = ARRAY_POP(&call->ops);
    decoder->instruction = jump->instruction;
    decoder->block = call;
    move_stack_top(decoder, OP_ADD_32, size);
    op_append(decoder, (struct micro_op){.opcode = OP_CHECK_STACK, .sources = {decoder->stack_top}},
              0);
    transfer(decoder, &resume->live, OP_STORE);
    ARRAY_PUSH(&decoder->arena, &call->ops, jump);

    struct micro_ops rest = resume->ops;
    resume->ops = (struct micro_ops){0};
    decoder->block = resume;
    transfer(decoder, &resume->live, OP_LOAD);
    move_stack_top(decoder, OP_SUB_32, size);
    ARRAY_FOR_EACH(op, &rest)
        ARRAY_PUSH(&decoder->arena, &resume->ops, *op);
}

/* ---- Intervals ---- */

/* Uses are at even positions and definitions at odd ones, so a result may take a source's slot. */
static void touch(struct decoded_values *values, struct decoded_value *value, u32 position)
{
    pin(value);
    if (value->is_pinned)
        return;
    if (!value->has_interval) {
        value->has_interval = true;
        value->start = value->end = position;
        ARRAY_PUSH(&value->decoder->arena, values, value);
    }
    value->end = position;
}

/* Returns the values in the order of their starts. */
static struct decoded_values find_intervals(const struct decoded_function *function)
{
    struct decoded_values values = {0};
    u32 position = 0;
    ARRAY_FOR_EACH(block, &function->blocks) {
        ARRAY_FOR_EACH(value, &(*block)->live)
            touch(&values, *value, position);
        ARRAY_FOR_EACH(op, &(*block)->ops) {
            FOR_EACH_SOURCE(source, *op)
            touch(&values, *source, position);
            if ((*op)->result)
                touch(&values, (*op)->result, position + 1);
            position += 2;
        }
        ARRAY_FOR_EACH(successor, &(*block)->successors) {
            ARRAY_FOR_EACH(value, &(*successor)->live)
                touch(&values, *value, position - 1);
        }
    }
    return values;
}

static int compare_ends(const void *left, const void *right)
{
    const struct decoded_value *a = *(struct decoded_value *const *)left,
                               *b = *(struct decoded_value *const *)right;
    return a->end != b->end ? (int)(a->end - b->end) : (int)(a->start - b->start);
}

/* ---- Slots ---- */

static struct slot_pool *pool_for(struct allocator *allocator, const struct decoded_value *value)
{
    return &(value->crosses_blocks ? allocator->crossing
                                   : allocator->local)[value->width / WIDTH_32];
}

static struct slot take_slot(struct allocator *allocator, const struct decoded_value *value)
{
    struct slot_pool *pool = pool_for(allocator, value);
    if (pool->free.count > 0)
        return ARRAY_POP(&pool->free);
    if (pool->used == pool->all.count) {
        struct slot slot = {new_place(allocator->decoder->code, value->width, false), 0};
        if (value->crosses_blocks)
            slot.live_mask = UINT64_C(1) << allocator->live_bits_given++ % LIVE_REGISTER_BITS;
        ARRAY_PUSH(&allocator->decoder->arena, &pool->all, slot);
    }
    return pool->all.items[pool->used++];
}

static void scan(struct allocator *allocator, struct decoded_values values)
{
    struct arena *arena = &allocator->decoder->arena;
    if (values.count == 0)
        return;
    struct decoded_value **ending = arena_copy(arena, values.items, values.count * sizeof *ending);
    qsort(ending, values.count, sizeof *ending, compare_ends);
    ARRAY_FOR_EACH(value, &values) {
        for (; (*ending)->end < (*value)->start; ending++)
            ARRAY_PUSH(arena, &pool_for(allocator, *ending)->free,
                       (struct slot){(*ending)->place, (*ending)->live_mask});
        struct slot slot = take_slot(allocator, *value);
        (*value)->place = slot.place;
        (*value)->live_mask = slot.live_mask;
    }
}

/* Its callers have their slots already, except those that it may call in turn, whose slots will lie
 * above its own. */
static void assign_slots(struct allocator *allocator, struct decoded_function *function)
{
    for (u32 i = 0; i < WIDTH_COUNT; i++) {
        struct slot_pool *pool = &allocator->crossing[i];
        allocator->local[i].used = allocator->local[i].free.count = 0;
        pool->used = pool->free.count = 0;
        ARRAY_FOR_EACH(caller, &allocator->decoder->functions) {
            if ((*caller)->reaches[function->index] && (*caller)->slots_end[i] > pool->used)
                pool->used = (*caller)->slots_end[i];
        }
    }
    scan(allocator, find_intervals(function));
    for (u32 i = 0; i < WIDTH_COUNT; i++)
        function->slots_end[i] = allocator->crossing[i].used;

    ARRAY_FOR_EACH(block, &function->blocks) {
        ARRAY_FOR_EACH(value, &(*block)->live)
            (*block)->live_in |= (*value)->live_mask;
    }
    ARRAY_FOR_EACH(block, &function->blocks) {
        if ((*block)->is_call)
            function->live_across_calls |= (*block)->successors.items[0]->live_in;
    }
}

void decode_assign_places(struct decoder *decoder)
{
    /* A source that an operation lacks is read from a row of zeros. */
    decoder->code->registers_size = WIDTH_64;
    decoder->code->spare_register = new_place(decoder->code, WIDTH_64, false).offset;

    struct allocator allocator = {.decoder = decoder};
    for (u32 i = decoder->functions.count; i-- > 0;) {
        struct decoded_function *function = decoder->functions.items[i];
        ARRAY_FOR_EACH(block, &function->blocks) {
            if (may_recurse(function, *block))
                save_around_call(decoder, *block);
        }
        assign_slots(&allocator, function);
    }

    const struct decoded_block *setups[] = {&decoder->block_setup, &decoder->launch_setup};
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        ARRAY_FOR_EACH(op, &setups[i]->ops) {
            if ((*op)->result)
                pin((*op)->result);
        }
    }
}
