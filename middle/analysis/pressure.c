/* Liveness by live intervals, as in linear-scan register allocation (Poletto and Sarkar, 1999). The
 * blocks are put in a line. A value is live from its definition to its last use, or to the end of
 * the loop if it is used in one that it was defined before:
 *
 *                                         %n  %i  %x    pressure
 *           %n = load i32 %count           |               1
 *     loop: %i = phi ...                   |   |           2
 *           %x = load f32 ...              |   |   |       3
 *           store ..., %x                  |   |           2
 *           branch (%i + 1 < %n), loop     |   |           2
 *
 * That overestimates where a value skips one side of a branch, but takes only linear time. The sums
 * are kept in a segment tree, so that a pass can ask about any interval, and record its changes.
 */
#include "middle/analysis/pressure.h"

#include "middle/analysis/cost.h"

enum { LONGEST_CHAIN = 8 };

struct node {
    int32_t added;   /* to all the points under it */
    int32_t highest; /* among those, without what its ancestors add */
};

struct pressure {
    const struct loops *loops;
    struct live_interval *values, *blocks, *of_loops; /* by id */
    bool *is_scalar;                                  /* by value id: see follows_from_launch */
    uint32_t point_count, leaf_count;
    struct node *tree; /* the children of node n are 2n and 2n + 1 */
};

struct ir_value *pressure_holder(struct ir_value *value)
{
    for (int steps = 0; steps < LONGEST_CHAIN && cost_is_absorbed(value); steps++)
        value = ir_operand(value, 0);
    return value;
}

/* Whether the value is the same throughout a thread block, and follows from the launch alone. */
static bool follows_from_launch(const struct pressure *pressure, const struct ir_value *value)
{
    if (value->opcode == IR_SPECIAL)
        return !ir_special_is_thread_index(value->special) && value->special != IR_LANEID;
    bool is_constant_load =
        value->opcode == IR_LOAD && (ir_operand(value, 0)->type == IR_PTR_CONSTANT ||
                                     ir_operand(value, 0)->type == IR_PTR_PARAM);
    if (!is_constant_load && value->opcode != IR_EXTRACT &&
        (!ir_has_trait(value, IR_PURE) || ir_has_trait(value, IR_SLOW) ||
         ir_type_is_float(value->type)))
        return false;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const struct ir_value *operand = ir_operand(value, i);
        if (operand->block ? !pressure->is_scalar[operand->id]
                           : operand->opcode == IR_PARAMETER && !value->block->function->is_kernel)
            return false;
    }
    return true;
}

uint32_t pressure_weight(const struct pressure *pressure, const struct ir_value *value)
{
    if (!value->block || value->type == IR_I1 || value->type == IR_VOID ||
        value->type == IR_TUPLE || value->opcode == IR_SLOT || cost_is_absorbed(value) ||
        pressure->is_scalar[value->id])
        return 0;
    return ir_type_size(value->type) > 4 ? 2 : 1;
}

/* Numbering */

static void number_block(struct pressure *pressure, const struct ir_block *block)
{
    uint32_t start = pressure->point_count;
    IR_FOR_EACH_IN_BLOCK(value, block) {
        uint32_t point = value->opcode == IR_PHI ? start : ++pressure->point_count;
        pressure->values[value->id] = (struct live_interval){point, point + 1};
        pressure->is_scalar[value->id] = follows_from_launch(pressure, value);
    }
    pressure->blocks[block->id] = (struct live_interval){start, ++pressure->point_count};
}

/* Numbers the blocks of a loop, or if `loop` is NULL of the function. */
static void number_region(struct pressure *pressure, const struct loop *loop)
{
    uint32_t start = pressure->point_count;
    ARRAY_FOR_EACH(block, loop ? &loop->blocks : &pressure->loops->dominators->order) {
        const struct loop *own = loop_of(pressure->loops, *block);
        if (own == loop)
            number_block(pressure, *block);
        else if (own->header == *block && own->parent == loop)
            number_region(pressure, own);
    }
    if (loop)
        pressure->of_loops[loop->id] = (struct live_interval){start, pressure->point_count};
}

static void extend_to_use(struct pressure *pressure, const struct ir_use *use)
{
    const struct ir_value *value = pressure_holder(use->value);
    if (!value->block)
        return;
    struct live_interval *interval = &pressure->values[value->id];
    const struct ir_block *block = ir_use_block(use);
    uint32_t end = use->user->opcode == IR_PHI ? pressure->blocks[block->id].end
                                               : pressure->values[use->user->id].start;
    for (const struct loop *loop = loop_of(pressure->loops, block);
         loop && pressure->of_loops[loop->id].start > interval->start; loop = loop->parent)
        end = pressure->of_loops[loop->id].end;
    interval->end = end > interval->end ? end : interval->end;
}

/* The segment tree */

static void update_node(struct node *tree, uint32_t node)
{
    int32_t left = tree[2 * node].highest, right = tree[2 * node + 1].highest;
    tree[node].highest = tree[node].added + (left > right ? left : right);
}

static void build_tree(struct pressure *pressure, const struct ir_function *function,
                       struct arena *arena)
{
    uint32_t leaves = 1;
    while (leaves <= pressure->point_count)
        leaves *= 2;
    pressure->leaf_count = leaves;
    struct node *tree = pressure->tree = ARENA_NEW_ARRAY(arena, struct node, 2 * (size_t)leaves);
    IR_FOR_EACH_INSTRUCTION(value, function) {
        int32_t weight = value->uses ? (int32_t)pressure_weight(pressure, value) : 0;
        tree[leaves + pressure->values[value->id].start].highest += weight;
        tree[leaves + pressure->values[value->id].end].highest -= weight;
    }
    for (uint32_t point = 1; point < leaves; point++)
        tree[leaves + point].highest += tree[leaves + point - 1].highest;
    for (uint32_t node = leaves; --node > 0;)
        update_node(tree, node);
}

/* `covered` is the interval that the node stands for. */
static int32_t highest_under(const struct node *tree, uint32_t node, struct live_interval covered,
                             struct live_interval wanted)
{
    if (wanted.start <= covered.start && covered.end <= wanted.end)
        return tree[node].highest;
    if (wanted.end <= covered.start || covered.end <= wanted.start)
        return INT32_MIN / 2;
    uint32_t middle = (covered.start + covered.end) / 2;
    int32_t left =
        highest_under(tree, 2 * node, (struct live_interval){covered.start, middle}, wanted);
    int32_t right =
        highest_under(tree, 2 * node + 1, (struct live_interval){middle, covered.end}, wanted);
    return tree[node].added + (left > right ? left : right);
}

static void add_under(struct node *tree, uint32_t node, struct live_interval covered,
                      struct live_interval wanted, int32_t registers)
{
    if (wanted.start <= covered.start && covered.end <= wanted.end) {
        tree[node].added += registers;
        tree[node].highest += registers;
    } else if (covered.start < wanted.end && wanted.start < covered.end) {
        uint32_t middle = (covered.start + covered.end) / 2;
        add_under(tree, 2 * node, (struct live_interval){covered.start, middle}, wanted, registers);
        add_under(tree, 2 * node + 1, (struct live_interval){middle, covered.end}, wanted,
                  registers);
        update_node(tree, node);
    }
}

struct pressure *pressure_compute(const struct ir_function *function, const struct loops *loops,
                                  struct arena *arena)
{
    struct pressure *pressure = ARENA_NEW(arena, struct pressure);
    *pressure = (struct pressure){
        .loops = loops,
        .values = ARENA_NEW_ARRAY(arena, struct live_interval, function->value_count),
        .is_scalar = ARENA_NEW_ARRAY(arena, bool, function->value_count),
        .blocks = ARENA_NEW_ARRAY(arena, struct live_interval, function->block_count),
        .of_loops = ARENA_NEW_ARRAY(arena, struct live_interval, loops->all.count),
    };
    number_region(pressure, NULL);
    IR_FOR_EACH_INSTRUCTION(user, function) {
        for (uint32_t i = 0; i < user->operand_count; i++)
            extend_to_use(pressure, &user->operands[i]);
    }
    build_tree(pressure, function, arena);
    return pressure;
}

struct live_interval pressure_interval(const struct pressure *pressure,
                                       const struct ir_value *value)
{
    return pressure->values[value->id];
}

struct live_interval pressure_loop_interval(const struct pressure *pressure,
                                            const struct loop *loop)
{
    return pressure->of_loops[loop->id];
}

struct live_interval pressure_block_interval(const struct pressure *pressure,
                                             const struct ir_block *block)
{
    return pressure->blocks[block->id];
}

int32_t pressure_in(const struct pressure *pressure, struct live_interval interval)
{
    return highest_under(pressure->tree, 1, (struct live_interval){0, pressure->leaf_count},
                         interval);
}

int32_t pressure_in_loop(const struct pressure *pressure, const struct loop *loop)
{
    return pressure_in(pressure, pressure->of_loops[loop->id]);
}

int32_t pressure_peak(const struct pressure *pressure)
{
    return pressure->tree[1].highest;
}

void pressure_add(struct pressure *pressure, struct live_interval interval, int32_t registers)
{
    add_under(pressure->tree, 1, (struct live_interval){0, pressure->leaf_count}, interval,
              registers);
}
