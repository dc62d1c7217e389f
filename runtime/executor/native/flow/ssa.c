/* SSA construction: turns the interpreter's registers back into SSA values.
 *
 * Each register that is live where paths meet gets a phi, and the phis that turn out to have one
 * input are removed. Those at the exits of loops stay (loop-closed SSA): a counter is then the same
 * for all lanes that are still in the loop, although each leaves with its own value. */
#include "runtime/executor/native/flow/flow.h"

#include <string.h>

enum { SET_BITS = 64 };

struct slot {
    u32 number;
    struct register_place place;
    enum width width;
    struct flow_value *fixed, *current; /* `fixed` is for a hoisted value */
};

struct liveness {
    struct pointer_table by_offset;
    ARRAY(struct slot *) slots; /* those that are not fixed */
    u32 words;                  /* in a set of them */
    u64 *sets;                  /* the live ones at the start of each block */
};

static struct flow_value *new_value(struct flow *flow, struct flow_value model)
{
    model.number = flow->values.count;
    ARRAY_PUSH(&flow->arena, &flow->values, arena_copy(&flow->arena, &model, sizeof model));
    return ARRAY_LAST(&flow->values);
}

/* Returns NULL for a register that nothing writes. */
static struct slot *slot_at(const struct flow *flow, struct register_place place)
{
    return pointer_table_find(&flow->liveness->by_offset, (void *)(u64)place.offset);
}

static struct slot *add_slot(struct flow *flow, const struct operation *operation)
{
    struct slot *slot = ARENA_NEW(&flow->arena, struct slot);
    *slot = (struct slot){.place = operation->result, .width = operation->result_width};
    *pointer_table_slot(&flow->arena, &flow->liveness->by_offset, (void *)(u64)slot->place.offset) =
        slot;
    return slot;
}

static void read_sources(const struct flow *flow, struct flow_op *op)
{
    for (u32 i = 0; i < SOURCE_COUNT; i++) {
        const struct slot *slot = slot_at(flow, op->operation->source[i]);
        op->sources[i] = slot ? slot->fixed ?: slot->current : flow->zero;
    }
}

/* ---- Hoisted values ---- */

/* The address of a variable changes from run to run. As a constant it would be part of the cache's
 * key, which would then never match. */
static bool is_constant(const struct flow_op *op, const struct block *block)
{
    const struct operation *operation = op->operation;
    if (operation->opcode == OP_CONSTANT)
        return !memory_is_ours(block->memory, operation->detail.bits);
    if (operation->opcode == OP_SPECIAL)
        return special_is_block_size(operation->detail.special);
    for (u32 i = 0; i < SOURCE_COUNT; i++) {
        if (op->sources[i]->origin != ORIGIN_CONSTANT)
            return false;
    }
    return flow_is_lanewise(op);
}

/* The interpreter has folded the constants already, so we only look at its registers. */
static void fix_setup(struct flow *flow, struct flow_block *setup, enum value_origin origin,
                      const struct block *block)
{
    ARRAY_FOR_EACH(op, &setup->ops) {
        const struct operation *operation = op->operation;
        read_sources(flow, op);
        struct flow_value value = {.origin = origin,
                                   .width = operation->result_width,
                                   .place = operation->result,
                                   .op = op};
        if (origin == ORIGIN_LAUNCH && is_constant(op, block)) {
            value.origin = ORIGIN_CONSTANT;
            value.bits = value.width == WIDTH_64 ? *longs_of(block->gangs, value.place, 0)
                                                 : *words_of(block->gangs, value.place, 0);
        }
        add_slot(flow, operation)->fixed = op->result = new_value(flow, value);
    }
}

/* ---- Liveness ---- */

static u64 *live_set(const struct flow *flow, const struct flow_block *block)
{
    return flow->liveness->sets + (size_t)block->index * flow->liveness->words;
}

static void set_bit(u64 *set, const struct slot *slot, bool is_set)
{
    if (!slot || slot->fixed)
        return;
    u64 bit = UINT64_C(1) << slot->number % SET_BITS, *word = &set[slot->number / SET_BITS];
    *word = is_set ? *word | bit : *word & ~bit;
}

static void find_live(const struct flow *flow, const struct flow_block *block, u32 position,
                      u64 *set)
{
    memset(set, 0, flow->liveness->words * sizeof *set);
    ARRAY_FOR_EACH(edge, &block->outgoing) {
        for (u32 i = 0; i < flow->liveness->words; i++)
            set[i] |= live_set(flow, (*edge)->to)[i];
    }
    for (u32 i = block->ops.count; i-- > position;) {
        const struct operation *operation = block->ops.items[i].operation;
        set_bit(set, slot_at(flow, operation->result), false);
        for (u32 source = 0; source < SOURCE_COUNT; source++) {
            if (operation->source[source].stride)
                set_bit(set, slot_at(flow, operation->source[source]), true);
        }
    }
}

static void solve_liveness(struct flow *flow)
{
    struct liveness *liveness = flow->liveness;
    ARRAY_FOR_EACH(op, &flow->ops) {
        const struct operation *operation = (*op)->operation;
        if (operation->result_width && !slot_at(flow, operation->result)) {
            struct slot *slot = add_slot(flow, operation);
            slot->number = liveness->slots.count;
            ARRAY_PUSH(&flow->arena, &liveness->slots, slot);
        }
    }
    liveness->words = liveness->slots.count / SET_BITS + 1;
    liveness->sets = ARENA_NEW_ARRAY(&flow->arena, u64, liveness->words * flow->blocks.count);

    u64 *set = ARENA_NEW_ARRAY(&flow->arena, u64, liveness->words);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (u32 i = flow->blocks.count; i-- > 0;) {
            u64 *known = live_set(flow, flow->blocks.items[i]);
            find_live(flow, flow->blocks.items[i], 0, set);
            has_changed |= memcmp(known, set, liveness->words * sizeof *set) != 0;
            memcpy(known, set, liveness->words * sizeof *set);
        }
    }
}

static struct binding_list bind_current(struct flow *flow, const u64 *set)
{
    struct binding_list bindings = {0};
    ARRAY_FOR_EACH(each, &flow->liveness->slots) {
        const struct slot *slot = *each;
        if (set[slot->number / SET_BITS] >> slot->number % SET_BITS & 1)
            ARRAY_PUSH(&flow->arena, &bindings, (struct flow_binding){slot->place, slot->current});
    }
    return bindings;
}

/* ---- Renaming ---- */

static bool is_move(const struct flow_op *op)
{
    enum opcode opcode = op->operation->opcode;
    return opcode == OP_MOVE_32 || opcode == OP_MOVE_64 || opcode == OP_MOVE_PREDICATE;
}

static void enter(const struct flow *flow, const struct flow_block *block)
{
    ARRAY_FOR_EACH(binding, &block->live)
        slot_at(flow, binding->place)->current = binding->value;
}

static void write_result(const struct flow *flow, const struct flow_op *op)
{
    if (op->operation->result_width)
        slot_at(flow, op->operation->result)->current = op->result ?: op->sources[0];
}

/* A move gets no result: its register holds its source. */
static void rename_block(struct flow *flow, struct flow_block *block)
{
    enter(flow, block);
    ARRAY_FOR_EACH(op, &block->ops) {
        enum width width = op->operation->result_width;
        read_sources(flow, op);
        if (width && !is_move(op))
            op->result = new_value(
                flow,
                (struct flow_value){.origin = ORIGIN_OP, .width = width, .op = op, .block = block});
        write_result(flow, op);
    }
    ARRAY_FOR_EACH(each, &block->outgoing) {
        struct flow_edge *edge = *each;
        const struct binding_list *live = &edge->to->live;
        edge->values = ARENA_NEW_ARRAY(&flow->arena, struct flow_value *, live->count);
        for (u32 i = 0; i < live->count; i++)
            edge->values[i] = slot_at(flow, live->items[i].place)->current;
    }
}

/* The kernel's entry may head a loop, but what is live there is unset. */
static void place_phis(struct flow *flow, struct flow_block *block)
{
    block->live = bind_current(flow, live_set(flow, block));
    for (u32 i = 0; i < block->live.count; i++) {
        struct flow_binding *binding = &block->live.items[i];
        binding->value =
            new_value(flow, (struct flow_value){.origin = ORIGIN_PHI,
                                                .width = slot_at(flow, binding->place)->width,
                                                .block = block,
                                                .position = i});
        ARRAY_PUSH(&flow->arena, &block->phis, binding->value);
    }
}

/* ---- Removing phis ---- */

static struct flow_value *resolve(struct flow_value **value)
{
    while ((*value)->replacement)
        *value = (*value)->replacement;
    return *value;
}

/* The outermost loop that an edge into the block leaves, or NULL. */
static const struct flow_block *find_left_loop(const struct flow *flow,
                                               const struct flow_block *block)
{
    for (u32 i = 0; i < block->index; i++) {
        const struct flow_block *header = flow->blocks.items[i];
        if (!header->is_header || header->loop_end >= block->index)
            continue;
        ARRAY_FOR_EACH(edge, &block->incoming) {
            if (flow_is_in_loop((*edge)->from, header))
                return header;
        }
    }
    return NULL;
}

/* Returns NULL if it has several. */
static struct flow_value *only_input(const struct flow *flow, const struct flow_value *phi)
{
    struct flow_value *only = phi->block == flow->entry ? flow->zero : NULL;
    ARRAY_FOR_EACH(edge, &phi->block->incoming) {
        struct flow_value *input = resolve(&(*edge)->values[phi->position]);
        if (only && input != only && input != phi)
            return NULL;
        only = input == phi ? only : input;
    }
    return only;
}

static bool remove_phis(const struct flow *flow, struct flow_block *block,
                        const struct flow_block *left_loop)
{
    u32 count = block->phis.count;
    block->phis.count = 0;
    for (u32 i = 0; i < count; i++) {
        struct flow_value *phi = block->phis.items[i], *input = only_input(flow, phi);
        if (input && !(left_loop && flow_is_in_loop(input->block, left_loop)))
            phi->replacement = input;
        else
            block->phis.items[block->phis.count++] = phi;
    }
    return block->phis.count < count;
}

static void resolve_block(struct flow_block *block)
{
    ARRAY_FOR_EACH(binding, &block->live) {
        struct flow_value *value = resolve(&binding->value);
        value->crosses_blocks = !flow_is_hoisted(value);
    }
    ARRAY_FOR_EACH(op, &block->ops) {
        FOR_EACH_OPERAND(source, op)
            resolve(source);
    }
    ARRAY_FOR_EACH(edge, &block->outgoing) {
        for (u32 i = 0; i < (*edge)->to->live.count; i++)
            resolve(&(*edge)->values[i]);
    }
}

static void prune(struct flow *flow)
{
    const struct flow_block **left_loops =
        ARENA_NEW_ARRAY(&flow->arena, const struct flow_block *, flow->blocks.count);
    for (u32 i = 0; i < flow->blocks.count; i++)
        left_loops[i] = find_left_loop(flow, flow->blocks.items[i]);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (u32 i = 0; i < flow->blocks.count; i++)
            has_changed |= remove_phis(flow, flow->blocks.items[i], left_loops[i]);
    }
    ARRAY_FOR_EACH(block, &flow->blocks)
        resolve_block(*block);

    u32 count = flow->values.count;
    flow->values.count = 0;
    for (u32 i = 0; i < count; i++) {
        struct flow_value *value = flow->values.items[i];
        value->number = flow->values.count;
        if (!value->replacement)
            flow->values.items[flow->values.count++] = value;
    }
}

void flow_build_ssa(struct flow *flow, const struct block *block)
{
    flow->liveness = ARENA_NEW(&flow->arena, struct liveness);
    flow->zero = new_value(flow, (struct flow_value){.origin = ORIGIN_CONSTANT});
    fix_setup(flow, &flow->launch_setup, ORIGIN_LAUNCH, block);
    fix_setup(flow, &flow->block_setup, ORIGIN_BLOCK, block);
    solve_liveness(flow);
    ARRAY_FOR_EACH(each, &flow->blocks)
        place_phis(flow, *each);
    ARRAY_FOR_EACH(each, &flow->blocks)
        rename_block(flow, *each);
    prune(flow);
}

struct binding_list flow_live_before(struct flow *flow, const struct flow_block *block,
                                     u32 position)
{
    u64 *set = ARENA_NEW_ARRAY(&flow->arena, u64, flow->liveness->words);
    find_live(flow, block, position, set);
    enter(flow, block);
    for (u32 i = 0; i < position; i++)
        write_result(flow, &block->ops.items[i]);
    return bind_current(flow, set);
}
