/* Algebraic simplification, or peephole optimisation (LLVM's InstCombine): many small rules,
 * applied until none fits.
 *
 *     %a = add i32 %x, 1
 *     %b = add i32 %a, 2        =>       %b = add i32 %x, 3
 *     %c = mul i32 %b, 4                 %c = shl i32 %b, 2
 *
 * The rules also put code in a canonical form, with constants on the right for example, so that
 * later passes have fewer patterns to match. This file is the work list: when an instruction
 * changes, its users and its operands get another look. It leaves the control-flow graph alone.
 */
#include "middle/passes/scalar/simplify.h"

#include "middle/ir/dominators.h"
#include "middle/ir/fold.h"
#include "middle/passes/passes.h"

#include <string.h>

struct simplifier {
    struct arena *arena;
    const struct dominators *dominators;
    struct ir_value_list work;
    uint32_t original_count; /* values with higher ids are new */
    ARRAY(bool) is_queued;   /* by value id */
};

static void enqueue(struct simplifier *simplifier, struct ir_value *value)
{
    while (simplifier->is_queued.count <= value->id)
        ARRAY_PUSH(simplifier->arena, &simplifier->is_queued, false);
    if (value->block && !simplifier->is_queued.items[value->id]) {
        simplifier->is_queued.items[value->id] = true;
        ARRAY_PUSH(simplifier->arena, &simplifier->work, value);
    }
}

/* An undefined operand may be anything, so let it be zero. */
static struct ir_value *fold(struct ir_function *function, const struct ir_value *value)
{
    uint64_t operands[3] = {0}, result;
    for (uint32_t i = 0; i < value->operand_count; i++) {
        const struct ir_value *operand = ir_operand(value, i);
        if (operand->opcode == IR_UNDEFINED &&
            (value->opcode == IR_BITCAST || value->opcode == IR_TRUNC))
            return ir_undefined(function, value->type);
        if (operand->opcode != IR_CONSTANT && operand->opcode != IR_UNDEFINED)
            return NULL;
        operands[i] = operand->bits;
    }
    return ir_fold(value, operands, &result) ? ir_constant(function, value->type, result) : NULL;
}

/* A trivial phi, whose inputs are one value apart from itself and undefined ones, is that value, if
 * that dominates it. */
static struct ir_value *simplify_phi(const struct simplifier *simplifier,
                                     const struct ir_value *phi)
{
    struct ir_value *only = NULL;
    for (uint32_t i = 0; i < phi->operand_count; i++) {
        struct ir_value *input = ir_operand(phi, i);
        if (input == phi || input == only || input->opcode == IR_UNDEFINED)
            continue;
        if (only)
            return NULL;
        only = input;
    }
    if (!only)
        return ir_undefined(phi->block->function, phi->type);
    return !only->block || (only->block != phi->block &&
                            dominates(simplifier->dominators, only->block, phi->block))
               ? only
               : NULL;
}

static struct ir_value *simplify_branch(struct ir_value *branch)
{
    struct ir_value *opposite = simplify_match_not(ir_operand(branch, 0));
    if (!opposite)
        return NULL;
    struct ir_block **successors = branch->block->successors, *first = successors[0];
    successors[0] = successors[1];
    successors[1] = first;
    ir_set_operand(branch, 0, opposite);
    return branch;
}

static struct ir_value *put_constant_last(struct ir_value *value)
{
    struct ir_value *a = ir_operand(value, 0), *b = ir_operand(value, 1);
    if (!ir_is_constant(a) || ir_is_constant(b))
        return NULL;
    ir_set_operand(value, 0, b);
    ir_set_operand(value, 1, a);
    if (value->opcode == IR_COMPARE)
        value->predicate = ir_predicate_swapped(value->predicate);
    return value;
}

static struct ir_value *apply_rules(const struct simplifier *simplifier, struct ir_value *value)
{
    struct ir_builder builder = ir_builder_before(value);
    struct ir_value *result = ir_has_trait(value, IR_PURE) ? fold(builder.function, value) : NULL;
    if (!result && (ir_has_trait(value, IR_COMMUTES) || value->opcode == IR_COMPARE))
        result = put_constant_last(value);
    if (result)
        return result;

    switch (value->opcode) {
    case IR_COMPARE:
        return simplify_compare(&builder, value);
    case IR_SELECT:
        return simplify_select(&builder, value);
    case IR_OFFSET:
        return simplify_offset(&builder, value);
    case IR_LOAD:
        return simplify_load(&builder, value);
    case IR_PHI:
        result = simplify_phi(simplifier, value);
        return result ? result : simplify_flag(value);
    case IR_BRANCH:
        return simplify_branch(value);
    default:
        if (ir_has_trait(value, IR_ON_INTEGERS))
            return simplify_integer(&builder, value);
        if (ir_has_trait(value, IR_ON_FLOATS))
            return simplify_float(&builder, value);
        return ir_has_trait(value, IR_CONVERTS) ? simplify_conversion(&builder, value) : NULL;
    }
}

static bool is_needless(const struct ir_value *value)
{
    if (value->flags & IR_VOLATILE)
        return false;
    if (value->opcode == IR_STORE)
        return ir_operand(value, 1)->opcode == IR_UNDEFINED;
    if (value->opcode == IR_COPY || value->opcode == IR_FILL)
        return value->size == 0 || ir_operand(value, 0) == ir_operand(value, 1);
    return !value->uses && !ir_has_effect(value);
}

static void enqueue_operands(struct simplifier *simplifier, const struct ir_value *value)
{
    for (uint32_t i = 0; i < value->operand_count; i++)
        enqueue(simplifier, ir_operand(value, i));
}

static bool simplify(struct simplifier *simplifier, struct ir_value *value)
{
    if (is_needless(value)) {
        enqueue_operands(simplifier, value);
        ir_remove(value);
        return true;
    }

    struct ir_value *first = value->operand_count > 0 ? ir_operand(value, 0) : NULL;
    const struct ir_value *previous = value->previous;
    struct ir_value *result = apply_rules(simplifier, value);
    if (!result)
        return false;

    IR_FOR_EACH_USE(use, value)
        enqueue(simplifier, use->user);
    enqueue(simplifier, value);
    for (struct ir_value *added = value->previous; added != previous; added = added->previous)
        enqueue(simplifier, added);
    if (value->opcode == IR_PHI && result->opcode == IR_ZEXT) /* its parts lie in other blocks */
        enqueue_operands(simplifier, ir_operand(result, 0));
    if (first)
        enqueue(simplifier, first);
    if (result != value) {
        enqueue_operands(simplifier, value);
        ir_replace(value, result);
    }
    return true;
}

/* Visits an instruction, and then all that this puts on the work list. */
static bool simplify_from(struct simplifier *simplifier, struct ir_value *value)
{
    bool changed = false;
    for (;; value = ARRAY_POP(&simplifier->work)) {
        simplifier->is_queued.items[value->id] = false;
        changed |= value->block && simplify(simplifier, value);
        if (simplifier->work.count == 0)
            return changed;
    }
}

/* Passes over what the rules have added, as that goes on the work list. */
static struct ir_value *next_original(const struct simplifier *simplifier, struct ir_value *value)
{
    while (value && value->id >= simplifier->original_count)
        value = value->next;
    return value;
}

/* Every instruction counts as queued at first, without being on the work list: the walk here will
 * come to it, and nothing removes it before that. */
bool pass_simplify(struct ir_function *function, struct arena *scratch)
{
    uint32_t count = function->value_count;
    struct simplifier simplifier = {
        .arena = scratch,
        .dominators = dominators_compute(function, scratch),
        .original_count = count,
        .is_queued = {ARENA_NEW_ARRAY(scratch, bool, count), count, count},
    };
    memset(simplifier.is_queued.items, true, count * sizeof(bool));

    bool changed = false;
    ARRAY_FOR_EACH(block, &simplifier.dominators->order) {
        for (struct ir_value *value = next_original(&simplifier, (*block)->first), *next; value;
             value = next) {
            ir_prefetch(value, 1);
            next = next_original(&simplifier, value->next);
            changed |= simplify_from(&simplifier, value);
        }
    }
    return changed;
}
