/* Expressions that hold others: ?:, the comma, and those with variables or statements of their own.
 * Whatever is wanted of the whole is wanted of the part that gives its result, so `c ? a : b` reads
 * a or b in its own arm, and never needs their addresses.
 *
 * The checker writes && and || as ?:. In a condition they turn into jumps, with no value computed
 * (short-circuit evaluation).
 */
#include "frontend/lower/code/code.h"

static bool is_entered(const struct ir_block *block)
{
    return block->predecessors.count > 0;
}

static void branch_on(struct emitter *emitter, struct expression *condition,
                      struct ir_block *if_true, struct ir_block *if_false);

static void branch_on_conditional(struct emitter *emitter, struct expression *conditional,
                                  struct ir_block *if_true, struct ir_block *if_false)
{
    struct expression *arms[] = {conditional->conditional.if_true,
                                 conditional->conditional.if_false};
    struct ir_block *blocks[2];
    for (size_t i = 0; i < COUNT_OF(arms); i++)
        blocks[i] = arms[i]->kind != EXPRESSION_INTEGER ? emit_block(emitter, i ? "or" : "and")
                    : arms[i]->integer                  ? if_true
                                                        : if_false;
    branch_on(emitter, conditional->conditional.condition, blocks[0], blocks[1]);
    emitter->conditional_depth++;
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        if (arms[i]->kind != EXPRESSION_INTEGER && is_entered(blocks[i])) {
            ir_builder_enter(&emitter->builder, blocks[i]);
            branch_on(emitter, arms[i], if_true, if_false);
        }
    }
    emitter->conditional_depth--;
}

static void branch_on(struct emitter *emitter, struct expression *condition,
                      struct ir_block *if_true, struct ir_block *if_false)
{
    struct location outer = emitter_locate(emitter, condition->token);
    if (condition->kind == EXPRESSION_CONDITIONAL) {
        branch_on_conditional(emitter, condition, if_true, if_false);
    } else if (condition->kind == EXPRESSION_UNARY && condition->operation.operation == TOKEN_NOT) {
        branch_on(emitter, condition->operation.left, if_false, if_true);
    } else {
        struct ir_value *value = lower_value(emitter, condition);
        if (ir_is_constant(value))
            ir_build_jump(&emitter->builder, value->bits ? if_true : if_false);
        else
            ir_build_branch(&emitter->builder, value, if_true, if_false);
    }
    emitter->builder.location = outer;
}

/* Destroys the temporaries after the first `outer` on each edge into `target`, except on its first
 * `known` edges. */
static void destroy_on_edges(struct emitter *emitter, struct ir_block *target, uint32_t known,
                             uint32_t outer)
{
    struct ir_block_list sources = {0};
    for (uint32_t i = known; i < target->predecessors.count; i++)
        ARRAY_PUSH(emitter->lowering->arena, &sources, target->predecessors.items[i]);
    if (sources.count == 0)
        return;
    uint32_t count = emitter->temporaries.count;
    emitter->builder.block = ir_block_split_predecessors(target, &sources);
    ir_remove_terminator(emitter->builder.block);
    temporaries_destroy(emitter, outer);
    ir_build_jump(&emitter->builder, target);
    emitter->temporaries.count = count;
}

void lower_condition(struct emitter *emitter, struct expression *condition,
                     struct ir_block *if_true, struct ir_block *if_false)
{
    uint32_t outer = emitter->temporaries.count;
    uint32_t known_true = if_true->predecessors.count, known_false = if_false->predecessors.count;
    branch_on(emitter, condition, if_true, if_false);
    if (emitter->temporaries.count > outer) {
        destroy_on_edges(emitter, if_true, known_true, outer);
        destroy_on_edges(emitter, if_false, known_false, outer);
        emitter->temporaries.count = outer;
    }
}

static struct ir_value *lower_part(struct emitter *emitter, struct expression *part, enum want want,
                                   struct place *place)
{
    switch (want) {
    case WANT_EFFECTS:
        lower_effects(emitter, part);
        break;
    case WANT_VALUE:
        return lower_value(emitter, part);
    case WANT_PLACE:
        *place = lower_place(emitter, part);
        break;
    case WANT_INITIALISED:
        lower_initialiser(emitter, part, *place);
        break;
    }
    return NULL;
}

/* When a place is wanted, the arm gives its address, and `place` takes the lower alignment of the
 * two arms. */
static struct ir_value *lower_arm(struct emitter *emitter, struct expression *arm, enum want want,
                                  struct place *place)
{
    if (want != WANT_PLACE)
        return lower_part(emitter, arm, want, place);
    struct place found = lower_place(emitter, arm);
    if (found.bit_field)
        emit_problem(emitter, "a bit-field that is chosen by '?:' can only be read");
    place->alignment = found.alignment < place->alignment ? found.alignment : place->alignment;
    return emit_address(emitter, found);
}

static struct ir_value *join(struct emitter *emitter, enum ir_type type,
                             struct ir_value *const values[2], struct ir_block *const ends[2])
{
    struct ir_block *block = emitter->builder.block;
    struct ir_value *phi = ir_phi_create(block, type);
    phi->location = emitter->builder.location;
    for (size_t i = 0; i < 2; i++) {
        if (ends[i] && values[i])
            ir_set_operand(phi, ir_predecessor_index(block, ends[i]), values[i]);
    }
    return phi;
}

static struct ir_value *lower_conditional(struct emitter *emitter, struct expression *conditional,
                                          enum want want, struct place *place)
{
    struct expression *arms[] = {conditional->conditional.if_true,
                                 conditional->conditional.if_false};
    struct ir_block *blocks[] = {emit_block(emitter, "then"), emit_block(emitter, "else")};
    branch_on(emitter, conditional->conditional.condition, blocks[0], blocks[1]);
    if (!is_entered(blocks[0]) || !is_entered(blocks[1])) {
        size_t taken = is_entered(blocks[1]);
        ir_builder_enter(&emitter->builder, blocks[taken]);
        return lower_part(emitter, arms[taken], want, place);
    }

    struct ir_block *done = emit_block(emitter, "endif"), *ends[2];
    struct ir_value *values[2];
    emitter->conditional_depth++;
    for (size_t i = 0; i < COUNT_OF(arms); i++) {
        ir_builder_enter(&emitter->builder, blocks[i]);
        values[i] = lower_arm(emitter, arms[i], want, place);
        if ((ends[i] = emitter->builder.block))
            ir_build_jump(&emitter->builder, done);
    }
    emitter->conditional_depth--;
    ir_builder_enter(&emitter->builder, done);
    if (want == WANT_PLACE)
        place->address = join(emitter, IR_PTR, values, ends);
    return want == WANT_VALUE ? join(emitter, lower_type(conditional->type), values, ends) : NULL;
}

/* Its last statement gives the value while the block's variables are still alive. */
static struct ir_value *lower_block(struct emitter *emitter, struct expression *expression,
                                    enum want want, struct place *place)
{
    const struct statement *block = expression->block.statement;
    struct open_expression open = {block->block.outer_live, emitter->temporaries.count};
    ARRAY_PUSH(emitter->lowering->arena, &emitter->open_expressions, open);
    ARRAY_FOR_EACH(part, &block->block.statements)
        lower_statement(emitter, *part);
    struct ir_value *value = lower_part(emitter, expression->block.value, want, place);
    temporaries_destroy(emitter, open.temporary_count);
    emit_leave_scopes(emitter, block->live, open.live);
    emitter->open_expressions.count--;
    return value;
}

struct ir_value *lower_compound(struct emitter *emitter, struct expression *expression,
                                enum want want, struct place *place)
{
    if (expression->kind == EXPRESSION_CONDITIONAL)
        return lower_conditional(emitter, expression, want, place);
    if (expression->kind == EXPRESSION_COMMA) {
        lower_effects(emitter, expression->operation.left);
        return lower_part(emitter, expression->operation.right, want, place);
    }
    if (expression->kind == EXPRESSION_LET) {
        struct variable *variable = expression->let.variable;
        struct place home = emit_variable(emitter, variable);
        if (variable->initialiser)
            lower_initialiser(emitter, variable->initialiser, home);
        temporaries_add(emitter, home, variable->type);
        return lower_part(emitter, expression->let.body, want, place);
    }
    return lower_block(emitter, expression, want, place);
}
