/* Statements become blocks and branches.
 *
 *     for (; condition; step)        loop:  branch condition, body, done
 *         body                 =>    body:  ...; jump next
 *                                    next:  step; jump loop
 *                                    done:
 */
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/code/code.h"
#include "frontend/lower/constants/constants.h"

static struct ir_block *block_of(struct emitter *emitter, struct label *label, const char *name)
{
    if (!label->block || label->block->function != emitter->builder.function)
        label->block = emit_block(emitter, name);
    return label->block;
}

static void lower_full_expression(struct emitter *emitter, struct expression *expression)
{
    uint32_t outer = emitter->temporaries.count;
    lower_effects(emitter, expression);
    temporaries_destroy(emitter, outer);
}

/* Whether the variable may be a constant in global memory. For a table, that is faster than having
 * every thread build it. */
static bool may_need_no_slot(const struct variable *variable)
{
    const struct expression *initialiser = variable->initialiser;
    if (initialiser->kind == EXPRESSION_NOTHING && !variable->name)
        return false;
    if (!variable_may_be_constant(variable) || type_destructor(variable->type))
        return false;
    if (variable->is_captured_constant)
        return true;
    if (initialiser->kind == EXPRESSION_CALL && initialiser->call.function &&
        type_is_integral(variable->type))
        return initialiser->call.function->attributes.keywords & KEYWORD_BIT(CONSTEXPR);
    return variable->attributes.keywords & KEYWORD_BIT(CONSTEXPR) ||
           (variable->type->kind == TYPE_ARRAY && type_is_scalar(type_element(variable->type)));
}

static void lower_declaration(struct emitter *emitter, struct variable *variable)
{
    struct lowering *lowering = emitter->lowering;
    if (variable->storage != STORAGE_AUTOMATIC)
        return;
    if (variable->initialiser && may_need_no_slot(variable)) {
        struct item *item = item_of(lowering, &symbols_variable(lowering, variable)->symbol);
        if (variable_evaluate(lowering, item))
            return;
        if (variable->attributes.keywords & KEYWORD_BIT(CONSTEXPR) &&
            item->why_not_constant.reason && !item->holds_non_static_address)
            emit_problem(emitter,
                         arena_format(lowering->arena,
                                      "the value of '%s' must be a constant, but %s",
                                      variable->name->text, item->why_not_constant.reason));
    }
    uint32_t outer = emitter->temporaries.count;
    struct place place = emit_variable(emitter, variable);
    place.is_volatile = variable->type->qualifiers & QUALIFIER_VOLATILE;
    if (variable->initialiser)
        lower_initialiser(emitter, variable->initialiser, place);
    temporaries_destroy(emitter, outer);
}

static void jump_if_open(struct emitter *emitter, struct ir_block *target)
{
    if (emitter->builder.block)
        ir_build_jump(&emitter->builder, target);
}

static void lower_if(struct emitter *emitter, const struct statement *statement)
{
    struct ir_block *then = emit_block(emitter, "then"), *done = emit_block(emitter, "endif");
    struct ir_block *otherwise = statement->branch.otherwise ? emit_block(emitter, "else") : done;
    lower_condition(emitter, statement->branch.condition, then, otherwise);
    ir_builder_enter(&emitter->builder, then);
    lower_statement(emitter, statement->branch.then);
    if (statement->branch.otherwise) {
        jump_if_open(emitter, done);
        ir_builder_enter(&emitter->builder, otherwise);
        lower_statement(emitter, statement->branch.otherwise);
    }
    ir_builder_enter(&emitter->builder, done);
}

static void lower_loop(struct emitter *emitter, const struct statement *statement)
{
    struct ir_block *header = emit_block(emitter, "loop");
    struct ir_block *next = block_of(emitter, statement->loop.next, "next");
    struct ir_block *done = block_of(emitter, statement->loop.exit, "done");
    struct expression *condition = statement->loop.condition;
    header->unroll = statement->loop.unroll;
    ir_builder_enter(&emitter->builder, header);
    if (condition && !statement->loop.tests_last) {
        struct ir_block *body = emit_block(emitter, "body");
        lower_condition(emitter, condition, body, done);
        ir_builder_enter(&emitter->builder, body);
    }
    lower_statement(emitter, statement->loop.body);

    ir_builder_enter(&emitter->builder, next);
    if (statement->loop.step)
        lower_full_expression(emitter, statement->loop.step);
    if (condition && statement->loop.tests_last)
        lower_condition(emitter, condition, header, done);
    jump_if_open(emitter, header);
    ir_builder_enter(&emitter->builder, done);
}

static void lower_switch(struct emitter *emitter, const struct statement *statement)
{
    uint32_t outer = emitter->temporaries.count, count = statement->selection.cases.count;
    int128_refuse(emitter, statement->selection.value->type);
    struct ir_value *value = lower_value(emitter, statement->selection.value);
    temporaries_destroy(emitter, outer);

    struct ir_case *cases = ARENA_NEW_ARRAY(emitter->lowering->arena, struct ir_case, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct switch_case *written = &statement->selection.cases.items[i];
        cases[i] = (struct ir_case){written->value, block_of(emitter, written->label, "case")};
    }
    struct ir_block *done = block_of(emitter, statement->selection.exit, "done");
    struct label *otherwise = statement->selection.otherwise;
    ir_build_switch(&emitter->builder, emit_to_stored(emitter, value), cases, count,
                    otherwise ? block_of(emitter, otherwise, "default") : done);
    lower_statement(emitter, statement->selection.body);
    ir_builder_enter(&emitter->builder, done);
}

void lower_statement(struct emitter *emitter, const struct statement *statement)
{
    if (!statement)
        return;
    struct location outer = emitter_locate(emitter, statement->token);
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        ARRAY_FOR_EACH(part, &statement->block.statements)
            lower_statement(emitter, *part);
        if (emitter->builder.block)
            emit_leave_scopes(emitter, statement->live, statement->block.outer_live);
        break;
    case STATEMENT_EXPRESSION:
        lower_full_expression(emitter, statement->expression);
        break;
    case STATEMENT_VARIABLE:
        lower_declaration(emitter, statement->variable);
        break;
    case STATEMENT_IF:
        lower_if(emitter, statement);
        break;
    case STATEMENT_LOOP:
        lower_loop(emitter, statement);
        break;
    case STATEMENT_SWITCH:
        lower_switch(emitter, statement);
        break;
    case STATEMENT_LABEL:
        ir_builder_enter(&emitter->builder, block_of(emitter, statement->label, "label"));
        break;
    case STATEMENT_JUMP:
        emit_leave_for(emitter, statement->live, statement->label);
        ir_build_jump(&emitter->builder, block_of(emitter, statement->label, "label"));
        break;
    case STATEMENT_RETURN:
        emit_return(emitter, statement->expression, statement->live);
        break;
    case STATEMENT_ASM:
        lower_assembly(emitter, statement);
        break;
    }
    emitter->builder.location = outer;
}
