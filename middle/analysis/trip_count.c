/* Trip counts by symbolic execution: we run the loop at compile time, and count its iterations.
 * Only the values that follow from constants are computed, so any counter will do: `stride /= 2`
 * and `mask <<= 1` as well as `i++`. A value may also be an unknown plus a constant, which counts
 * `for (k = first; k < first + 8; k++)`.
 *
 * The same run gives the cost of full unrolling, since it shows which instructions would fold away.
 */
#include "middle/analysis/trip_count.h"

#include "middle/analysis/cost.h"
#include "middle/analysis/values/alias.h"
#include "middle/ir/fold.h"

enum { LARGEST_SLOT = 512 }; /* in bytes; the registers of a larger array would only spill */

/* A lattice, from the least known to the most. */
enum knowledge {
    UNKNOWN,
    LINEAR, /* an address or an index that differs between iterations only by a constant */
    KNOWN,  /* `symbol`, if there is one, plus `bits` */
};

struct abstract_value {
    enum knowledge knowledge;
    const struct ir_value *symbol;
    uint64_t bits;
};

struct block_facts {
    uint32_t iteration;          /* the latest iteration in which the block was reached */
    const struct ir_block *from; /* the only predecessor that reached it then, or NULL */
};

struct loop_simulator {
    struct arena *arena;
    const struct loops *loops;
    const struct loop *loop;
    struct abstract_value *values; /* by value id */
    struct block_facts *blocks;    /* by block id */
    ARRAY(struct abstract_value) inputs;
    uint32_t iteration; /* keeps counting from one loop to the next */
    struct trip_estimate estimate;
};

struct loop_simulator *trip_count_create_simulator(const struct ir_function *function,
                                                   const struct loops *loops, struct arena *arena)
{
    struct loop_simulator *simulator = ARENA_NEW(arena, struct loop_simulator);
    *simulator = (struct loop_simulator){
        .arena = arena,
        .loops = loops,
        .values = ARENA_NEW_ARRAY(arena, struct abstract_value, function->value_count),
        .blocks = ARENA_NEW_ARRAY(arena, struct block_facts, function->block_count),
    };
    return simulator;
}

static bool is_number(struct abstract_value known)
{
    return known.knowledge == KNOWN && !known.symbol;
}

static bool is_exact_sum(const struct ir_value *value)
{
    return value->opcode == IR_OFFSET ||
           (value->opcode == IR_ADD && value->flags & IR_NO_SIGNED_WRAP);
}

static struct abstract_value value_of(const struct loop_simulator *simulator,
                                      const struct ir_value *value)
{
    if (ir_is_constant(value))
        return (struct abstract_value){KNOWN, NULL, value->bits};
    if (loop_contains(simulator->loops, simulator->loop, value->block))
        return simulator->values[value->id];
    if (is_exact_sum(value) && ir_is_constant(ir_operand(value, 1)))
        return (struct abstract_value){KNOWN, ir_operand(value, 0), ir_operand(value, 1)->bits};
    return (struct abstract_value){KNOWN, value, 0};
}

/* Whether the result follows from the constant parts alone, as in (n + 1) + 2 or n + 1 < n + 8. */
static bool keeps_symbols_apart(const struct ir_value *value, struct abstract_value a,
                                struct abstract_value b)
{
    enum ir_type type = ir_operand(value, 0)->type;
    int64_t left = ir_sign_extend(type, a.bits), right = ir_sign_extend(type, b.bits);
    if (value->opcode == IR_COMPARE)
        return a.symbol == b.symbol && !(value->predicate & IR_AS_FLOAT) &&
               (value->predicate & IR_AS_SIGNED || value->predicate == IR_EQ ||
                value->predicate == IR_NE || (ir_type_is_pointer(type) && left >= 0 && right >= 0));
    return is_exact_sum(value) && !(a.symbol && b.symbol) &&
           (__int128)left + right == ir_sign_extend(type, a.bits + b.bits);
}

static bool is_address_arithmetic(const struct ir_value *value)
{
    return value->opcode == IR_ADD || value->opcode == IR_SUB || value->opcode == IR_OFFSET ||
           value->opcode == IR_SEXT || value->opcode == IR_TRUNC || value->opcode == IR_SPACECAST ||
           ir_is_with_constant(value, IR_SHL) || ir_is_with_constant(value, IR_MUL);
}

static struct abstract_value evaluate(const struct loop_simulator *simulator,
                                      const struct ir_value *value)
{
    struct abstract_value operands[3] = {0};
    uint64_t bits[3] = {0}, result;
    enum knowledge least = KNOWN;
    bool has_symbol = false;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        operands[i] = value_of(simulator, ir_operand(value, i));
        bool decides = (value->opcode == IR_AND || value->opcode == IR_OR) &&
                       is_number(operands[i]) &&
                       operands[i].bits == (value->opcode == IR_OR ? ir_type_mask(value->type) : 0);
        if (decides)
            return operands[i];
        least = operands[i].knowledge < least ? operands[i].knowledge : least;
        has_symbol |= operands[i].symbol != NULL;
        bits[i] = operands[i].bits;
    }
    if (value->opcode == IR_SELECT && is_number(operands[0]))
        return operands[bits[0] ? 1 : 2];
    if (least == KNOWN && value->operand_count > 0 &&
        (!has_symbol || keeps_symbols_apart(value, operands[0], operands[1])) &&
        ir_fold(value, bits, &result)) {
        const struct ir_value *symbol =
            operands[0].symbol ? operands[0].symbol : operands[1].symbol;
        return (struct abstract_value){KNOWN, value->opcode == IR_COMPARE ? NULL : symbol, result};
    }
    return (struct abstract_value){
        .knowledge = least != UNKNOWN && is_address_arithmetic(value) ? LINEAR : UNKNOWN};
}

static void run_instruction(struct loop_simulator *simulator, const struct ir_value *value)
{
    struct abstract_value known =
        ir_has_trait(value, IR_PURE) ? evaluate(simulator, value) : (struct abstract_value){0};
    simulator->values[value->id] = known;
    if (alias_is_plain(value) && value_of(simulator, ir_operand(value, 0)).knowledge != UNKNOWN) {
        /* Unrolling frees the slot only if the offset is not a constant already. */
        struct extent extent = alias_extent(value);
        if (extent.object && extent.object->opcode == IR_SLOT && extent.base != extent.object &&
            extent.object->size <= LARGEST_SLOT) {
            simulator->estimate.frees_slots = true;
            return;
        }
    }
    if (known.knowledge == UNKNOWN)
        simulator->estimate.cost += cost_of_instruction(value);
}

/* Returns whether the block may go back to the header. */
static bool run_terminator(struct loop_simulator *simulator, const struct ir_block *block)
{
    const struct loop *loop = simulator->loop;
    struct abstract_value condition = {0};
    if (block->successor_count == 2) {
        condition = value_of(simulator, ir_operand(block->last, 0));
        simulator->estimate.cost += !is_number(condition);
    }
    bool has_exit = loop_exit_from(simulator->loops, loop, block), goes_back = false;
    const struct ir_value *test = has_exit ? ir_operand(block->last, 0) : NULL;
    for (uint32_t i = 0; test && (test->opcode == IR_AND || test->opcode == IR_OR) && i < 2; i++)
        simulator->estimate.is_counted |= is_number(value_of(simulator, ir_operand(test, i)));
    simulator->estimate.is_counted |= has_exit && is_number(condition);

    for (uint32_t i = 0; i < block->successor_count; i++) {
        if (is_number(condition) && condition.bits == i)
            continue;
        struct block_facts *next = &simulator->blocks[block->successors[i]->id];
        goes_back |= block->successors[i] == loop->header;
        *next = (struct block_facts){simulator->iteration,
                                     next->iteration == simulator->iteration ? NULL : block};
    }
    return goes_back;
}

static void enter_header(struct loop_simulator *simulator, const struct ir_block *from)
{
    const struct ir_block *header = simulator->loop->header;
    simulator->inputs.count = 0;
    IR_FOR_EACH_PHI(phi, header)
        ARRAY_PUSH(simulator->arena, &simulator->inputs,
                   value_of(simulator, ir_phi_input(phi, from)));
    uint32_t i = 0;
    IR_FOR_EACH_PHI(phi, header)
        simulator->values[phi->id] = simulator->inputs.items[i++];
    simulator->blocks[header->id].iteration = ++simulator->iteration;
}

/* A block with a back edge is the header of an inner loop, whose phis are unknown. */
static const struct ir_block *only_way_in(const struct loop_simulator *simulator,
                                          const struct ir_block *block)
{
    ARRAY_FOR_EACH(from, &block->predecessors) {
        if (!is_forward_edge(simulator->loops->dominators, *from, block))
            return NULL;
    }
    return simulator->blocks[block->id].from;
}

static bool run_iteration(struct loop_simulator *simulator)
{
    const struct loop *loop = simulator->loop;
    bool goes_back = false;
    ARRAY_FOR_EACH(item, &loop->blocks) {
        const struct ir_block *block = *item;
        if (simulator->blocks[block->id].iteration != simulator->iteration)
            continue;
        const struct ir_block *from = only_way_in(simulator, block);
        for (const struct ir_value *value = block->first; value->next; value = value->next) {
            if (value->opcode != IR_PHI)
                run_instruction(simulator, value);
            else if (block != loop->header)
                simulator->values[value->id] = from ? value_of(simulator, ir_phi_input(value, from))
                                                    : (struct abstract_value){0};
        }
        goes_back |= run_terminator(simulator, block);
    }
    return goes_back;
}

/* In an irreducible loop, a cycle with two entries, a block could be reached after the run has
 * passed it. */
static bool is_reducible(const struct loops *loops, const struct loop *loop)
{
    ARRAY_FOR_EACH(block, &loop->blocks) {
        ARRAY_FOR_EACH(from, &(*block)->predecessors) {
            if (!is_forward_edge(loops->dominators, *from, *block) &&
                !dominates(loops->dominators, *block, *from))
                return false;
        }
    }
    return true;
}

struct trip_estimate trip_count_estimate(struct loop_simulator *simulator, const struct loop *loop,
                                         uint32_t most_iterations, uint32_t highest_cost)
{
    struct trip_estimate *estimate = &simulator->estimate;
    *estimate = (struct trip_estimate){0};
    simulator->loop = loop;
    if (!is_reducible(simulator->loops, loop))
        return *estimate;
    for (uint32_t iterations = 1; iterations <= most_iterations && estimate->cost <= highest_cost;
         iterations++) {
        enter_header(simulator, iterations == 1 ? loop->preheader : loop->latch);
        if (!run_iteration(simulator))
            estimate->iterations = iterations;
        if (estimate->iterations || !estimate->is_counted)
            break;
    }
    return *estimate;
}
