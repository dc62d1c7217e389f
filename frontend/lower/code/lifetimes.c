/* Running destructors: those of variables when control leaves their scopes, and those of
 * temporaries at the end of the full expression, newest first. Device code has no exceptions, so
 * every exit from a scope is visible in the source. */
#include "frontend/check/declarations/declarations.h"
#include "frontend/lower/code/code.h"

void emit_destroy(struct emitter *emitter, struct place place, const struct type *type,
                  struct ir_value *count)
{
    struct function *destructor = type_destructor(type);
    if (!destructor)
        return;
    if (count) {
        struct element_loop loop = element_loop_begin(emitter, place, type_size(type), count, true);
        emit_destroy(emitter, loop.element, type, NULL);
        element_loop_end(emitter, &loop);
    } else if (type->kind == TYPE_ARRAY) {
        emit_destroy(emitter, place, type->target, emit_constant(emitter, IR_I64, type->length));
    } else {
        struct ir_function *callee = symbols_function(emitter->lowering, destructor);
        struct ir_value *this = emit_address(emitter, place);
        ir_build_call(&emitter->builder, ir_address(emitter->builder.function, &callee->symbol),
                      callee->signature, &this, NULL);
    }
}

static void set_flag(struct emitter *emitter, struct ir_builder *builder, struct ir_value *flag,
                     bool value)
{
    ir_build_store(builder, flag, emit_constant(emitter, IR_I8, value), 1);
}

void temporaries_add(struct emitter *emitter, struct place place, const struct type *type)
{
    if (!type_destructor(type))
        return;
    struct ir_value *flag = NULL;
    if (emitter->conditional_depth > 0) {
        flag = ir_build_slot(&emitter->builder, 1, 1, "is_alive");
        struct ir_builder at_entry = ir_builder_after(flag);
        set_flag(emitter, &at_entry, flag, false);
        set_flag(emitter, &emitter->builder, flag, true);
    }
    ARRAY_PUSH(emitter->lowering->arena, &emitter->temporaries,
               (struct temporary){place, type, flag});
}

struct place lower_temporary(struct emitter *emitter, struct expression *initialiser)
{
    struct place place = emit_slot(emitter, initialiser->type, NULL);
    lower_initialiser(emitter, initialiser, place);
    temporaries_add(emitter, place, initialiser->type);
    return place;
}

static void destroy_if_alive(struct emitter *emitter, const struct temporary *temporary)
{
    struct ir_block *alive = emit_block(emitter, "destroy"), *done = emit_block(emitter, "endif");
    struct place flag = {temporary->flag, .alignment = 1};
    ir_build_branch(&emitter->builder, emit_load(emitter, flag, type_basic(TYPE_BOOL)), alive,
                    done);
    ir_builder_enter(&emitter->builder, alive);
    emit_destroy(emitter, temporary->place, temporary->type, NULL);
    set_flag(emitter, &emitter->builder, temporary->flag, false);
    ir_builder_enter(&emitter->builder, done);
}

static void destroy(struct emitter *emitter, const struct temporary *object)
{
    if (object->flag)
        destroy_if_alive(emitter, object);
    else
        emit_destroy(emitter, object->place, object->type, NULL);
}

static void destroy_between(struct emitter *emitter, uint32_t first, uint32_t end)
{
    while (end > first)
        destroy(emitter, &emitter->temporaries.items[--end]);
}

void emit_leave_scopes(struct emitter *emitter, const struct variable *live,
                       const struct variable *survivor)
{
    for (; live && live != survivor; live = live->older_live) {
        if (live->address_owner == emitter->builder.function && live != emitter->nrvo_variable)
            destroy(emitter,
                    &(struct temporary){{live->address, .alignment = type_alignment(live->type)},
                                        live->type,
                                        live->cleanup_flag ? live->cleanup_flag->address : NULL});
    }
}

void temporaries_destroy(struct emitter *emitter, uint32_t count)
{
    destroy_between(emitter, count, emitter->temporaries.count);
    emitter->temporaries.count = count;
}

void emit_leave_for(struct emitter *emitter, const struct variable *live,
                    const struct label *target)
{
    for (uint32_t depth = emitter->open_expressions.count; depth > (target ? target->depth : 0);
         depth--) {
        const struct open_expression *open = &emitter->open_expressions.items[depth - 1];
        emit_leave_scopes(emitter, live, open->live);
        live = open->live;
        destroy_between(emitter, depth > 1 ? open[-1].temporary_count : 0, open->temporary_count);
    }
    emit_leave_scopes(emitter, live, target ? target->live : NULL);
}
