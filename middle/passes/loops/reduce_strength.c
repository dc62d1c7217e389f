/* Loop strength reduction (LSR), of addresses. Expanded to a polynomial, an address has terms that
 * change in each iteration, and invariant terms that can be added before the loop:
 *
 *     a[row * n + k]      =>      p = a + 4*row*n;       each time:  p + 4*k
 *     b[k * n + col]      =>      q = b + 4*col;         each time:  q += 4*n
 *
 * In the first case one mad is left, which a GPU does as quickly as an addition. In the second,
 * what changes is a multiple of an induction variable, so the pointer becomes one itself.
 * Either way it holds a register throughout the loop, so this stops at a high register pressure.
 */
#include "middle/analysis/induction.h"
#include "middle/analysis/pressure.h"
#include "middle/analysis/values/polynomial.h"
#include "middle/passes/passes.h"

enum { DEEPEST = 8 };

enum change { CHANGE_INVARIANT, CHANGE_LINEAR, CHANGE_ANY };

/* A term, and how it changes in the loop. */
struct part {
    const struct term *term;
    enum change change;
    struct induction induction; /* if the change is linear */
};

/* How many instructions in the loop exist only for this value. Multiplying by a constant is free,
 * in a mad. */
static uint32_t cost_of(const struct expander *expander, const struct ir_value *value, int depth)
{
    if (depth == DEEPEST || !loop_contains(expander->loops, expander->loop, value->block) ||
        (depth > 0 && !ir_has_one_use(value)))
        return 0;
    uint32_t cost;
    if (value->opcode == IR_ADD || value->opcode == IR_SUB)
        cost = 1;
    else if (value->opcode == IR_OFFSET || value->opcode == IR_MUL || value->opcode == IR_SHL)
        cost = !ir_is_constant(ir_operand(value, 1));
    else if (value->opcode == IR_SEXT || value->opcode == IR_TRUNC)
        cost = 0;
    else
        return 0;
    for (uint32_t i = 0; i < value->operand_count; i++)
        cost += cost_of(expander, ir_operand(value, i), depth + 1);
    return cost;
}

static struct part classify(const struct expander *expander, const struct term *term,
                            enum ir_type width)
{
    struct part part = {.term = term};
    for (uint32_t i = 0; i < POLYNOMIAL_FACTORS && term->factors[i]; i++) {
        struct ir_value *factor = term->factors[i];
        if (!loop_contains(expander->loops, expander->loop, factor->block))
            continue;
        bool is_linear =
            part.change == CHANGE_INVARIANT &&
            induction_match(expander->loops, expander->loop, factor, &part.induction) &&
            (!ir_type_is_narrower(factor->type, width) ||
             part.induction.next->flags & IR_NO_SIGNED_WRAP);
        part.change = is_linear ? CHANGE_LINEAR : CHANGE_ANY;
    }
    return part;
}

/* The term's value, with `substitute` in place of its induction variable. */
static struct ir_value *build_with(struct ir_builder *builder, const struct part *part,
                                   struct ir_value *substitute, enum ir_type width)
{
    struct term term = *part->term;
    for (uint32_t i = 0; i < POLYNOMIAL_FACTORS; i++)
        term.factors[i] = term.factors[i] == part->induction.phi ? substitute : term.factors[i];
    return polynomial_build_term(builder, &term, width);
}

static struct ir_value *build_induction(const struct loop *loop, struct ir_builder *before,
                                        struct ir_value *start, const struct part *parts,
                                        uint32_t count)
{
    enum ir_type width = ir_bits_type(start->type);
    struct ir_value *step = ir_constant(before->function, width, 0);
    for (const struct part *part = parts; part < parts + count; part++) {
        if (part->change != CHANGE_LINEAR)
            continue;
        start =
            ir_build_offset(before, start, build_with(before, part, part->induction.start, width));
        step = ir_build_binary(before, IR_ADD, step,
                               build_with(before, part, part->induction.step, width));
    }
    struct ir_value *phi = ir_phi_create(loop->header, start->type);
    struct ir_builder at_latch = ir_builder_before(loop->latch->last);
    ir_set_operand(phi, ir_predecessor_index(loop->header, loop->preheader), start);
    ir_set_operand(phi, ir_predecessor_index(loop->header, loop->latch),
                   ir_build_offset(&at_latch, phi, step));
    return phi;
}

/* Returns the cheaper address, or NULL. */
static struct ir_value *reduce(struct expander *expander, struct pressure *pressure,
                               struct ir_value *address)
{
    const struct loop *loop = expander->loop;
    uint32_t cost = cost_of(expander, address, 0);
    const struct polynomial *polynomial = cost > 0 ? polynomial_of(expander, address) : NULL;
    if (!polynomial || loop_contains(expander->loops, loop, polynomial->root->block))
        return NULL;

    enum ir_type width = ir_bits_type(address->type);
    struct part parts[POLYNOMIAL_TERMS];
    uint32_t remaining_cost = 0;
    bool is_linear = dominates(expander->loops->dominators, address->block, loop->latch);
    bool has_product = false, has_constant_step = true;
    for (uint32_t i = 0; i < polynomial->count; i++) {
        parts[i] = classify(expander, &polynomial->terms[i], width);
        remaining_cost += parts[i].change != CHANGE_INVARIANT;
        has_product |= parts[i].change != CHANGE_INVARIANT && parts[i].term->factors[1];
        has_constant_step &=
            parts[i].change != CHANGE_LINEAR || ir_is_constant(parts[i].induction.step);
        is_linear &= parts[i].change != CHANGE_ANY;
    }
    /* One term costs a mad or an addition either way. But a scaled index that several addresses
     * share is an instruction of its own, which their induction variables make dead. */
    bool is_simple = remaining_cost == 1 && !has_product;
    bool is_shared = width == IR_I32 || !ir_has_one_use(ir_operand(address, 1));
    bool becomes_induction = is_linear && remaining_cost > 0 &&
                             (!is_simple || (loop->is_innermost && has_constant_step && is_shared));
    if (!becomes_induction &&
        (has_product || remaining_cost >= cost || remaining_cost == polynomial->count))
        return NULL;
    if (pressure_in_loop(pressure, loop) >
        (becomes_induction && is_simple ? PRESSURE_FREE : PRESSURE_COSTLY))
        return NULL;
    pressure_add(pressure, pressure_loop_interval(pressure, loop), width == IR_I64 ? 2 : 1);

    struct ir_builder before = ir_builder_before(loop->preheader->last),
                      here = ir_builder_before(address);
    struct ir_value *pointer = polynomial->root;
    before.location = address->location;
    for (uint32_t i = 0; i < polynomial->count; i++) {
        if (parts[i].change == CHANGE_INVARIANT)
            pointer = ir_build_offset(&before, pointer,
                                      polynomial_build_term(&before, parts[i].term, width));
    }
    if (becomes_induction)
        pointer = build_induction(loop, &before, pointer, parts, polynomial->count);
    for (uint32_t i = 0; !becomes_induction && i < polynomial->count; i++) {
        if (parts[i].change != CHANGE_INVARIANT)
            pointer =
                ir_build_offset(&here, pointer, polynomial_build_term(&here, parts[i].term, width));
    }
    return ir_build_constant_offset(&here, pointer, (int64_t)polynomial->constant);
}

/* An offset that is only used by the next offset is reduced as a part of that. */
static bool is_whole_address(const struct ir_value *value)
{
    if (value->opcode != IR_OFFSET || ir_is_constant(ir_operand(value, 1)) || !value->uses)
        return false;
    const struct ir_value *user = value->uses->user;
    return !ir_has_one_use(value) || user->opcode != IR_OFFSET || user->block != value->block ||
           ir_is_constant(ir_operand(user, 1));
}

bool pass_reduce_strength(struct ir_function *function, struct arena *scratch)
{
    const struct loops *loops = loops_prepare(function, scratch);
    if (loops->all.count == 0)
        return false;
    struct pressure *pressure = pressure_compute(function, loops, scratch);
    bool changed = false;
    ARRAY_FOR_EACH(loop, &loops->all) {
        struct expander expander = {.arena = scratch, .loops = loops, .loop = *loop};
        ARRAY_FOR_EACH(block, &(*loop)->blocks) {
            if (loop_of(loops, *block) != *loop)
                continue;
            IR_FOR_EACH_IN_BLOCK(value, *block) {
                struct ir_value *reduced =
                    is_whole_address(value) ? reduce(&expander, pressure, value) : NULL;
                if (reduced)
                    ir_replace(value, reduced);
                changed |= reduced != NULL;
            }
        }
    }
    return changed;
}
